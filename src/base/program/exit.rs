//! How a program ends.

use crate::base::text::printable_lines;
use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Status {
    Done = 0,
    /// The work failed, or some input lines were bad. Any error but a [`UsageError`] gives this.
    Failed = 1,
    /// Wrong usage or unusable input, before any work.
    Usage = 2,
    Interrupted = 130,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Marks an error as [`Status::Usage`]. Context may be added around it.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct UsageError(anyhow::Error);

/// A [`UsageError`] with this message.
pub fn usage(message: impl Display) -> anyhow::Error {
    UsageError(anyhow::anyhow!("{message}")).into()
}

pub trait OrUsage<T> {
    /// Turns the error into a [`UsageError`].
    fn or_usage(self) -> anyhow::Result<T>;
}

impl<T, E: Into<anyhow::Error>> OrUsage<T> for Result<T, E> {
    fn or_usage(self) -> anyhow::Result<T> {
        self.map_err(|error| UsageError(error.into()).into())
    }
}

static CAUGHT: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C, SIGTERM and SIGHUP raise the returned flag and do not end the program.
pub fn catch_interrupt() -> &'static AtomicBool {
    CAUGHT.store(true, Ordering::SeqCst);
    match crate::base::os::keeping_hangup_ignored(|| ctrlc::set_handler(on_interrupt)) {
        Ok(()) | Err(ctrlc::Error::MultipleHandlers) => {}
        Err(error) => log::warn!("an interrupt will end the program abruptly: {error}"),
    }
    &INTERRUPTED
}

/// Until [`catch_interrupt`] is called, an interrupt ends the program with [`Status::Interrupted`].
pub fn exit_on_interrupt() {
    // This declines if a signal is ignored, as under `nohup`. The others then end the program in the plain way.
    let _ = ctrlc::try_set_handler(on_interrupt);
}

fn on_interrupt() {
    INTERRUPTED.store(true, Ordering::SeqCst);
    if !CAUGHT.load(Ordering::SeqCst) {
        std::process::exit(Status::Interrupted as i32);
    }
}

pub(super) fn report(error: &anyhow::Error) -> Status {
    // With context around it, the pipe was some other than standard output, such as an engine's.
    if error.chain().next().is_some_and(is_closed_pipe) {
        return Status::Done;
    }
    let message = printable_lines(&format!("{error:#}"));
    // If stderr is closed too, only the status can tell.
    let _ = super::without_progress(|| writeln!(io::stderr(), "error: {message}"));
    if error.is::<UsageError>() { Status::Usage } else { Status::Failed }
}

fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    let kind = (error.downcast_ref().map(io::Error::kind))
        .or_else(|| error.downcast_ref().and_then(serde_json::Error::io_error_kind));
    kind == Some(io::ErrorKind::BrokenPipe)
}
