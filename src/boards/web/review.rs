//! The review of one move, as the page writes it into its tree of moves.

use super::request::Review;
use crate::record::Eval;
use crate::record::review::{Analyst, judge, shown_start, think};
use crate::think::search::Limits;
use anyhow::{Error, Result};
use serde_json::{Value, json};

/// What Quintile searches for each move. A count of nodes gives the same marks on every computer.
pub const REVIEW_NODES: u64 = 100_000;

/// `before` and `after` are the scores round the move. With a `mark` comes the better `line`.
pub fn review(request: &Review, analyst: &mut dyn Analyst, limits: &Limits) -> Result<Value> {
    let (variant, mut play, name) = request.check().map_err(Error::msg)?;
    let thought = think(analyst, &variant, &play, limits)?;
    let judgement = judge(analyst, &play, &name, request.book, &thought, limits)?;
    let best = &thought.lines[0];
    let before = Eval::new(best.score, play.side_to_move());
    let better = if judgement.mark.is_some() { shown_start(&best.pv) } else { &[] };
    let step = |name: &String| Some(json!({ "text": play.move_text(name).ok()?, "name": play.play(name).ok()? }));
    Ok(json!({
        "before": before,
        "after": judgement.eval,
        "mark": judgement.mark.map(|mark| mark.sign()),
        "line": better.iter().map_while(step).collect::<Vec<_>>(),
    }))
}
