//! Long work that leaves Python running: other threads go on, and Ctrl-C ends it.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use quintile::internal::think::search::STACK_BYTES;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// How long Ctrl-C may go unnoticed.
const SIGNAL_POLL: Duration = Duration::from_millis(20);

/// Runs `work` on a thread with room for a search's stack. A signal handler that raises makes its flag true.
pub fn run<T: Send>(py: Python, work: impl FnOnce(&AtomicBool) -> T + Send) -> PyResult<T> {
    let stop = AtomicBool::new(false);
    py.detach(|| {
        let (sender, finished) = mpsc::channel();
        thread::scope(|scope| {
            let stop = &stop;
            let worker = thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, move || drop(sender.send(work(stop))))?;
            let result = loop {
                match finished.recv_timeout(SIGNAL_POLL) {
                    Ok(output) => break Ok(output),
                    Err(RecvTimeoutError::Disconnected) => break Err(PyRuntimeError::new_err("the search failed")),
                    Err(RecvTimeoutError::Timeout) => {
                        // There is nothing to attach to once the interpreter is closing down under a daemon thread.
                        if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
                            break Err(raised);
                        }
                    }
                }
            };
            stop.store(true, Relaxed);
            // Joined here, so that the scope does not pass a panic on.
            let _ = worker.join();
            result
        })
    })
}
