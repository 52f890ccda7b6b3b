//! The life of an engine's process: it is started in a group of its own, and the whole group is killed in the end.

use super::{Direction, Error, Launch, Tap};
use crate::base::os::{self, Lifeline, Pipes, Strays};
use crossbeam_channel::{Receiver, RecvTimeoutError};
use parking_lot::Mutex;
use process_wrap::std::{ChildWrapper, CommandWrap};
use std::io::{self, BufRead, BufReader, Read};
use std::process::{ChildStderr, ExitStatus, Stdio};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

const TAIL_BYTES: usize = 2048;
const TAIL_LINES: usize = 10;
const MAX_LOGGED_LINE_BYTES: usize = 4096;

/// How long the end of a killed group's stderr is awaited. Only a process that left the group keeps it open.
const STDERR_GRACE: Duration = Duration::from_millis(250);

/// `None` once it was killed, as its number may then be given to another process.
type Group = Mutex<Option<Box<dyn ChildWrapper>>>;

/// Every group that may be alive; `None` after [`kill_all`].
static GROUPS: Mutex<Option<Vec<Weak<Group>>>> = Mutex::new(Some(Vec::new()));

/// Kills every engine of this program and lets no more start. For a signal handler's thread, since exiting runs no `Drop`.
pub fn kill_all() {
    let groups = GROUPS.lock().take();
    groups.iter().flatten().filter_map(Weak::upgrade).for_each(|group| kill(&group));
}

/// Ends this program and its engines as soon as no one reads its output, whatever it is doing then.
pub fn exit_when_unheard() -> io::Result<()> {
    let watch = || {
        os::wait_until_stdout_closes();
        kill_all();
        std::process::exit(0);
    };
    thread::Builder::new().spawn(watch).map(drop)
}

fn kill(group: &Group) {
    let mut group = group.lock();
    if let Some(mut child) = group.take() {
        // Either fails only when there is nothing left to kill. The leader may have left its group.
        let _ = (child.start_kill(), child.inner_mut().start_kill());
        let _ = child.inner_mut().wait();
    }
}

pub struct Process {
    group: Arc<Group>,
    id: u32,
    _lifeline: Lifeline,
    status: Option<ExitStatus>,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    /// Disconnects at the end of stderr.
    stderr_open: Option<(Receiver<()>, Strays)>,
}

impl Process {
    pub fn spawn(launch: &Launch, tap: Option<Tap>) -> Result<(Self, Pipes), Error> {
        Self::try_spawn(launch, tap).map_err(|cause| Error::Start { program: format!("{:?}", launch.program()), cause })
    }

    fn try_spawn(launch: &Launch, tap: Option<Tap>) -> io::Result<(Self, Pipes)> {
        let mut command = launch.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        os::own_group(&mut command);

        // Held from before the spawn, so that `kill_all` misses no one.
        let mut registry = GROUPS.lock();
        let groups = registry.as_mut().ok_or_else(|| io::Error::other("the program is ending"))?;
        let (mut child, _lifeline) = Lifeline::spawn(&mut command).map_err(|error| launch.explain(error))?;
        let (id, streams) = (child.id(), (child.stdin().take(), child.stdout().take(), child.stderr().take()));
        let group = Arc::new(Mutex::new(Some(child)));
        groups.retain(|group| group.strong_count() > 0);
        groups.push(Arc::downgrade(&group));
        drop(registry);

        let mut process = Self { group, id, _lifeline, status: None, stderr_tail: Arc::default(), stderr_open: None };
        let (Some(input), Some(output), Some(stderr)) = streams else { unreachable!("all three streams are piped") };
        let (open, watcher) = crossbeam_channel::bounded::<()>(0);
        let (tail, strays) = (Arc::clone(&process.stderr_tail), Strays::sharing(&stderr));
        thread::Builder::new().name("engine stderr".into()).stack_size(128 << 10).spawn(move || {
            drain(stderr, &tail, tap);
            drop(open);
        })?;
        process.stderr_open = Some((watcher, strays));
        Ok((process, Pipes::new(input, output)?))
    }

    pub fn id(&self) -> u32 {
        self.id
    }

    /// How the process ended, if it did so by itself within `patience`. What it had started is then killed.
    pub fn wait(&mut self, patience: Duration) -> Option<ExitStatus> {
        let (start, mut pause) = (Instant::now(), Duration::from_micros(50));
        while self.status.is_none() {
            self.status = self.group.lock().as_mut()?.inner_mut().try_wait().ok()?;
            if self.status.is_some() {
                self.kill();
            } else if start.elapsed() >= patience {
                break;
            } else {
                thread::sleep(pause);
                pause = (pause * 2).min(Duration::from_millis(5));
            }
        }
        self.status
    }

    pub fn kill(&mut self) {
        kill(&self.group);
        if let Some((open, strays)) = self.stderr_open.take()
            && open.recv_timeout(STDERR_GRACE) == Err(RecvTimeoutError::Timeout)
        {
            strays.kill();
            let _ = open.recv_timeout(STDERR_GRACE);
        }
    }

    /// The last lines on stderr, safe to show on a terminal.
    pub fn stderr_tail(&self) -> String {
        last_lines(&self.stderr_tail.lock())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The last lines of some output that are not blank, safe to show on a terminal.
pub fn last_lines(output: &[u8]) -> String {
    let text = String::from_utf8_lossy(output);
    let lines = text.split(['\n', '\r']).map(str::trim_end).filter(|line| !line.is_empty());
    let lines: Vec<String> = lines.map(|line| line.replace(char::is_control, " ")).collect();
    lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n")
}

/// Runs on a thread of its own, so that an engine never waits on stderr, even when no one awaits a reply.
fn drain(stderr: ChildStderr, tail: &Mutex<Vec<u8>>, tap: Option<Tap>) {
    let mut stderr = BufReader::with_capacity(32 << 10, KeepingTail { stderr, tail });
    let Some(tap) = tap else { return drop(io::copy(&mut stderr, &mut io::sink())) };
    let mut line = Vec::new();
    while let Ok(1..) = stderr.by_ref().take(MAX_LOGGED_LINE_BYTES as u64).read_until(b'\n', &mut line) {
        tap(Direction::Stderr, String::from_utf8_lossy(&line).trim_end());
        line.clear();
    }
}

struct KeepingTail<'a> {
    stderr: ChildStderr,
    tail: &'a Mutex<Vec<u8>>,
}

impl Read for KeepingTail<'_> {
    fn read(&mut self, chunk: &mut [u8]) -> io::Result<usize> {
        let count = self.stderr.read(chunk)?;
        let mut tail = self.tail.lock();
        tail.extend_from_slice(&chunk[count.saturating_sub(TAIL_BYTES)..count]);
        let excess = tail.len().saturating_sub(TAIL_BYTES);
        tail.drain(..excess);
        Ok(count)
    }
}
