//! The life of an engine's process: it is started in a group of its own, and the whole group is killed in the end.

use super::{Error, Launch};
use crate::os::{self, Pipes, Strays};
use crossbeam_channel::{Receiver, RecvTimeoutError};
use process_wrap::std::{ChildWrapper, CommandWrap};
use std::io::{self, ErrorKind, Read};
use std::process::{ChildStderr, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

const TAIL_BYTES: usize = 2048;
const TAIL_LINES: usize = 10;

/// How long the end of a killed group's stderr is awaited. Only a process that left the group keeps it open.
const STDERR_GRACE: Duration = Duration::from_millis(250);

/// `None` once it was killed, as its number may then be given to another process.
type Group = Mutex<Option<Box<dyn ChildWrapper>>>;

/// Every group that may be alive; `None` after [`kill_all`].
static GROUPS: Mutex<Option<Vec<Weak<Group>>>> = Mutex::new(Some(Vec::new()));

/// Kills every engine of this program and lets no more start. For a signal handler's thread, since exiting runs no `Drop`.
pub fn kill_all() {
    let groups = lock(&GROUPS).take();
    groups.iter().flatten().filter_map(Weak::upgrade).for_each(|group| kill(&group));
}

fn kill(group: &Group) {
    let mut group = lock(group);
    if let Some(mut child) = group.take() {
        // Either fails only when there is nothing left to kill. The leader may have left its group.
        let _ = (child.start_kill(), child.inner_mut().start_kill());
        let _ = child.inner_mut().wait();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Process {
    group: Arc<Group>,
    id: u32,
    status: Option<ExitStatus>,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    /// Disconnects at the end of stderr.
    stderr_open: Option<(Receiver<()>, Strays)>,
}

impl Process {
    pub fn spawn(launch: &Launch) -> Result<(Self, Pipes), Error> {
        Self::try_spawn(launch).map_err(|cause| Error::Start { program: format!("{:?}", launch.program()), cause })
    }

    fn try_spawn(launch: &Launch) -> io::Result<(Self, Pipes)> {
        let mut command = launch.command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        os::own_group(&mut command);

        // Held from before the spawn, so that `kill_all` misses no one.
        let mut registry = lock(&GROUPS);
        let groups = registry.as_mut().ok_or_else(|| io::Error::other("the program is ending"))?;
        let mut child = command.spawn()?;
        let (id, streams) = (child.id(), (child.stdin().take(), child.stdout().take(), child.stderr().take()));
        let group = Arc::new(Mutex::new(Some(child)));
        groups.retain(|group| group.strong_count() > 0);
        groups.push(Arc::downgrade(&group));
        drop(registry);

        let mut process = Self { group, id, status: None, stderr_tail: Arc::default(), stderr_open: None };
        let (Some(input), Some(output), Some(stderr)) = streams else { unreachable!("all three streams are piped") };
        let (open, watcher) = crossbeam_channel::bounded::<()>(0);
        let (tail, strays) = (Arc::clone(&process.stderr_tail), Strays::sharing(&stderr));
        thread::Builder::new().name("engine stderr".into()).stack_size(128 << 10).spawn(move || {
            drain(stderr, &tail);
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
            self.status = lock(&self.group).as_mut()?.inner_mut().try_wait().ok()?;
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
        let text = String::from_utf8_lossy(&lock(&self.stderr_tail)).into_owned();
        let lines = text.split(['\n', '\r']).map(str::trim_end).filter(|line| !line.is_empty());
        let lines: Vec<String> = lines.map(|line| line.replace(char::is_control, " ")).collect();
        lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Runs on a thread of its own, so that an engine never waits on stderr, even when no one awaits a reply.
fn drain(mut stderr: ChildStderr, tail: &Mutex<Vec<u8>>) {
    let mut chunk = vec![0; 32 << 10];
    loop {
        match stderr.read(&mut chunk) {
            Ok(count @ 1..) => {
                let mut tail = lock(tail);
                tail.extend_from_slice(&chunk[count.saturating_sub(TAIL_BYTES)..count]);
                let excess = tail.len().saturating_sub(TAIL_BYTES);
                tail.drain(..excess);
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}
