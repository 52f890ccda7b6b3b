//! Opening books: random play, sifted for positions that are new and balanced.

use crate::base::rng::Rng;
use crate::games::Play;
use crate::rules::Side;
use crate::think::search::{Limits, Score, Searcher};
use std::collections::{HashSet, VecDeque};
use std::ops::RangeInclusive;

/// A length of opening is used up after this many lines in a row that gave no new position,
const MOST_STALE_LINES: usize = 3000;
/// or this many new positions in a row that were unbalanced.
const MOST_UNBALANCED: usize = 500;

pub struct BookSettings {
    /// The lengths of the openings. Each is used up before the next.
    pub plies: RangeInclusive<usize>,
    pub seed: u64,
    /// The nodes that the search gets for each position.
    pub nodes: u64,
    /// The largest score that counts as balanced, in either direction.
    pub margin: u32,
}

/// What a book has looked at, to tell why it ended.
#[derive(Clone, Copy, Default, Debug)]
pub struct Tally {
    pub distinct: usize,
    pub unbalanced: usize,
    /// Solved positions that were given out of turn, for want of any won by the other side.
    pub out_of_turn: usize,
}

/// The FENs of a book. A seed always gives the same ones in the same order.
pub struct Book {
    start: Play,
    settings: BookSettings,
    searcher: Searcher,
    rng: Rng,
    seen: HashSet<u64>,
    /// In an impartial game, the solved positions that each side wins. They are given out by turns.
    won_by: [VecDeque<String>; 2],
    next_winner: Side,
    pub tally: Tally,
}

impl Book {
    pub fn new(start: Play, settings: BookSettings, searcher: Searcher) -> Self {
        let (rng, seen, won_by) = (Rng::new(settings.seed), HashSet::new(), Default::default());
        Self { start, settings, searcher, rng, seen, won_by, next_winner: Side::White, tally: Tally::default() }
    }

    fn random_line(&mut self, plies: usize) -> Option<Play> {
        let mut play = self.start.clone();
        play.play_at_random(plies, &mut self.rng);
        play.outcome().is_none().then_some(play)
    }

    fn new_position(&mut self, plies: usize) -> Option<Play> {
        (0..MOST_STALE_LINES).find_map(|_| {
            let play = self.random_line(plies)?;
            // A book holds only the FEN, so the moves that led there must not count.
            self.seen.insert(play.symmetry_key()).then(|| play.without_past().ok())?
        })
    }

    fn score(&mut self, play: &Play) -> Option<Score> {
        let limits = Limits { nodes: Some(self.settings.nodes), ..Limits::default() };
        self.searcher.clear();
        play.search(&mut self.searcher, &limits).map(|report| report.score)
    }

    fn next_of_length(&mut self, plies: usize) -> Option<String> {
        for _ in 0..MOST_UNBALANCED {
            if let Some(fen) = self.won_by[self.next_winner.index()].pop_front() {
                self.next_winner = !self.next_winner;
                return Some(fen);
            }
            let play = self.new_position(plies)?;
            self.tally.distinct += 1;
            match self.score(&play)? {
                Score::Cp(score) if score.unsigned_abs() <= self.settings.margin => return Some(play.fen()),
                Score::Mate(plies) if play.solvable().is_impartial() => {
                    let winner = if plies > 0 { play.side_to_move() } else { !play.side_to_move() };
                    self.won_by[winner.index()].push_back(play.fen());
                }
                _ => self.tally.unbalanced += 1,
            }
        }
        None
    }
}

impl Iterator for Book {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        while !self.settings.plies.is_empty() {
            if let Some(fen) = self.next_of_length(*self.settings.plies.start()) {
                return Some(fen);
            }
            self.settings.plies.next();
        }
        let fen = self.won_by.iter_mut().find_map(VecDeque::pop_front)?;
        self.tally.out_of_turn += 1;
        Some(fen)
    }
}
