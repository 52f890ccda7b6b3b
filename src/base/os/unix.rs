//! Unix: process groups, and pipes polled on the calling thread, so that a reply wakes one thread only.

use super::{Arrival, CHUNK_BYTES};
use nix::errno::Errno;
use nix::fcntl::{FcntlArg, FdFlag, OFlag, fcntl};
use nix::libc;
use nix::poll::{PollFd, PollFlags, PollTimeout};
use nix::sys::signal::{self, SigHandler, Signal};
use nix::unistd::Pid;
use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{ChildStderr, ChildStdin, ChildStdout, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

/// Whether a locked file cannot be read by others.
pub const LOCKS_BAR_READERS: bool = false;

/// How late a timed wait may end on an idle machine.
pub const TIMER_TICK: Duration = Duration::ZERO;

/// The program's name and arguments.
pub fn arguments() -> Vec<OsString> {
    std::env::args_os().collect()
}

/// Does all the work of a program.
pub fn run_main<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    work()
}

/// Whether the terminal now takes the codes for colours.
pub fn enable_colours() -> bool {
    true
}

/// From now on Ctrl-C only raises the flag. Other signals still end the program.
pub fn raise_on_ctrl_c(flag: Arc<AtomicBool>) -> io::Result<()> {
    signal_hook::flag::register(signal_hook::consts::SIGINT, flag).map(drop)
}

/// Installs signal handlers, but leaves a hang-up ignored if it was, as under `nohup`.
pub fn keeping_hangup_ignored<T>(install: impl FnOnce() -> T) -> T {
    // nix can read a signal's action only by replacing it.
    // SAFETY: all zeroes are a valid `sigaction`, and with no new action the call only fills in the old one.
    let was_ignored = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    };
    let installed = install();
    if was_ignored {
        ignore(Signal::SIGHUP);
    }
    installed
}

/// Makes a write beyond `ulimit -f` fail like one to a full disk, where it would kill the program.
pub fn survive_file_size_limit() {
    ignore(Signal::SIGXFSZ);
}

fn ignore(ignored: Signal) {
    // SAFETY: ignoring a signal installs no code.
    let _ = unsafe { signal::signal(ignored, SigHandler::SigIgn) };
}

/// Makes the child lead a group, which can be killed as a whole and does not get the terminal's Ctrl-C.
pub fn own_group(command: &mut CommandWrap) {
    command.wrap(ProcessGroup::leader());
}

/// Has Linux kill a child's whole group when this program ends, even by `kill -9`. Other systems cannot.
///
/// The group inherits the reading end of a pipe whose writing end only we hold, and is sent SIGKILL when that closes.
/// `PR_SET_PDEATHSIG` would miss what a wrapper script starts, and would fire when the spawning thread ends.
pub struct Lifeline {
    _writer: Option<io::PipeWriter>,
}

impl Lifeline {
    /// `command` must lead its [own group](own_group).
    pub fn spawn(command: &mut CommandWrap) -> io::Result<(Box<dyn ChildWrapper>, Self)> {
        const F_SETSIG: libc::c_int = 10;
        if !cfg!(target_os = "linux") {
            return Ok((command.spawn()?, Self { _writer: None }));
        }
        let (reader, writer) = io::pipe()?;
        fcntl(&reader, FcntlArg::F_SETFD(FdFlag::empty()))?;
        let child = command.spawn()?;
        let group = -child.id().cast_signed();
        for (request, value) in [(libc::F_SETOWN, group), (F_SETSIG, libc::SIGKILL), (libc::F_SETFL, libc::O_ASYNC)] {
            // SAFETY: each request takes a plain integer, and touches no memory.
            if unsafe { libc::fcntl(reader.as_raw_fd(), request, value) } < 0 {
                break;
            }
        }
        Ok((child, Self { _writer: Some(writer) }))
    }
}

/// Finds the processes that left a child's group, as `timeout` and `setsid` do, by the stderr that they share with it.
/// That needs Linux's `/proc`; elsewhere it finds no one.
pub struct Strays(Option<PathBuf>);

impl Strays {
    pub fn sharing(stderr: &ChildStderr) -> Self {
        let pipe = fs::read_link(format!("/proc/self/fd/{}", stderr.as_raw_fd())).ok();
        Self(pipe.filter(|name| name.to_string_lossy().starts_with("pipe:[")))
    }

    /// Call it only while the pipe is open, as its number could then be given to another.
    pub fn kill(&self) {
        let Some(pipe) = &self.0 else { return };
        for process in fs::read_dir("/proc").into_iter().flatten().flatten() {
            let id = process.file_name().to_str().and_then(|name| name.parse::<i32>().ok());
            if let Some(id @ 2..) = id
                && id.cast_unsigned() != std::process::id()
                && fs::read_link(process.path().join("fd/2")).is_ok_and(|stderr| stderr == *pipe)
            {
                let _ = signal::kill(Pid::from_raw(id), Signal::SIGKILL);
            }
        }
    }
}

/// Whether the process was ended from outside, as a scheduler ends every process of a job.
pub fn was_told_to_end(status: ExitStatus) -> bool {
    // A wrapping shell reports its child's signal as 128 more.
    let signal = status.signal().or(status.code().map(|code| code - 128));
    let signal = signal.and_then(|number| Signal::try_from(number).ok());
    matches!(signal, Some(Signal::SIGHUP | Signal::SIGINT | Signal::SIGTERM | Signal::SIGKILL))
}

/// Returns when no one reads this program's standard output any more. If that is a file, it never does.
pub fn wait_until_stdout_closes() {
    let stdout = io::stdout();
    let mut watched = [PollFd::new(stdout.as_fd(), PollFlags::empty())];
    while poll(&mut watched, Duration::MAX).is_ok() && watched[0].any() == Some(false) {}
    // Some systems cannot poll a terminal or a device, which says nothing about its reader.
    if !watched[0].revents().is_some_and(|events| events.intersects(PollFlags::POLLERR | PollFlags::POLLHUP)) {
        loop {
            std::thread::park();
        }
    }
}

/// Whether bytes wait in the pipe or file on standard input, or come within `patience`. None is taken.
pub fn has_unread_input(patience: Duration) -> bool {
    let stdin = io::stdin();
    let mut count = 0;
    !stdin.is_terminal()
        && poll(&mut [PollFd::new(stdin.as_fd(), PollFlags::POLLIN)], patience).is_ok()
        // SAFETY: the call writes one integer, to `count`.
        && unsafe { unread::count(stdin.as_raw_fd(), &mut count) }.is_ok()
        && count > 0
}

mod unread {
    nix::ioctl_read_bad!(count, nix::libc::FIONREAD, nix::libc::c_int);
}

/// A child's input and output. No call waits longer than it is told to.
pub struct Pipes {
    input: Option<ChildStdin>,
    output: ChildStdout,
    chunk: Vec<u8>,
}

impl Pipes {
    pub fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
        fcntl(&input, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        fcntl(&output, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        Ok(Self { input: Some(input), output, chunk: vec![0; CHUNK_BYTES] })
    }

    /// Moves as much of `outbox` to the child as it takes now.
    pub fn send(&mut self, outbox: &mut Vec<u8>) -> io::Result<()> {
        let Some(input) = self.input.as_mut().filter(|_| !outbox.is_empty()) else {
            outbox.clear();
            return Ok(());
        };
        match input.write(outbox) {
            Ok(count) => drop(outbox.drain(..count)),
            Err(error) if is_transient(&error) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                outbox.clear();
                self.close_input();
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Appends what the child writes within `patience` to `inbox`. Returns early when it has room for more of `outbox`.
    pub fn receive(&mut self, outbox: &mut Vec<u8>, inbox: &mut Vec<u8>, patience: Duration) -> io::Result<Arrival> {
        if !patience.is_zero() {
            self.poll(!outbox.is_empty(), patience)?;
        }
        self.send(outbox)?;
        match self.output.read(&mut self.chunk) {
            Ok(0) => Ok(Arrival::Closed),
            Ok(count) => {
                inbox.extend_from_slice(&self.chunk[..count]);
                Ok(Arrival::Bytes)
            }
            Err(error) if is_transient(&error) => Ok(Arrival::Nothing),
            Err(error) => Err(error),
        }
    }

    pub fn is_input_closed(&self) -> bool {
        self.input.is_none()
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    fn poll(&self, has_more_to_send: bool, patience: Duration) -> io::Result<()> {
        let output = PollFd::new(self.output.as_fd(), PollFlags::POLLIN);
        match self.input.as_ref().filter(|_| has_more_to_send) {
            Some(input) => poll(&mut [output, PollFd::new(input.as_fd(), PollFlags::POLLOUT)], patience),
            None => poll(&mut [output], patience),
        }
    }
}

/// Waits for an event, a signal or the end of the time.
fn poll(watched: &mut [PollFd], patience: Duration) -> io::Result<()> {
    let timeout = PollTimeout::try_from(patience.as_micros().div_ceil(1000)).unwrap_or(PollTimeout::MAX);
    match nix::poll::poll(watched, timeout) {
        Ok(_) | Err(Errno::EINTR | Errno::EAGAIN) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
