//! A clock that stands still while this program is suspended, so that no engine is charged for that time.

use crate::base::os::TIMER_TICK;
use std::time::{Duration, Instant};

/// A reading that comes this much later than planned shows that we were not running.
const STALL: Duration = Duration::from_millis(10).saturating_add(TIMER_TICK);

/// Halving alone would never reach a deadline.
const LEAST_COUNTED: Duration = Duration::from_millis(2);

pub struct Stopwatch {
    elapsed: Duration,
    last_reading: Instant,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { elapsed: Duration::ZERO, last_reading: Instant::now() }
    }

    /// The time so far. `planned` is the longest that we meant to wait since the last reading.
    pub fn read(&mut self, planned: Duration) -> Duration {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.last_reading, now);
        // No one can tell when in the wait a stall began. Counting a part keeps deadlines coming on a busy machine.
        self.elapsed += if gap > planned + STALL { (planned / 2).max(LEAST_COUNTED).min(planned) } else { gap };
        self.elapsed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stall_counts_for_little_and_yet_a_deadline_is_reached() {
        let deadline = Duration::from_millis(50);
        let mut stopwatch = Stopwatch::start();
        let mut read_after_a_stall = || {
            stopwatch.last_reading -= Duration::from_secs(1);
            stopwatch.read(deadline - stopwatch.elapsed)
        };
        assert_eq!(read_after_a_stall(), deadline / 2);
        assert_eq!((0..9).map(|_| read_after_a_stall()).last(), Some(deadline));
    }
}
