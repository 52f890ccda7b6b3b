//! Each player's mistakes, added up over all games.

use super::format::Format;
use super::results::{Analysis, Place};
use crate::base::text::{printable, spelt_apart, tsv_field};
use crate::record::review::Mark;
use serde::Serialize;
use std::collections::BTreeMap;

const COLUMNS: [&str; 7] = ["player", "games", "moves", "inaccuracies", "mistakes", "blunders", "mean_loss"];

#[derive(Default, Serialize)]
struct Total {
    player: String,
    games: u64,
    moves: u64,
    inaccuracies: u64,
    mistakes: u64,
    blunders: u64,
    mean_loss: f64,
    #[serde(skip)]
    loss: f64,
    #[serde(skip)]
    last_game: Option<Place>,
}

/// By name. A player who has none is called by the side.
#[derive(Default)]
pub struct Totals(BTreeMap<String, Total>);

impl Totals {
    /// No player chose the moves of a book, so they do not count.
    pub fn add(&mut self, analysis: &Analysis) {
        let Some(played) = analysis.played.as_ref().filter(|played| !played.judgement.book && !analysis.is_copy) else {
            return;
        };
        let name = played.player.as_deref().unwrap_or(if played.side == 'w' { "White" } else { "Black" });
        let total = self.0.entry(name.into()).or_insert_with(|| Total { player: name.into(), ..Total::default() });
        total.games += u64::from(total.last_game.replace(analysis.place.clone()).as_ref() != Some(&analysis.place));
        total.moves += 1;
        total.inaccuracies += u64::from(played.judgement.mark == Some(Mark::Inaccuracy));
        total.mistakes += u64::from(played.judgement.mark == Some(Mark::Mistake));
        total.blunders += u64::from(played.judgement.mark == Some(Mark::Blunder));
        total.loss += played.judgement.loss;
        total.mean_loss = (total.loss / total.moves as f64 * 10_000.0).round() / 10_000.0;
    }

    pub fn warn_of_like_names(&self) {
        for [one, other] in spelt_apart(self.0.keys().map(String::as_str)) {
            log::warn!("'{one}' and '{other}' are spelt apart, and so count as two players");
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn table(&self, format: Format) -> String {
        let figures = |total: &Total| {
            let counts = [total.games, total.moves, total.inaccuracies, total.mistakes, total.blunders];
            counts.iter().map(u64::to_string).chain([format!("{:.4}", total.mean_loss)]).collect::<Vec<_>>()
        };
        let width = self.0.keys().map(|name| printable(name).chars().count()).fold(COLUMNS[0].len(), usize::max);
        let aligned = |name: &str, cells: &[String]| {
            let cells = cells.iter().zip(&COLUMNS[1..]).map(|(cell, column)| format!("  {cell:>0$}", column.len()));
            format!("{name:width$}{}\n", cells.collect::<String>())
        };
        let row = |total: &Total| match format {
            Format::Jsonl => serde_json::to_string(total).expect("a total has only strings as keys") + "\n",
            Format::Tsv => format!("{}\t{}\n", tsv_field(&total.player), figures(total).join("\t")),
            Format::Text | Format::Pgn => aligned(&printable(&total.player), &figures(total)),
        };
        let header = match format {
            Format::Jsonl => String::new(),
            Format::Tsv => COLUMNS.join("\t") + "\n",
            Format::Text | Format::Pgn => aligned(COLUMNS[0], &COLUMNS.map(|name| name.replace('_', " "))[1..]),
        };
        self.0.values().map(row).fold(header, |table, row| table + &row)
    }
}
