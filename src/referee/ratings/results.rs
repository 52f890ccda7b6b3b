//! The results between each two engines, added up from any files.

use super::repeats::{Evidence, Repeats, identity};
use crate::base::rng::mix;
use crate::base::text::excerpt;
use crate::record::StoredGame;
use crate::referee::Rules;
use crate::rules::{Side, Verdict};
use anyhow::{Result, bail, ensure};
use std::collections::{BTreeMap, HashMap, HashSet};

/// The errors need a square matrix of this size.
const MAX_ENGINES: usize = 4000;

/// Losses, draws and wins, from the side of the engine with the lower place.
type Scores = BTreeMap<[usize; 2], [u64; 3]>;

#[derive(Default)]
pub struct Results {
    /// The game, in its standard name, once a file has named it.
    pub game: Option<String>,
    /// In the order in which they were met.
    pub names: Vec<String>,
    pub scores: Scores,
    pub repeated: u64,
    /// The games with no result, with no names, or between an engine and itself.
    pub unratable: u64,
    pub damaged: u64,
    /// The games that do not say which game they are of.
    pub nameless: u64,
    places: HashMap<String, usize>,
    /// The last way in which a file spelt the game.
    spelling: String,
    repeats: Repeats,
    /// The current file's games of scant evidence, their hash, and those of the earlier files.
    scant: Scores,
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
        let Some(((white, black), verdict)) = players.zip(game.result.verdict()) else {
            self.unratable += 1;
            return Ok(());
        };
        let (hash, evidence) = identity(game);
        if evidence != Evidence::Scant && !self.repeats.is_new(hash, evidence) {
            self.repeated += 1;
            return Ok(());
        }
        let white = self.place(white)?;
        let black = self.place(black)?;
        let half_points = match verdict {
            Verdict::Draw => 1,
            Verdict::Win(winner) => 2 * usize::from((winner == Side::White) == (white < black)),
        };
        let scores = if evidence == Evidence::Scant { &mut self.scant } else { &mut self.scores };
        scores.entry([white.min(black), white.max(black)]).or_default()[half_points] += 1;
        if evidence == Evidence::Scant {
            self.scant_hash = mix(self.scant_hash ^ hash);
        }
        Ok(())
    }

    pub fn end_file(&mut self) {
        let is_new = self.scant_hashes.insert(std::mem::take(&mut self.scant_hash));
        for (engines, games) in std::mem::take(&mut self.scant) {
            if is_new {
                self.scores.entry(engines).or_default().iter_mut().zip(games).for_each(|(sum, count)| *sum += count);
            } else {
                self.repeated += games.iter().sum::<u64>();
            }
        }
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
