//! A game in progress, of whichever kind. One virtual call a command; everything beneath is monomorphised.

use crate::rules::{Game, GameError, History, Outcome, PositionLine, Side, perft};
use crate::think::lessons::Lessons;
use crate::think::proof::Verifiable;
use crate::think::search::{Judge, Searchable};
use crate::think::solve::Solvable;
use crate::view::{Draw, Drawable};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// A game in progress: its first position and the moves since. Every move is checked.
pub struct Play(Box<dyn AnyHistory>);

impl Play {
    pub(crate) fn new<G: Judge + Draw>(first: G) -> Self {
        Self(Box::new(History::new(first)))
    }

    /// A new game under the same rules, from the fields of a FEN, or the words of the game's own form for a whole game.
    #[doc(hidden)]
    pub fn restart_from(&self, fen: &[&str]) -> Result<Self, GameError> {
        self.0.restart_from(fen)
    }

    /// A new game from the current position, as its FEN gives it.
    #[doc(hidden)]
    pub fn without_past(&self) -> Result<Self, GameError> {
        self.restart_from(&self.fen().split(' ').collect::<Vec<_>>())
    }

    /// The game that a position line describes, read under the same rules as this one, which has no moves yet.
    pub(crate) fn followed_by(self, line: &str) -> Result<Self, GameError> {
        let line = PositionLine::parse(line)?;
        let mut play = match &line.fen {
            Some(fields) => self.restart_from(fields)?,
            None => self,
        };
        play.play_all(line.moves).map(|()| play)
    }

    pub(super) fn set_assumption(&mut self, assumption: Option<Arc<str>>) {
        self.0.set_assumption(assumption);
    }

    /// Until [`Self::end_record`], moves are taken as they were played, even against a rule that only tournaments have.
    #[doc(hidden)]
    pub fn begin_record(&mut self) {
        self.0.begin_record();
    }

    /// `is_no_draw` keeps a repetition in the last position from being a draw.
    #[doc(hidden)]
    pub fn end_record(&mut self, is_no_draw: bool) {
        self.0.end_record(is_no_draw);
    }

    /// The same position with as much of its past as keeps the tournament rules, which is what an engine can be told.
    #[doc(hidden)]
    pub fn under_tournament_rules(&self) -> Result<Self, GameError> {
        let first = self.0.casual_plies().min(self.plies());
        if self.0.casual_plies() == 0 {
            return Ok(self.clone());
        }
        let mut play = self.restart_from(&self.0.fen_at(first).split(' ').collect::<Vec<_>>())?;
        play.play_all(&self.moves()[first..]).map(|()| play)
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        self.0.side_to_move()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    /// The current position.
    pub fn fen(&self) -> String {
        self.0.fen_at(self.plies())
    }

    /// The position before the first move.
    pub fn first_fen(&self) -> String {
        self.0.fen_at(0)
    }

    /// How many moves were made.
    pub fn plies(&self) -> usize {
        self.0.plies()
    }

    /// The names of the moves made.
    pub fn moves(&self) -> Vec<String> {
        (0..self.plies()).map(|ply| self.0.move_at(ply)).collect()
    }

    /// The name of the last move made.
    #[doc(hidden)]
    pub fn last_move(&self) -> Option<String> {
        self.plies().checked_sub(1).map(|ply| self.0.move_at(ply))
    }

    /// The moves made, as people write them. In Hive that form has a space where the name has a comma.
    pub fn move_texts(&self) -> Vec<String> {
        (0..self.plies()).map(|ply| self.0.move_text_at(ply)).collect()
    }

    /// A legal move as people write it.
    pub fn move_text(&self, name: &str) -> Result<String, GameError> {
        self.0.move_text(name)
    }

    /// Whether this word is only the first half of the next move, written as people write it.
    #[doc(hidden)]
    pub fn is_half_a_move(&self, word: &str) -> bool {
        self.0.is_half_a_move(word)
    }

    /// The names of the legal moves: none when the game is over.
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves()
    }

    /// The standard name of a legal move, which may be given in any spelling that the game reads.
    pub fn check_move(&self, name: &str) -> Result<String, GameError> {
        self.0.check_move(name)
    }

    /// Makes a move and returns its standard name. An illegal one changes nothing.
    pub fn play(&mut self, name: &str) -> Result<String, GameError> {
        self.0.play(name)?;
        Ok(self.0.move_at(self.plies() - 1))
    }

    /// Makes all the moves or, if one is illegal, none. A move that has a space may come as two items.
    pub fn play_all(&mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), GameError> {
        let before = self.plies();
        let mut words = names.into_iter();
        while let Some(word) = words.next() {
            let word = word.as_ref();
            let second_half = if self.is_half_a_move(word) { words.next() } else { None };
            let played = match second_half {
                Some(rest) => self.0.play(&format!("{word} {}", rest.as_ref())),
                None => self.0.play(word),
            };
            played.inspect_err(|_| self.truncate(before))?;
        }
        Ok(())
    }

    /// Takes back every move after the first `plies`.
    pub fn truncate(&mut self, plies: usize) {
        self.0.truncate(plies);
    }

    /// Draws the game this many plies after its first position, unless the rules end it there.
    pub fn set_max_plies(&mut self, max_plies: Option<usize>) {
        self.0.set_max_plies(max_plies);
    }

    /// The number of sequences of exactly `depth` moves, ignoring repetition; `None` if `stop` was raised first.
    #[doc(hidden)]
    pub fn perft(&self, depth: u32, stop: &AtomicBool) -> Option<u64> {
        self.tools().perft(depth, stop)
    }

    /// A hash of the current position.
    #[doc(hidden)]
    pub fn key(&self) -> u64 {
        self.0.key()
    }

    /// A hash that is equal for positions which differ only by a symmetry.
    #[doc(hidden)]
    pub fn symmetry_key(&self) -> u64 {
        self.symmetry_key_at(self.plies())
    }

    /// That hash of the position after so many of the moves.
    #[doc(hidden)]
    pub fn symmetry_key_at(&self, ply: usize) -> u64 {
        self.0.symmetry_key_at(ply)
    }

    /// Whether some position has stood twice, so that mirror images may differ in value.
    #[doc(hidden)]
    pub fn has_repeated(&self) -> bool {
        self.0.has_repeated()
    }

    fn tools(&self) -> &dyn Tools {
        self.0.tools().expect("WebAssembly counts no moves")
    }

    #[doc(hidden)]
    pub fn searchable(&self) -> &dyn Searchable {
        self.0.as_ref()
    }

    #[doc(hidden)]
    #[cfg(not(target_family = "wasm"))]
    pub fn lessons(&self) -> &dyn Lessons {
        self.tools()
    }

    #[cfg(test)]
    pub(super) fn audit(&self) -> &dyn super::audit::Audit {
        self.0.audit()
    }

    #[doc(hidden)]
    #[cfg(not(target_family = "wasm"))]
    pub fn solvable(&self) -> &dyn Solvable {
        self.tools()
    }

    pub(super) fn is_too_large_to_play(&self) -> bool {
        self.0.is_too_large_to_play()
    }

    /// [`Solvable::winning_line`], which even a build without the rest of the solver has.
    pub(crate) fn winning_line(&self, winner: Side, plies: u16, nodes: u64) -> Option<Option<Vec<String>>> {
        self.0.winning_line(winner, plies, nodes)
    }

    #[doc(hidden)]
    #[cfg(not(target_family = "wasm"))]
    pub fn verifiable(&self) -> &dyn Verifiable {
        self.tools()
    }

    #[doc(hidden)]
    pub fn drawable(&self) -> &dyn Drawable {
        self.0.as_ref()
    }
}

impl Clone for Play {
    fn clone(&self) -> Self {
        self.0.duplicate()
    }
}

impl std::fmt::Debug for Play {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Play").field("first_fen", &self.first_fen()).field("moves", &self.moves()).finish()
    }
}

trait Tools: Lessons + Solvable + Verifiable {
    fn perft(&self, depth: u32, stop: &AtomicBool) -> Option<u64>;
}

impl<G: Judge + Draw> Tools for History<G> {
    fn perft(&self, depth: u32, stop: &AtomicBool) -> Option<u64> {
        perft(self.current(), depth, stop)
    }
}

trait AnyHistory: Searchable + Drawable + Send + Sync {
    #[cfg(test)]
    fn audit(&self) -> &dyn super::audit::Audit;
    fn duplicate(&self) -> Play;
    fn restart_from(&self, fen: &[&str]) -> Result<Play, GameError>;
    fn set_assumption(&mut self, assumption: Option<Arc<str>>);
    fn begin_record(&mut self);
    fn end_record(&mut self, is_no_draw: bool);
    fn casual_plies(&self) -> usize;
    fn side_to_move(&self) -> Side;
    fn outcome(&self) -> Option<Outcome>;
    fn plies(&self) -> usize;
    fn fen_at(&self, ply: usize) -> String;
    fn move_at(&self, ply: usize) -> String;
    fn move_text_at(&self, ply: usize) -> String;
    fn move_text(&self, name: &str) -> Result<String, GameError>;
    fn is_half_a_move(&self, word: &str) -> bool;
    fn legal_moves(&self) -> Vec<String>;
    fn check_move(&self, name: &str) -> Result<String, GameError>;
    fn play(&mut self, name: &str) -> Result<(), GameError>;
    fn truncate(&mut self, plies: usize);
    fn set_max_plies(&mut self, max_plies: Option<usize>);
    fn tools(&self) -> Option<&dyn Tools>;
    fn is_too_large_to_play(&self) -> bool;
    fn winning_line(&self, winner: Side, plies: u16, nodes: u64) -> Option<Option<Vec<String>>>;
    fn key(&self) -> u64;
    fn symmetry_key_at(&self, ply: usize) -> u64;
    fn has_repeated(&self) -> bool;
}

impl<G: Game + Judge + Draw> AnyHistory for History<G> {
    #[cfg(test)]
    fn audit(&self) -> &dyn super::audit::Audit {
        self
    }

    fn duplicate(&self) -> Play {
        Play(Box::new(self.clone()))
    }

    fn restart_from(&self, fen: &[&str]) -> Result<Play, GameError> {
        let line = fen.join(" ");
        let read_fen = || self.current().parse_fen(fen).map(|first| (first, Vec::new()));
        let read = self.current().parse_game_line(&line).unwrap_or_else(read_fen);
        let (first, moves) = read.map_err(|cause| self.explained(GameError::BadPosition(cause)))?;
        let mut play = Play(Box::new(self.restarted(first)));
        moves.into_iter().try_for_each(|text| play.0.play(text)).map(|()| play)
    }

    fn set_assumption(&mut self, assumption: Option<Arc<str>>) {
        History::set_assumption(self, assumption);
    }

    fn begin_record(&mut self) {
        History::begin_record(self);
    }

    fn end_record(&mut self, is_no_draw: bool) {
        History::end_record(self, is_no_draw);
    }

    fn casual_plies(&self) -> usize {
        History::casual_plies(self)
    }

    fn side_to_move(&self) -> Side {
        self.current().side_to_move()
    }

    fn outcome(&self) -> Option<Outcome> {
        History::outcome(self)
    }

    fn plies(&self) -> usize {
        self.moves().len()
    }

    fn fen_at(&self, ply: usize) -> String {
        self.positions()[ply].fen()
    }

    fn move_at(&self, ply: usize) -> String {
        self.positions()[ply].move_name(self.moves()[ply])
    }

    fn move_text_at(&self, ply: usize) -> String {
        self.positions()[ply].move_text(self.moves()[ply])
    }

    fn move_text(&self, name: &str) -> Result<String, GameError> {
        self.parse_move(name).map(|mv| self.current().move_text(mv))
    }

    fn is_half_a_move(&self, word: &str) -> bool {
        self.current().is_half_a_move(word)
    }

    fn legal_moves(&self) -> Vec<String> {
        History::legal_moves(self).into_iter().map(|mv| self.current().move_name(mv)).collect()
    }

    fn check_move(&self, name: &str) -> Result<String, GameError> {
        self.parse_move(name).map(|mv| self.current().move_name(mv))
    }

    fn play(&mut self, name: &str) -> Result<(), GameError> {
        self.parse_move(name).map(|mv| self.push(mv))
    }

    fn truncate(&mut self, plies: usize) {
        History::truncate(self, plies);
    }

    fn set_max_plies(&mut self, max_plies: Option<usize>) {
        History::set_max_plies(self, max_plies);
    }

    /// The board in a browser does not count moves, learn or prove, so its download leaves that out of every game.
    fn tools(&self) -> Option<&dyn Tools> {
        if cfg!(target_family = "wasm") { None } else { Some(self) }
    }

    fn is_too_large_to_play(&self) -> bool {
        self.current().is_too_large_to_play()
    }

    fn winning_line(&self, winner: Side, plies: u16, nodes: u64) -> Option<Option<Vec<String>>> {
        Solvable::winning_line(self, winner, plies, nodes)
    }

    fn key(&self) -> u64 {
        self.current().key()
    }

    fn symmetry_key_at(&self, ply: usize) -> u64 {
        self.positions()[ply].symmetry_key()
    }

    fn has_repeated(&self) -> bool {
        !self.twice_seen().is_empty()
    }
}

/// What the programs need to make games of their own.
#[cfg(feature = "programs")]
impl Play {
    /// Plays so many random moves, or fewer if the game ends.
    pub(crate) fn play_at_random(&mut self, plies: usize, rng: &mut crate::base::rng::Rng) {
        for _ in 0..plies {
            if rng.choose(&self.legal_moves()).is_none_or(|name| self.play(name).is_err()) {
                return;
            }
        }
    }

    /// A search that nothing watches or stops. `None` if the game is over.
    pub(crate) fn search(
        &self,
        searcher: &mut crate::think::search::Searcher,
        limits: &crate::think::search::Limits,
    ) -> Option<crate::think::search::Report> {
        self.searchable().search(searcher, limits, &AtomicBool::new(false), &mut |_| {})
    }
}
