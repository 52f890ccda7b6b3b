//! Scores inside the search: estimates near zero, and forced results by their distance from the root.

use super::Score;

/// The deepest that a line goes.
pub const MAX_PLY: usize = 120;
pub const INFINITE: i32 = 32_000;
const MATE: i32 = 31_000;
/// Scores beyond this are forced results.
pub const DECIDED: i32 = 30_000;
/// No estimate is larger.
pub const MAX_STATIC_EVAL: i32 = 9_999;
/// In place of the static evaluation of a forced position, which has none.
pub const NO_STATIC_EVAL: i32 = -INFINITE;

/// The score of a win that ends this many plies after the root.
#[inline(always)]
pub const fn win_at(ply: usize) -> i32 {
    MATE - ply as i32
}

#[inline(always)]
pub const fn is_decided(score: i32) -> bool {
    score.abs() > DECIDED
}

/// How many plies from the root a forced result ends.
#[inline(always)]
pub const fn ending_ply(score: i32) -> usize {
    (MATE - score.abs()) as usize
}

/// The depth, at `ply`, from which every line that could end sooner than a forced result is searched. Until then the
/// usual pruning finds most quicker wins at far less cost.
#[inline(always)]
pub const fn exhaustive_depth(score: i32, ply: usize) -> i32 {
    2 * (ending_ply(score) as i32 - 1 - ply as i32)
}

/// The same result as seen from `plies` further from its end. The table keeps distances from the position itself.
#[inline(always)]
pub const fn delayed(score: i32, plies: i32) -> i32 {
    if is_decided(score) { score - score.signum() * plies } else { score }
}

pub fn to_score(score: i32) -> Score {
    if is_decided(score) { Score::Mate(score.signum() * ending_ply(score) as i32) } else { Score::Cp(score) }
}

/// An estimate plus a bonus. A forced result stays as it is.
pub fn raised(score: i32, bonus: i32) -> i32 {
    if is_decided(score) { score } else { score + bonus }
}
