//! The warning of piped input that a subcommand does not read.
//!
//! The input is only looked at. It may belong to a loop around the command, or never end.

use crate::base::os::has_unread_input;
use crate::base::text::is_standard_input_open;
use std::sync::Once;
use std::thread;
use std::time::{Duration, Instant};

/// By then a subcommand has opened all that it will read.
const START_UP: Duration = Duration::from_secs(1);
/// A very short command may end before the other end of its pipe has written anything.
const HEAD_START: Duration = Duration::from_millis(20);

/// Does the work, and warns after it or, if it is long, during it.
pub fn warning_of_unread_input<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    let started = Instant::now();
    // Without the thread, the warning only comes later.
    let _ = thread::Builder::new().spawn(|| {
        thread::sleep(START_UP);
        warn_within(Duration::MAX);
    });
    work().inspect(|_| warn_within(HEAD_START.saturating_sub(started.elapsed())))
}

fn warn_within(patience: Duration) {
    static WARNED: Once = Once::new();
    if !is_standard_input_open() && has_unread_input(patience) {
        WARNED.call_once(|| {
            log::warn!("standard input is not read; where a position or a file may be given, - reads it")
        });
    }
}
