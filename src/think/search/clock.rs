//! How long to think.

use super::{Clock, Limits};
use crate::base::clock::Instant;
use std::sync::OnceLock;
use std::time::Duration;

/// A larger `movestogo` is taken as this, since the game is likely to end first.
const MOST_MOVES_TO_GO: u32 = 32;
/// With less than this many overheads left, moves are hurried, so that the clock outlasts a stall of the machine.
const CUSHION: u32 = 25;

#[derive(Clone, Copy)]
pub struct TimePlan<'a> {
    pub started: Instant,
    ponder_hit: Option<&'a OnceLock<Instant>>,
    /// The search stops here, even within an iteration.
    hard: Option<Duration>,
    /// What a move of ordinary difficulty gets, when a clock runs.
    usual: Option<Duration>,
}

impl<'a> TimePlan<'a> {
    pub fn new(limits: &'a Limits, overhead: Duration, expected_moves: u32) -> Self {
        let shares = limits.clock.map(|clock| shares_of(clock, overhead, expected_moves));
        let hard = shares.map(|(_, most)| most).into_iter().chain(limits.movetime).min();
        let started = limits.started.unwrap_or_else(Instant::now);
        Self { started, ponder_hit: limits.ponder_hit.as_deref(), hard, usual: shares.map(|(usual, _)| usual) }
    }

    /// The time that counts against the plan; `None` while pondering. What was pondered counts only if that spares a clock.
    fn spent(&self) -> Option<Duration> {
        let hit = self.ponder_hit.map_or(Some(&self.started), OnceLock::get)?;
        Some(if self.saves_time() { &self.started } else { hit }.elapsed())
    }

    pub fn saves_time(&self) -> bool {
        self.usual.is_some()
    }

    /// The time that a game's solver may take before the search gets the rest.
    pub fn solver_share(&self) -> Option<Duration> {
        self.hard.map(|hard| hard / 4 * 3)
    }

    #[inline]
    pub fn is_out(&self) -> bool {
        self.hard.is_some_and(|hard| self.spent() >= Some(hard))
    }

    /// Whether to begin another iteration. A move is easy if the best one has taken most of the effort.
    pub fn allows_iteration(&self, best_effort: f64) -> bool {
        let times = self.usual.zip(self.spent());
        times.is_none_or(|(usual, spent)| spent.as_secs_f64() < usual.as_secs_f64() * (1.4 - best_effort))
    }
}

/// The usual and the longest time for a move.
fn shares_of(clock: Clock, overhead: Duration, expected_moves: u32) -> (Duration, Duration) {
    let spare = clock.remaining.saturating_sub(overhead.saturating_mul(3));
    let moves = clock.moves_to_go.map_or(expected_moves, |moves| moves.clamp(1, MOST_MOVES_TO_GO));
    let haste = if clock.remaining < overhead.saturating_mul(CUSHION) && moves > 1 { 4 } else { 1 };
    let usual = (spare / moves).saturating_add(clock.increment / 4 * 3) / haste;
    let most = usual.saturating_mul(3).min(if moves == 1 { spare / 4 * 3 } else { spare / 2 });
    (usual.min(most), most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_game_keeps_enough_time_to_outlast_a_stall() {
        let [mut remaining, increment, overhead, stall] = [500, 5, 10, 150].map(Duration::from_millis);
        for _ in 0..300 {
            let (usual, _) = shares_of(Clock { remaining, increment, moves_to_go: None }, overhead, 16);
            remaining = remaining + increment - usual * 5 / 4;
            assert!(remaining > stall);
        }
    }

    #[test]
    fn time_that_was_pondered_counts_after_the_hit_and_only_against_a_clock() {
        let [second, hour] = [1, 3600].map(Duration::from_secs);
        let clock = Clock { remaining: second, ..Clock::default() };
        for (clock, movetime) in [(Some(clock), None), (None, Some(Duration::ZERO)), (None, Some(hour))] {
            let (started, ponder_hit) = (Some(Instant::now() - second), Some(Default::default()));
            let limits = Limits { clock, movetime, started, ponder_hit, ..Limits::default() };
            let plan = TimePlan::new(&limits, Duration::ZERO, 16);
            assert!(!plan.is_out() && plan.allows_iteration(1.0));
            let hit = Instant::now() + if clock.is_some() { hour } else { Duration::ZERO };
            plan.ponder_hit.unwrap().set(hit).unwrap();
            assert_eq!(plan.is_out(), movetime != Some(hour));
            assert_eq!(plan.allows_iteration(0.0), clock.is_none());
        }
    }

    #[test]
    fn no_plan_spends_the_whole_clock() {
        let spans = [0, 1, 29, 31, 500, 60_000, u64::MAX].map(Duration::from_millis);
        for remaining in spans {
            for increment in spans {
                for moves_to_go in [None, Some(0), Some(1), Some(2), Some(u32::MAX)] {
                    let (usual, most) = shares_of(Clock { remaining, increment, moves_to_go }, spans[1] * 10, 16);
                    assert!(usual <= most && most <= remaining.saturating_sub(spans[1] * 10));
                    assert_eq!(usual.is_zero(), remaining < spans[3]);
                }
            }
        }
    }
}
