//! A clock that stands still while this program is suspended, so that no engine is charged for that time.

use std::time::{Duration, Instant};

/// A reading that comes this much later than planned shows that we were not running.
const STALL: Duration = Duration::from_millis(10);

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
        self.elapsed += if gap > planned + STALL { planned / 2 } else { gap };
        self.elapsed
    }
}
