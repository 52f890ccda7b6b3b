//! A game from its first position on: adds repetition and the cap on length to the rules.

use super::{Game, GameError, Outcome};
use crate::base::text::excerpt;
use std::collections::HashMap;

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
    /// Whether the current position stands for the third time. No earlier one can, as that ends the game.
    repeated: bool,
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
        }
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
            .or(self.repeated.then_some(Outcome::REPETITION))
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
            return Err(GameError::GameOver { name: excerpt(text), ply, ending });
        }
        if ply > MAX_GAME_PLIES {
            return Err(GameError::TooLong);
        }
        self.current().parse_move(text).map_err(|refusal| {
            let name = excerpt(text);
            GameError::IllegalMove { cause: refusal.cause(), nearest: self.moves_spelt_like(&name), name, ply }
        })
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
        let next = self.current().play(mv);
        let key = next.repetition_key();
        if G::REPEATS {
            // Keys only find the candidates: a result must not rest on a hash.
            let alike = self.plies_by_key.entry(key).or_default();
            self.repeated =
                alike.len() >= 2 && alike.iter().filter(|&&ply| next.repeats(&self.positions[ply])).count() >= 2;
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
