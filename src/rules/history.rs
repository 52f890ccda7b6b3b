//! A game from its first position on: adds repetition and the cap on length to the rules.

use super::{Game, GameError, Outcome};
use crate::base::text::excerpt;
use std::collections::HashMap;
use std::sync::Arc;

/// The longest game that is accepted.
pub const MAX_GAME_PLIES: usize = 20_000;

/// How many legal moves are suggested in place of an illegal one.
const SUGGESTIONS: usize = 6;

#[derive(Clone)]
pub struct History<G: Game> {
    /// Never empty: the first position, and the one after each move.
    positions: Vec<G>,
    keys: Vec<u64>,
    /// Where each key stands in `keys`, in a game that can repeat.
    plies_by_key: HashMap<u64, Vec<usize>>,
    /// The keys that stand in `keys` more than once, sorted.
    twice_seen: Vec<u64>,
    moves: Vec<G::Move>,
    max_plies: Option<usize>,
    /// Whether the current position stands for the third time.
    repeated: bool,
    /// So many plies are free of the rules that only tournaments have: [`Game::casual_moves`], and the repetition draw.
    casual_plies: usize,
    /// Whether the moves come from a record, so that `casual_plies` grows as they need.
    is_record: bool,
    /// What every error adds, if no one named the game.
    assumption: Option<Arc<str>>,
}

impl<G: Game> History<G> {
    pub fn new(first: G) -> Self {
        let key = first.repetition_key();
        Self {
            positions: vec![first],
            keys: vec![key],
            plies_by_key: HashMap::from([(key, vec![0])]),
            twice_seen: Vec::new(),
            moves: Vec::new(),
            max_plies: None,
            repeated: false,
            casual_plies: 0,
            is_record: false,
            assumption: None,
        }
    }

    /// A new game, whose moves are read as those of this one.
    pub fn restarted(&self, first: G) -> Self {
        Self { is_record: self.is_record, assumption: self.assumption.clone(), ..Self::new(first) }
    }

    pub fn set_assumption(&mut self, assumption: Option<Arc<str>>) {
        self.assumption = assumption;
    }

    /// Says so with the error, if the game was only assumed.
    pub fn explained(&self, error: GameError) -> GameError {
        match self.assumption.clone() {
            Some(assumption) => GameError::OfAssumedGame { error: Box::new(error), assumption },
            None => error,
        }
    }

    /// Until [`History::end_record`], moves are taken as they were played, even against a tournament rule.
    pub fn begin_record(&mut self) {
        self.is_record = true;
    }

    /// `is_no_draw` is for a game that has a winner, or goes on, however often its last position stood.
    pub fn end_record(&mut self, is_no_draw: bool) {
        self.is_record = false;
        if is_no_draw && self.repeated {
            self.casual_plies = self.moves.len() + 1;
        }
    }

    pub fn casual_plies(&self) -> usize {
        self.casual_plies
    }

    fn is_casual(&self) -> bool {
        self.is_record || self.moves.len() < self.casual_plies
    }

    pub fn current(&self) -> &G {
        &self.positions[self.moves.len()]
    }

    /// Every position so far, the current one last.
    pub fn positions(&self) -> &[G] {
        &self.positions
    }

    /// The repetition keys of [`History::positions`].
    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    /// The sorted repetition keys of the positions that have stood twice, and so would draw the game.
    pub fn twice_seen(&self) -> &[u64] {
        &self.twice_seen
    }

    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    pub fn set_max_plies(&mut self, max_plies: Option<usize>) {
        self.max_plies = max_plies;
    }

    /// How many more moves may be made before the cap draws the game.
    pub fn plies_left(&self) -> Option<usize> {
        self.max_plies.map(|most| most.saturating_sub(self.moves.len()))
    }

    pub fn outcome(&self) -> Option<Outcome> {
        (self.current().outcome())
            .or((self.repeated && !self.is_casual()).then_some(Outcome::REPETITION))
            .or((self.plies_left() == Some(0)).then_some(Outcome::MAX_PLIES))
    }

    pub fn legal_moves(&self) -> Vec<G::Move> {
        match self.outcome() {
            Some(_) => Vec::new(),
            None => self.current().legal_moves(),
        }
    }

    /// Finds a legal move by any spelling that its game reads.
    pub fn parse_move(&self, text: &str) -> Result<G::Move, GameError> {
        let ply = self.moves.len() + 1;
        if let Some(Outcome { ending, .. }) = self.outcome() {
            return Err(self.explained(GameError::GameOver { name: excerpt(text), ply, ending }));
        }
        if ply > MAX_GAME_PLIES {
            return Err(GameError::TooLong);
        }
        self.current().parse_move(text).or_else(|refusal| {
            self.casual_move(text).ok_or_else(|| {
                let name = excerpt(text);
                let nearest = self.moves_spelt_like(&name);
                self.explained(GameError::IllegalMove { cause: refusal.cause(), nearest, name, ply })
            })
        })
    }

    fn casual_move(&self, text: &str) -> Option<G::Move> {
        let position = self.current();
        let is_named = |&mv: &G::Move| {
            [position.move_name(mv), position.move_text(mv)].iter().any(|name| name.eq_ignore_ascii_case(text.trim()))
        };
        position.casual_moves().into_iter().filter(|_| self.is_casual()).find(is_named)
    }

    fn moves_spelt_like(&self, text: &str) -> Vec<String> {
        let (position, text) = (self.current(), text.to_ascii_lowercase());
        let mut names: Vec<String> = position.legal_moves().into_iter().map(|mv| position.move_name(mv)).collect();
        names.sort_by_cached_key(|name| (strsim::damerau_levenshtein(&name.to_ascii_lowercase(), &text), name.clone()));
        names.truncate(SUGGESTIONS);
        names
    }

    /// Makes a legal move.
    pub fn push(&mut self, mv: G::Move) {
        if self.is_record && (self.repeated || self.current().casual_moves().contains(&mv)) {
            self.casual_plies = self.moves.len() + 1;
        }
        let next = self.current().play(mv);
        let key = next.repetition_key();
        if G::REPEATS {
            // Keys only find the candidates: a result must not rest on a hash.
            let alike = self.plies_by_key.entry(key).or_default();
            let mut same = alike.iter().filter(|&&ply| next.repeats(&self.positions[ply]));
            self.repeated = alike.len() >= 2 && same.nth(1).is_some();
            alike.push(self.positions.len());
            if alike.len() == 2 {
                self.twice_seen.insert(self.twice_seen.partition_point(|&other| other < key), key);
            }
        }
        self.positions.push(next);
        self.keys.push(key);
        self.moves.push(mv);
    }

    /// Takes back every move after the first `plies`.
    pub fn truncate(&mut self, plies: usize) {
        if plies < self.moves.len() {
            self.moves.truncate(plies);
            self.positions.truncate(plies + 1);
            for key in self.keys.drain(plies + 1..) {
                if let Some(alike) = self.plies_by_key.get_mut(&key)
                    && alike.pop().is_some()
                    && alike.len() == 1
                {
                    self.twice_seen.retain(|&other| other != key);
                }
            }
            self.repeated = false;
        }
    }
}
