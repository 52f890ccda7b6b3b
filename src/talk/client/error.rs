//! The ways in which an engine can fail its client.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

/// Why an engine gave no answer. After any error but [`Error::Usage`], drop the engine and start another.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The program could not be started.
    #[error("cannot start {program}: {cause}")]
    #[non_exhaustive]
    Start {
        /// The path of the program.
        program: String,
        /// What the operating system said.
        cause: io::Error,
    },
    /// The engine ended, or closed its output.
    #[error("the engine {} before it sent {awaited}{}", how_it_ended(*.status), last_words(.stdout, .stderr))]
    #[non_exhaustive]
    Exited {
        /// The reply that never came.
        awaited: &'static str,
        /// How the process ended; `None` if it only closed its output.
        status: Option<ExitStatus>,
        /// The last lines that it wrote to stdout, without control characters.
        stdout: String,
        /// The same for stderr.
        stderr: String,
    },
    /// The reply did not come in time.
    #[error("the engine sent no {awaited} within {} s", .waited.as_millis() as f64 / 1000.0)]
    #[non_exhaustive]
    Timeout {
        /// The reply that never came.
        awaited: &'static str,
        /// The time that was allowed.
        waited: Duration,
    },
    /// The engine wrote a line of over 1 MiB.
    #[error("the engine wrote a line of over 1 MiB")]
    LineTooLong,
    /// The request was wrong, and nothing was sent.
    #[error("{0}")]
    Usage(String),
    /// The pipes to the engine failed, through no fault of its own.
    #[error("cannot talk to the engine: {0}")]
    Io(io::Error),
}

fn how_it_ended(status: Option<ExitStatus>) -> String {
    status.map_or("closed its output".into(), |status| format!("exited ({status})"))
}

/// An engine's last lines, as the end of a message. It is empty if there are none.
pub(super) fn last_words(stdout: &str, stderr: &str) -> String {
    let used = [("stdout", stdout), ("stderr", stderr)].into_iter().filter(|(_, lines)| !lines.is_empty());
    used.fold(String::new(), |text, (stream, lines)| format!("{text}\nits {stream} ended with:\n{lines}"))
}
