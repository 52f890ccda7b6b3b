//! Judging a move that was played. `quintile analyze` and the board both do it here, and so give the same marks.

mod analyst;
#[cfg(feature = "programs")]
mod outside;

pub use analyst::{Analyst, BestLine, OwnAnalyst, Thought};
#[cfg(feature = "programs")]
pub use outside::OutsideAnalyst;

use super::{Eval, Score};
use crate::games::{Play, Variant};
use crate::rules::{Side, Verdict};
use crate::think::search::Limits;
use anyhow::Result;
use serde::Serialize;

/// The least loss of expected result for each mark, the gravest first.
const MARKS: [(f64, Mark); 3] = [(0.3, Mark::Blunder), (0.2, Mark::Mistake), (0.1, Mark::Inaccuracy)];

/// How much of the engine's line is shown beside a mistake.
const SHOWN_PLIES: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Mark {
    pub fn sign(self) -> &'static str {
        match self {
            Mark::Inaccuracy => "?!",
            Mark::Mistake => "?",
            Mark::Blunder => "??",
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Mark::Inaccuracy => "inaccuracy",
            Mark::Mistake => "mistake",
            Mark::Blunder => "blunder",
        }
    }
}

/// What a review thinks of a move.
#[derive(Serialize)]
pub struct Judgement {
    /// For the side that made it.
    pub move_score: Score,
    /// How much of the expected result, from 0 to 1, the move gives up against the best one.
    pub loss: f64,
    pub mark: Option<Mark>,
    /// Whether it came from the opening. No player chose it, so it gets no mark.
    pub book: bool,
    /// The score as it is written after the move, unless that ends the game.
    #[serde(skip)]
    pub eval: Option<Eval>,
}

/// The start of a line, to stand beside the move that was played.
pub fn shown_start(line: &[String]) -> &[String] {
    &line[..line.len().min(SHOWN_PLIES)]
}

/// Searches an unfinished position as if nothing had been searched before.
pub fn think(analyst: &mut dyn Analyst, game: &Variant, play: &Play, limits: &Limits) -> Result<Thought> {
    analyst.begin(game)?;
    analyst.search(&play.under_tournament_rules()?, limits)
}

/// Judges the move with this standard name, where `analyst` has just found `best`.
pub fn judge(
    analyst: &mut dyn Analyst,
    play: &Play,
    name: &str,
    book: bool,
    best: &Thought,
    limits: &Limits,
) -> Result<Judgement> {
    let (best_line, side) = (&best.lines[0], play.side_to_move());
    let mut after = play.clone();
    after.play(name)?;
    let move_score = if best_line.pv[0] == name {
        best_line.score
    } else if analyst.can_keep_to_one_move() && play.legal_moves().iter().any(|legal| legal == name) {
        // Scores compare only at equal depth. But a proof ends a search early, and a slower win needs more.
        let is_proved = matches!(best_line.score, Score::Mate(_));
        let depth = if is_proved || best.depth == 0 { limits.depth } else { Some(best.depth) };
        let limits = Limits { depth, only_moves: vec![name.into()], ..limits.clone() };
        analyst.search(&play.under_tournament_rules()?, &limits)?.lines[0].score
    } else {
        score_of_reaching(analyst, &after, side, limits)?
    };
    let (loss, mark) = loss_and_mark(best_line.score, move_score);
    let eval = after.outcome().is_none().then(|| Eval::after_move(move_score, side));
    Ok(Judgement { move_score, loss, mark: mark.filter(|_| !book), book, eval })
}

/// Not every engine can be held to one move, and none to one that breaks a tournament rule.
fn score_of_reaching(analyst: &mut dyn Analyst, after: &Play, mover: Side, limits: &Limits) -> Result<Score> {
    if let Some(outcome) = after.outcome() {
        return Ok(match outcome.verdict {
            Verdict::Win(winner) => Score::Mate(if winner == mover { 1 } else { -1 }),
            Verdict::Draw => Score::Cp(0),
        });
    }
    let limits = Limits { depth: limits.depth.map(|depth| (depth - 1).max(1)), ..limits.clone() };
    Ok(match analyst.search(&after.under_tournament_rules()?, &limits)?.lines[0].score {
        Score::Cp(value) => Score::Cp(value.saturating_neg()),
        Score::Mate(plies) if plies > 0 => Score::Mate(-plies.saturating_add(1)),
        Score::Mate(plies) => Score::Mate(1i32.saturating_sub(plies)),
    })
}

fn loss_and_mark(best: Score, played: Score) -> (f64, Option<Mark>) {
    let loss = ((best.expected_result() - played.expected_result()).max(0.0) * 1000.0).round() / 1000.0;
    (loss, MARKS.iter().find(|&&(least, _)| loss >= least).map(|&(_, mark)| mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_follows_the_chances_given_up_and_not_the_points() {
        assert_eq!(loss_and_mark(Score::Cp(0), Score::Cp(-100)), (0.062, None));
        assert_eq!(loss_and_mark(Score::Cp(0), Score::Cp(-200)).1, Some(Mark::Inaccuracy));
        assert_eq!(loss_and_mark(Score::Cp(0), Score::Cp(-400)).1, Some(Mark::Mistake));
        assert_eq!(loss_and_mark(Score::Cp(0), Score::Mate(-2)), (0.5, Some(Mark::Blunder)));
        assert_eq!(loss_and_mark(Score::Cp(3000), Score::Cp(2000)).1, None);
        assert_eq!(loss_and_mark(Score::Mate(1), Score::Mate(9)), (0.0, None));
        assert_eq!(loss_and_mark(Score::Cp(0), Score::Cp(50)), (0.0, None));
    }
}
