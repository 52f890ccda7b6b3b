//! Judging an attempt at a puzzle. Any move that still wins in time is right, and not only that of the stored line.

use super::request::Puzzle;
use crate::record::first_side;
use crate::rules::Verdict;
use serde_json::{Value, json};

/// Some seconds' work, and more than `quintile puzzles` spends unless it is told to.
const MOST_NODES: u64 = 200_000_000;

/// `line` is the best play from the game's last move on, or `null` if the win has been let slip.
pub fn judge(Puzzle { game, plies }: Puzzle) -> Result<Value, String> {
    let (_, mut play) = game.replay()?;
    let solver = first_side(&play);
    let left = usize::from(plies).saturating_sub(play.plies()) as u16;
    let line = match play.outcome() {
        Some(outcome) => (outcome.verdict == Verdict::Win(solver) && play.plies() <= plies.into()).then(Vec::new),
        None => play.winning_line(solver, left, MOST_NODES).ok_or("the puzzle is too deep to judge")?,
    };
    let mut named = |name: &String| {
        let text = play.move_text(name).and_then(|text| play.play(name).map(|_| text)).ok();
        json!({ "name": name, "text": text })
    };
    Ok(json!({ "line": line.map(|line| line.iter().map(&mut named).collect::<Vec<_>>()) }))
}
