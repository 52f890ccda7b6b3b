//! The thread that reads commands.

use super::Engine;
use super::backlog::{Job, Task};
use crate::base::text::{LineError, LineReader, RawLine};
use crate::talk::parting::Wait;
use crate::talk::ugi::{Command, CommandError, Reply, same_name};
use crossbeam_channel::Sender;
use std::io::{self, Read};
use std::path::Path;

/// Reads up to `quit` or the end of the input, and then sends `quit` as the last job.
pub fn read(engine: &Engine, input: impl Read, jobs: &Sender<Job>) -> io::Result<()> {
    let mut lines = LineReader::new(input);
    while let (wait, Some(line)) = (Wait::begin(&lines), lines.next_raw()) {
        match line.and_then(|raw| command_text(&raw)).transpose().and_then(task_of) {
            None => {}
            Some(Task::Do(Command::Quit)) => {
                if wait.was_long() {
                    engine.backlog.stop_all();
                }
                break;
            }
            Some(Task::Do(Command::Stop)) => engine.backlog.stop_all(),
            Some(Task::Do(Command::PonderHit)) => engine.backlog.hit_ponders(),
            Some(task) => dispatch(engine, Job::new(task), jobs)?,
        }
        // Commands that came together are answered together.
        if !lines.has_buffered_line() {
            engine.output.flush()?;
        }
    }
    engine.output.flush()?;
    engine.backlog.stop_endless();
    send(jobs, Job::new(Task::Do(Command::Quit)));
    Ok(())
}

/// The line without its comment. In the value of `EvalFile` a `#` is part of the file's name, unless a space follows it
/// and no file has that name.
fn command_text(raw: &RawLine) -> Result<Option<String>, LineError> {
    if let Some(whole) = raw.bytes.contains(&b'#').then(|| str::from_utf8(&raw.bytes).ok()).flatten()
        && let Ok(Command::SetOption { name, value }) = Command::parse(whole.trim())
        && same_name(&name, "EvalFile")
        && (!value.contains(" # ") || Path::new(&value).exists())
    {
        return Ok(Some(whole.trim().into()));
    }
    Ok(raw.meaning()?.map(|line| line.text))
}

fn task_of(line: Result<String, LineError>) -> Option<Task> {
    match line.map(|text| Command::parse(&text)) {
        Ok(Ok(command)) => Some(Task::Do(command)),
        Ok(Err(CommandError::Malformed(cause))) => Some(Task::Refuse { cause, is_position: false }),
        Ok(Err(unknown @ CommandError::Unknown { .. })) => {
            log::warn!("{unknown}");
            None
        }
        Err(error) => {
            let is_position =
                error.start().to_ascii_lowercase().trim_start_matches(['"', '\'']).starts_with("position");
            Some(Task::Refuse { cause: error.to_string(), is_position })
        }
    }
}

fn dispatch(engine: &Engine, mut job: Job, jobs: &Sender<Job>) -> io::Result<()> {
    if job.stop.is_none() && engine.backlog.is_idle() {
        return match job.task {
            Task::Do(Command::IsReady) => engine.session.lock().answer_ready(&engine.output),
            _ => engine.perform(&job),
        };
    }
    if !engine.backlog.admit(&mut job) {
        return engine.output.line(Reply::ReadyOk);
    }
    send(jobs, job);
    if engine.backlog.is_full() {
        engine.output.flush()?;
        engine.backlog.wait_for_room();
    }
    Ok(())
}

fn send(jobs: &Sender<Job>, job: Job) {
    // This fails only if the search thread did, and that ends the engine.
    let _ = jobs.send(job);
}
