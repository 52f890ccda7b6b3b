//! What `worker.js` does for us: it carries reports, tells the time, and listens for `stop`.

use serde_json::Value;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

const LISTENING_INTERVAL: Duration = Duration::from_millis(10);

pub static STOP: AtomicBool = AtomicBool::new(false);

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn report(json: *const u8, bytes: usize, is_last: bool);
    safe fn milliseconds() -> f64;
    /// Lets the worker take its messages, in a browser that can suspend WebAssembly.
    safe fn is_told_to_stop() -> bool;
    pub safe fn random() -> u32;
}

pub fn tell(news: &Value, is_last: bool) {
    let json = news.to_string();
    // SAFETY: the worker only reads those bytes, and does so before it returns.
    unsafe { report(json.as_ptr(), json.len(), is_last) };
}

/// The time for `base::clock`. A search with a time limit asks for it all along, so this is also where we listen.
#[unsafe(no_mangle)]
fn time_since_start() -> Duration {
    thread_local!(static LISTENED: Cell<Duration> = Cell::default());
    let now = Duration::from_micros((milliseconds() * 1000.0) as u64);
    if now >= LISTENED.get() + LISTENING_INTERVAL {
        LISTENED.set(now);
        STOP.store(is_told_to_stop(), Relaxed);
    }
    now
}
