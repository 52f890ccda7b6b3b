//! Windows: a job object holds the child and all that it starts.

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};
use std::process::{ChildStderr, ExitStatus};

pub use super::threaded::Pipes;

/// Whether a locked file cannot be read by others.
pub const LOCKS_BAR_READERS: bool = true;

/// Windows has no hang-up signal.
pub fn keeping_hangup_ignored<T>(install: impl FnOnce() -> T) -> T {
    install()
}

/// Windows has no limit on the size of a process's files.
pub fn survive_file_size_limit() {}

/// Puts the child in a job, which can be killed as a whole.
pub fn own_group(command: &mut CommandWrap) {
    command.wrap(JobObject);
}

/// Nothing ties a child to this program's life here.
pub struct Lifeline;

impl Lifeline {
    pub fn spawn(command: &mut CommandWrap) -> std::io::Result<(Box<dyn ChildWrapper>, Self)> {
        Ok((command.spawn()?, Self))
    }
}

/// No process can leave a job, so there are no strays.
pub struct Strays;

impl Strays {
    pub fn sharing(_stderr: &ChildStderr) -> Self {
        Self
    }

    pub fn kill(&self) {}
}

/// A pipe cannot be looked into without taking from it.
pub fn has_unread_input(_patience: std::time::Duration) -> bool {
    false
}

/// Never returns: a closed output shows only at the next write.
pub fn wait_until_stdout_closes() {
    loop {
        std::thread::park();
    }
}

/// Whether the process was ended from outside, as Ctrl-C ends every process of a console.
pub fn was_told_to_end(status: ExitStatus) -> bool {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    status.code() == Some(STATUS_CONTROL_C_EXIT.cast_signed())
}
