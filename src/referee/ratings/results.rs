//! The results between each two engines, added up from any files.

use crate::base::rng::mix;
use crate::base::text::excerpt;
use crate::record::{Evidence, Repeats, StoredGame, identity};
use crate::referee::Rules;
use crate::referee::stats::{Partners, Scores};
use crate::rules::{Side, Verdict};
use anyhow::{Result, bail, ensure};
use std::collections::{BTreeMap, HashMap, HashSet};

/// If they have all met, the intervals need a square matrix of this size.
const MAX_ENGINES: usize = 4000;

/// The games between two engines, from the side of the one with the lower place.
#[derive(Clone, Copy, Default)]
pub struct HeadToHead {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    pub scores: Scores,
}

/// What is kept of a game until its partner comes.
#[derive(Clone, Copy)]
struct Played {
    engines: [usize; 2],
    /// Those of the first engine; `None` for a game of our referee that has no result.
    half_points: Option<usize>,
    is_scant: bool,
}

#[derive(Default)]
pub struct Results {
    /// The game, in its standard name, once a file has named it.
    pub game: Option<String>,
    /// In the order in which they were met.
    pub names: Vec<String>,
    pub meetings: BTreeMap<[usize; 2], HeadToHead>,
    pub repeated: u64,
    /// The games with no result and their partners, and those with no names or between an engine and itself.
    pub unratable: u64,
    pub damaged: u64,
    /// The games that do not say which game they are of.
    pub nameless: u64,
    places: HashMap<String, usize>,
    /// The last way in which a file spelt the game.
    spelling: String,
    repeats: Repeats,
    partners: Partners<Played>,
    /// The current file's pairs and single games of scant evidence, their hash, and those of the earlier files.
    scant: Vec<(Played, Option<Played>)>,
    scant_hash: u64,
    scant_hashes: HashSet<u64>,
}

impl Results {
    /// `run` names the run of the referee that wrote the file, if that is known.
    pub fn begin_file(&mut self, run: Option<&str>) {
        self.repeats.begin_file(run);
    }

    pub fn add(&mut self, game: &StoredGame) -> Result<()> {
        self.check_game(game)?;
        let players = game.white.as_deref().zip(game.black.as_deref()).filter(|(white, black)| white != black);
        let own_pair =
            game.tag("Reason").and(game.tag("GameId")).and_then(|id| id.parse::<u64>().ok()).map(|id| id.div_ceil(2));
        let verdict = game.result.verdict();
        let Some((white, black)) = players.filter(|_| verdict.is_some() || own_pair.is_some()) else {
            self.unratable += 1;
            return Ok(());
        };
        let (hash, evidence) = identity(game);
        let is_scant = evidence == Evidence::Scant;
        if is_scant {
            self.scant_hash = mix(self.scant_hash ^ hash);
        } else if !self.repeats.is_new(hash, evidence) {
            self.repeated += 1;
            return Ok(());
        }
        let seats @ [white, black] = [self.place(white)?, self.place(black)?];
        let half_points = verdict.map(|verdict| match verdict {
            Verdict::Draw => 1,
            Verdict::Win(winner) => 2 * usize::from((winner == Side::White) == (white < black)),
        });
        let played = Played { engines: [white.min(black), white.max(black)], half_points, is_scant };
        let opening = own_pair.ok_or((&game.fen, &game.moves[..game.opening_plies]));
        match self.partners.pair(seats, opening, played) {
            Some(partner) if is_scant && partner.is_scant => self.scant.push((played, Some(partner))),
            Some(partner) => self.count(played, Some(partner)),
            None => {}
        }
        Ok(())
    }

    pub fn end_file(&mut self) {
        for single in std::mem::take(&mut self.partners).into_singles() {
            if single.is_scant { self.scant.push((single, None)) } else { self.count(single, None) }
        }
        let is_new = self.scant_hashes.insert(std::mem::take(&mut self.scant_hash));
        for (game, partner) in std::mem::take(&mut self.scant) {
            if is_new { self.count(game, partner) } else { self.repeated += 1 + u64::from(partner.is_some()) }
        }
    }

    /// As in a report, a pair with a game that has no result is not scored at all.
    fn count(&mut self, game: Played, partner: Option<Played>) {
        let games = || partner.iter().chain([&game]).map(|game| game.half_points);
        let Some(sum) = games().sum::<Option<usize>>() else {
            self.unratable += games().count() as u64;
            return;
        };
        let meeting = self.meetings.entry(game.engines).or_default();
        games().flatten().for_each(|half_points| meeting.games[half_points] += 1);
        let Scores { pairs, singles } = &mut meeting.scores;
        *(if partner.is_some() { &mut pairs.0[sum] } else { &mut singles[sum] }) += 1;
    }

    fn place(&mut self, name: &str) -> Result<usize> {
        if let Some(&place) = self.places.get(name) {
            return Ok(place);
        }
        ensure!(self.names.len() < MAX_ENGINES, "a list can have at most {MAX_ENGINES} engines");
        self.places.insert(name.into(), self.names.len());
        self.names.push(name.into());
        Ok(self.names.len() - 1)
    }

    /// A game that does not say what it is, as PGN of chess never does, fits any list.
    fn check_game(&mut self, game: &StoredGame) -> Result<()> {
        let named = crate::referee::report::named_game(game);
        self.nameless += u64::from(named.is_none());
        let Some(spelling) = named.filter(|&spelling| spelling != self.spelling) else {
            return Ok(());
        };
        self.spelling = spelling.into();
        let plain = spelling.strip_prefix("ugi:").unwrap_or(spelling);
        let name = Rules::parse(plain).map_or_else(|_| plain.to_lowercase(), |rules| rules.name());
        match self.game.get_or_insert_with(|| name.clone()) {
            earlier if *earlier == name => Ok(()),
            earlier => bail!(
                "this is a game of {}, and earlier ones are of {}; rate each game by itself",
                excerpt(&name),
                excerpt(earlier)
            ),
        }
    }
}
