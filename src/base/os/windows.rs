//! Windows: job objects hold a child and all that it starts, and pipes are watched by asking again and again.

use process_wrap::std::{ChildWrapper, CommandWrap, CommandWrapper, JobObject};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek};
use std::os::windows::io::{AsHandle, AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, ChildStderr, Command, ExitStatus};
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};
use windows_sys::Wdk::Storage::FileSystem as nt;
use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode};
use windows_sys::Win32::System::IO::IO_STATUS_BLOCK;
use windows_sys::Win32::System::JobObjects as jobs;
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, CREATE_SUSPENDED};

pub use super::threaded::Pipes;

/// Whether a locked file cannot be read by others.
pub const LOCKS_BAR_READERS: bool = true;

/// How late a timed wait may end on an idle machine.
pub const TIMER_TICK: Duration = Duration::from_millis(16);

/// What Linux gives a main thread. Windows gives it an eighth of that.
const MAIN_STACK_BYTES: usize = 8 << 20;

const LOOK_INTERVAL: Duration = Duration::from_millis(20);

/// The program's name and arguments, with `*.pgn` expanded, which the shells leave to the program.
pub fn arguments() -> Vec<OsString> {
    wild::args_os().collect()
}

/// Does all the work of a program.
pub fn run_main<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    // Engines inherit this. One that crashes or lacks a DLL must end, and not wait behind a dialog.
    // SAFETY: the call takes a plain integer.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
    thread::scope(|scope| {
        let main = thread::Builder::new().name("main".into()).stack_size(MAIN_STACK_BYTES).spawn_scoped(scope, work);
        main.expect("a first thread can be started").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Whether the terminal now takes the codes for colours. The old console prints them unless it is asked.
pub fn enable_colours() -> bool {
    anstyle_query::windows::enable_ansi_colors() == Some(true)
}

/// From now on Ctrl-C only raises the flag.
pub fn raise_on_ctrl_c(flag: Arc<AtomicBool>) -> io::Result<()> {
    ctrlc::set_handler(move || flag.store(true, Ordering::SeqCst)).map_err(io::Error::other)
}

/// Windows has no hang-up signal.
pub fn keeping_hangup_ignored<T>(install: impl FnOnce() -> T) -> T {
    install()
}

/// Windows has no limit on the size of a process's files.
pub fn survive_file_size_limit() {}

/// Puts the child in a job, which can be killed as a whole, and on a hidden console, which does not get our Ctrl-C.
pub fn own_group(command: &mut CommandWrap) {
    command.wrap(JobObject).wrap(HiddenConsole);
}

/// The crate's own `CreationFlags` would be overwritten by its job, which resumes the child once it holds it.
#[derive(Debug)]
struct HiddenConsole;

impl CommandWrapper for HiddenConsole {
    fn pre_spawn(&mut self, command: &mut Command, _: &CommandWrap) -> io::Result<()> {
        command.creation_flags(CREATE_NO_WINDOW | CREATE_SUSPENDED);
        Ok(())
    }
}

/// Has the system kill a child and all that it starts when this program ends, even by `taskkill /f`.
///
/// It is a further job, whose only handle we hold. The one of [`own_group`] cannot be told to end with its handle.
#[derive(Clone, Debug)]
pub struct Lifeline(Arc<OwnedHandle>);

impl Lifeline {
    /// `command` must have its [own group](own_group), which keeps it suspended until it is in the job.
    pub fn spawn(command: &mut CommandWrap) -> io::Result<(Box<dyn ChildWrapper>, Self)> {
        // SAFETY: the call returns null or a new handle, which no one else owns.
        let job = unsafe { HandleOrNull::from_raw_handle(jobs::CreateJobObjectW(null(), null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, size) = (jobs::JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the call reads `size` bytes, of the type that `class` names.
        if unsafe { jobs::SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size) } == 0 {
            return Err(io::Error::last_os_error());
        }
        let lifeline = Self(job.into());
        Ok((command.wrap(lifeline.clone()).spawn()?, lifeline))
    }
}

impl CommandWrapper for Lifeline {
    fn post_spawn(&mut self, _: &mut Command, child: &mut Child, _: &CommandWrap) -> io::Result<()> {
        // If this fails, the child is still killed in every other case. An error would leave it suspended.
        // SAFETY: both handles are open.
        unsafe { jobs::AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle()) };
        Ok(())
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

/// Whether the process was ended from outside, as by the closing of its console.
pub fn was_told_to_end(status: ExitStatus) -> bool {
    status.code() == Some(STATUS_CONTROL_C_EXIT)
}

/// Returns when no one reads this program's standard output any more. If that is no pipe, it never does.
pub fn wait_until_stdout_closes() {
    while let Some(state) = state_of_stdout() {
        if state != nt::FILE_PIPE_CONNECTED_STATE {
            return;
        }
        thread::sleep(5 * LOOK_INTERVAL);
    }
    loop {
        thread::park();
    }
}

/// An empty write would tell too, but many readers take one for the end.
fn state_of_stdout() -> Option<u32> {
    let (mut status, mut pipe) = (IO_STATUS_BLOCK::default(), nt::FILE_PIPE_LOCAL_INFORMATION::default());
    let (stdout, class, size) = (io::stdout().as_raw_handle(), nt::FilePipeLocalInformation, size_of_val(&pipe) as u32);
    // SAFETY: the call writes `status`, and `size` bytes of the type that `class` names. It is never left pending.
    let outcome = unsafe { nt::NtQueryInformationFile(stdout, &mut status, (&raw mut pipe).cast(), size, class) };
    (outcome == 0).then_some(pipe.NamedPipeState)
}

/// Whether bytes wait in the pipe or file on standard input, or come within `patience`. None is taken.
pub fn has_unread_input(patience: Duration) -> bool {
    let Ok(mut stdin) = io::stdin().as_handle().try_clone_to_owned().map(File::from) else { return false };
    let (start, mut count) = (Instant::now(), 0);
    // SAFETY: the call writes one integer, to `count`.
    while unsafe { PeekNamedPipe(stdin.as_raw_handle(), null_mut(), 0, null_mut(), &mut count, null_mut()) } != 0 {
        if count > 0 || start.elapsed() >= patience {
            return count > 0;
        }
        thread::sleep(LOOK_INTERVAL);
    }
    stdin.metadata().is_ok_and(|file| file.is_file() && stdin.stream_position().is_ok_and(|read| read < file.len()))
}
