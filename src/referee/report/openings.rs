//! The results of each opening of a book.

use crate::record::GameRecord;
use crate::referee::MatchInfo;
use serde::Serialize;
use std::collections::BTreeMap;

/// A larger book is used too thinly for its results to tell anything, and would cost much memory.
const MAX_OPENINGS: usize = 100_000;

/// The FEN and the moves that a game had from the book, parted by a tab; `None` if there was no book.
pub fn book_opening(record: &GameRecord, info: &MatchInfo) -> Option<String> {
    let has_book = info.settings["openings"]["count"].is_number();
    let plies = record.book_plies.or(has_book.then_some(record.opening_plies))?;
    Some(format!("{}\t{}", record.fen, record.moves.get(..plies)?.join(" ")))
}

#[derive(Clone, Default)]
pub struct OpeningCounts {
    /// Wins for Black, draws and wins for White, by [`book_opening`].
    counts: BTreeMap<String, [u64; 3]>,
    has_overflowed: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct OpeningSummary {
    pub fen: String,
    pub moves: Vec<String>,
    pub p1win: u64,
    pub p2win: u64,
    pub draw: u64,
}

impl OpeningCounts {
    pub fn add(&mut self, opening: &str, white_half_points: usize) {
        if !self.has_overflowed {
            self.counts.entry(opening.into()).or_default()[white_half_points] += 1;
        }
        if self.counts.len() > MAX_OPENINGS {
            *self = Self { counts: BTreeMap::new(), has_overflowed: true };
        }
    }

    /// Empty unless some opening was used by two pairs.
    pub fn summaries(&self) -> Vec<OpeningSummary> {
        let summary = |(opening, &[p2win, draw, p1win]): (&String, &[u64; 3])| {
            let (fen, moves) = opening.rsplit_once('\t').unwrap_or_default();
            OpeningSummary {
                fen: fen.into(),
                moves: moves.split_whitespace().map(String::from).collect(),
                p1win,
                p2win,
                draw,
            }
        };
        let is_telling = self.counts.values().any(|counts| counts.iter().sum::<u64>() > 2);
        self.counts.iter().take_while(|_| is_telling).map(summary).collect()
    }
}

impl OpeningSummary {
    pub(super) fn games(&self) -> u64 {
        self.p1win + self.p2win + self.draw
    }

    pub(super) fn white_score(&self) -> f64 {
        (self.p1win as f64 + self.draw as f64 / 2.0) / self.games() as f64
    }
}

/// Up to `most` openings with their labels, the most one-sided first, and a sentence about them.
pub(super) fn most_one_sided(openings: &[OpeningSummary], most: usize) -> (Vec<(String, &OpeningSummary)>, String) {
    let mut shown: Vec<&OpeningSummary> = openings.iter().collect();
    shown.sort_by_key(|opening| std::cmp::Reverse(opening.p1win.abs_diff(opening.p2win)));
    shown.truncate(most);
    let share_a_start = openings.windows(2).all(|two| two[0].fen == two[1].fen);
    let label = |opening: &OpeningSummary| match opening.moves.join(" ") {
        moves if moves.is_empty() => opening.fen.clone(),
        moves if share_a_start => moves,
        moves => format!("{} moves {moves}", opening.fen),
    };
    let about = match openings.len() {
        all if all > most => format!("The {most} most one-sided of {all} openings; the JSON summary has all."),
        _ => "The most one-sided opening is first.".into(),
    };
    (shown.into_iter().map(|opening| (label(opening), opening)).collect(), about)
}
