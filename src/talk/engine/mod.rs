//! The UGI engine.
//!
//! One thread reads the input, and itself does each command that is quick and has nothing to wait for: most replies
//! cost one read and one write. Searches, and whatever arrives behind them, go in order to a second thread.

mod backlog;
mod count;
mod current;
pub mod go;
mod input;
mod options;
mod output;
mod session;

pub use count::write_count;
pub use options::Options;

use crate::talk::ugi::Command;
use anyhow::{Context, anyhow};
use backlog::{Backlog, Job, Task};
use crossbeam_channel::{Receiver, Sender};
use output::Output;
use parking_lot::Mutex;
use session::Session;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;

pub struct Engine {
    session: Mutex<Session>,
    backlog: Backlog,
    output: Output,
}

impl Engine {
    pub fn new(options: Options) -> anyhow::Result<Self> {
        Ok(Self { session: Mutex::new(Session::new(options)?), backlog: Backlog::default(), output: Output::new() })
    }

    /// Speaks UGI on standard input and output until they end, or until `wait_until_unheard` returns.
    ///
    /// Threads may be left running, so the process should end next.
    pub fn run(self, wait_until_unheard: fn()) -> anyhow::Result<()> {
        let (job_sender, jobs) = crossbeam_channel::unbounded();
        let (end_sender, ends) = crossbeam_channel::unbounded();
        let reader = Arc::new(self);
        let worker = Arc::clone(&reader);
        // The search thread has the last word, unless the input thread fails.
        let sender = job_sender.clone();
        spawn("input", &end_sender, move || input::read(&reader, io::stdin(), &sender).err().map(Err))?;
        spawn("search", &end_sender, move || Some(worker.work(&jobs)))?;
        spawn("watch", &end_sender, move || {
            wait_until_unheard();
            Some(Ok(()))
        })?;
        ends.recv()?
    }

    fn work(&self, jobs: &Receiver<Job>) -> io::Result<()> {
        for job in jobs.iter().take_while(|job| !matches!(job.task, Task::Do(Command::Quit))) {
            self.perform(&job)?;
            // Before the reply is sent, so that whatever answers it finds the engine idle.
            self.backlog.finish(&job);
            self.output.flush()?;
        }
        self.output.flush()
    }

    fn perform(&self, job: &Job) -> io::Result<()> {
        self.session.lock().perform(job, &self.backlog, &self.output)
    }
}

/// Starts a thread that ends the engine by returning `Some`, or by panicking.
fn spawn(
    name: &'static str,
    ends: &Sender<anyhow::Result<()>>,
    task: impl FnOnce() -> Option<io::Result<()>> + Send + 'static,
) -> anyhow::Result<()> {
    let ends = ends.clone();
    let report = move || {
        let end = match catch_unwind(AssertUnwindSafe(task)) {
            Ok(end) => end.map(|end| end.map_err(Into::into)),
            Err(_) => Some(Err(anyhow!("the engine's {name} thread failed"))),
        };
        // Only the first end is awaited.
        let _ = end.map(|end| ends.send(end));
    };
    let builder = thread::Builder::new().name(name.into()).stack_size(crate::think::search::STACK_BYTES);
    builder.spawn(report).map(drop).context("cannot start a thread")
}
