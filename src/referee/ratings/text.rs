//! The rating list for a terminal.

use super::list::{List, Rated};
use crate::referee::report::Document;
use crate::referee::report::figures::{RATING_COLUMNS, Shown, aligned_table, counted, percent, sections};

pub const COLUMNS: [&str; 8] =
    ["Engine", RATING_COLUMNS[0], RATING_COLUMNS[1], "Games", "Score", "Wins", "Draws", "Losses"];

/// The cells that follow an engine's name.
pub fn figures(engine: &Rated) -> Vec<String> {
    let record = engine.record;
    let mut cells = Shown::new(engine.rating(), "").cells().to_vec();
    cells.extend([record.games.to_string(), percent(Some(record.score()))]);
    cells.extend([record.wins, record.draws, record.losses].map(|count| count.to_string()));
    cells
}

pub fn facts(list: &List) -> Vec<String> {
    let engines = counted((list.ratings.len() + list.unrated.len()) as u64, "engine");
    list.game.iter().cloned().chain([counted(list.games, "game"), engines]).collect()
}

pub fn text(list: &List) -> String {
    let unrated = list.unrated.iter().map(|it| format!("{} is not rated: {}.", it.name, it.reason));
    sections(&[vec![facts(list).join(", ")], ratings(list), unrated.collect(), cross_table(list), list.notes()])
}

fn ratings(list: &List) -> Vec<String> {
    if list.ratings.is_empty() {
        return Vec::new();
    }
    let mut rows = vec![COLUMNS.map(String::from).to_vec()];
    let row = |(rank, engine): (usize, &Rated)| [vec![format!("{rank} {}", engine.name)], figures(engine)].concat();
    rows.extend((1..).zip(&list.ratings).map(row));
    [aligned_table(&rows), vec![format!("Elo is relative: {}.", list.zero_text())]].concat()
}

fn cross_table(list: &List) -> Vec<String> {
    let crossed = list.cross_rows();
    let mut rows = vec![[String::new()].into_iter().chain((1..=crossed.len()).map(|rank| rank.to_string())).collect()];
    rows.extend(crossed.into_iter().map(|(name, cells)| [vec![name], cells].concat()));
    [aligned_table(&rows), vec![list.cross_text()]].concat()
}
