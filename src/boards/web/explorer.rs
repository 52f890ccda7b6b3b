//! The explorer of the open files. They are replayed once, into an index that answers each position at once.

use super::files;
use super::request::Explore;
use crate::games::Variant;
use crate::record::{Course, Explorer, GameResult, Source, StoredGame, first_side};
use crate::rules::Side;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

struct IndexedGame {
    players: [Option<Arc<str>>; 2],
    result: GameResult,
    first_side: Side,
    moves: Vec<Arc<str>>,
    /// The symmetry key of each position.
    keys: Vec<u64>,
}

/// The games of each variant.
pub struct GameIndex(BTreeMap<String, Vec<IndexedGame>>);

impl GameIndex {
    /// It has the games that `quintile explore` would count. `is_copy` is told the number of each game's file.
    pub fn of_files(
        bundle: &[u8],
        variant: &str,
        mut is_copy: impl FnMut(usize, &mut StoredGame, &Variant) -> bool,
    ) -> Result<Self, String> {
        let default = files::default_game(variant)?;
        let mut words: HashSet<Arc<str>> = HashSet::new();
        let mut shared = |word: &str| {
            words.get(word).cloned().unwrap_or_else(|| {
                let word: Arc<str> = word.into();
                words.insert(word.clone());
                word
            })
        };
        let mut index = BTreeMap::<_, Vec<_>>::new();
        for (file, game) in files::games(bundle)? {
            let Some(mut game) = game.ok().filter(|game| game.source != Source::Analysis) else { continue };
            let Ok((variant, play)) = game.replay(&default) else { continue };
            if play.plies() == 0 || game.settle_result(&play).is_err() || is_copy(file, &mut game, &variant) {
                continue;
            }
            index.entry(variant.to_string()).or_default().push(IndexedGame {
                players: Side::BOTH.map(|side| game.player(side).map(&mut shared)),
                result: game.result,
                first_side: first_side(&play),
                moves: game.moves.iter().map(|name| shared(name)).collect(),
                keys: (0..=play.plies()).map(|ply| play.symmetry_key_at(ply)).collect(),
            });
        }
        Ok(Self(index))
    }

    /// How many games there are, and each player's name with how many are theirs.
    pub fn contents(&self) -> Value {
        let games = || self.0.values().flatten();
        let mut players = BTreeMap::<&str, u64>::new();
        for IndexedGame { players: [white, black], .. } in games() {
            for name in white.iter().chain(black.iter().filter(|_| black != white)) {
                *players.entry(name).or_default() += 1;
            }
        }
        json!({ "games": games().count(), "players": Vec::from_iter(players) })
    }

    /// The moves that were played after the request's, commonest first. `games` counts all that were looked through.
    pub fn explore(&self, Explore { game, player, side, .. }: &Explore) -> Result<Value, String> {
        let (variant, mut position) = game.replay()?;
        let is_chosen = |game: &&IndexedGame| {
            let mut sides = Side::BOTH.into_iter().filter(|own| side.is_none_or(|letter| letter == own.letter()));
            player.is_none() || sides.any(|side| game.players[side.index()].as_deref() == player.as_deref())
        };
        let mut explorer = Explorer::new(position.clone(), 1);
        let mut games = 0;
        for game in self.0.get(&variant.to_string()).into_iter().flatten().filter(is_chosen) {
            let &IndexedGame { first_side, result, .. } = game;
            explorer.add_course(Course { first_side, moves: &game.moves, key_after: |ply| game.keys[ply], result });
            games += 1;
        }
        // A move that was played may break a tournament rule.
        position.begin_record();
        let rows = explorer.into_continuations().into_iter().map(|counts| {
            let name = &counts.moves[0];
            json!({ "move": { "name": name, "text": position.move_text(name).ok() }, "counts": counts })
        });
        Ok(json!({ "games": games, "rows": rows.collect::<Vec<_>>() }))
    }
}
