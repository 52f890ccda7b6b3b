//! The explorer of the open files. They are replayed once, into an index that answers each position at once.

use super::files;
use super::request::Explore;
use crate::record::{Copies, Course, Explorer, GameResult, Source, first_side};
use crate::rules::Side;
use parking_lot::Mutex;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::sync::Arc;

const MOST_INDEXES: usize = 4;

/// Those of the files that were opened last, by the names that the pages gave them, the newest first. A page whose
/// index has gone sends its files again.
#[derive(Default)]
pub struct Indexes(Mutex<VecDeque<(String, Arc<GameIndex>)>>);

impl Indexes {
    pub fn add(&self, name: &str, bundle: &[u8], variant: &str) -> Result<Value, String> {
        let index = GameIndex::of_files(bundle, variant)?;
        let contents = index.contents();
        let mut indexes = self.0.lock();
        indexes.truncate(MOST_INDEXES - 1);
        indexes.push_front((name.into(), Arc::new(index)));
        Ok(contents)
    }

    pub fn explore(&self, request: &Explore) -> Result<Value, String> {
        let index = self.0.lock().iter().find(|(name, _)| *name == request.index).map(|(_, index)| index.clone());
        index.map_or(Ok(json!({ "isGone": true })), |index| index.explore(request))
    }
}

struct IndexedGame {
    players: [Option<Arc<str>>; 2],
    result: GameResult,
    first_side: Side,
    moves: Vec<Arc<str>>,
    /// The symmetry key of each position.
    keys: Vec<u64>,
}

/// The games of each variant.
struct GameIndex(BTreeMap<String, Vec<IndexedGame>>);

impl GameIndex {
    /// It has the games that `quintile explore` would count.
    fn of_files(bundle: &[u8], variant: &str) -> Result<Self, String> {
        let default = files::default_game(variant)?;
        let mut words: HashSet<Arc<str>> = HashSet::new();
        let mut shared = |word: &str| {
            words.get(word).cloned().unwrap_or_else(|| {
                let word: Arc<str> = word.into();
                words.insert(word.clone());
                word
            })
        };
        let (mut copies, mut names) = (Copies::default(), HashMap::new());
        let mut index = BTreeMap::<_, Vec<_>>::new();
        for (file, game) in files::games(bundle)? {
            let Some(mut game) = game.ok().filter(|game| game.source != Source::Analysis) else { continue };
            let Ok((variant, play)) = game.replay(&default) else { continue };
            let file = names.entry(file).or_insert_with(|| format!("file {}", file + 1).into());
            if play.plies() == 0 || game.settle_result(&play).is_err() || copies.is_copy(file, &mut game, &variant) {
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
    fn contents(&self) -> Value {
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
    fn explore(&self, Explore { game, player, side, .. }: &Explore) -> Result<Value, String> {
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
