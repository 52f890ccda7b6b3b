//! Telling an engine that speaks another protocol from one that is only slow to start.
//!
//! A greeting in another protocol could switch a slow engine over to it, so a second process is asked: the scout.

use super::{Protocol, uhp};
use crate::talk::client::{self, Error, Launch, Wire};
use crossbeam_channel::{Receiver, RecvTimeoutError, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

/// How long an engine may be silent before a scout is sent.
const SUSPICIOUS_SILENCE: Duration = Duration::from_secs(1);

/// How long a scout is awaited once the engine itself has failed to start.
const LAST_CHANCE: Duration = Duration::from_secs(1);
const SLICE: Duration = Duration::from_millis(50);

#[derive(Debug, thiserror::Error)]
#[error("it seems to speak {spoken}, not {expected}")]
pub struct Mismatch {
    pub expected: Protocol,
    pub spoken: Protocol,
}

/// Runs `start`, which greets the engine. A mismatch kills every engine of this program, to end that wait.
///
/// `is_unanswered` says whether an error of `start` came before the engine had answered its greeting.
pub fn watch_start<T, E>(
    launch: &Launch,
    expected: Protocol,
    start: impl FnOnce() -> Result<T, E>,
    is_unanswered: impl FnOnce(&E) -> bool,
) -> Result<Result<T, E>, Mismatch> {
    let (starting, started) = crossbeam_channel::bounded::<()>(0);
    let (outcome, spoken) = thread::scope(|scope| {
        let watcher = thread::Builder::new().spawn_scoped(scope, || watch(launch, expected, &started));
        let outcome = start();
        drop(starting);
        (outcome, watcher.ok().and_then(|watcher| watcher.join().ok()?))
    });
    // Some engines exit at a greeting that they do not know, so this scout does not hear that one.
    let after_failure = || {
        outcome.as_ref().err().filter(|error| is_unanswered(error))?;
        let mut others = Protocol::ALL.into_iter().filter(|&other| other != expected);
        others.find_map(|other| {
            let begun = Instant::now();
            scout(launch, &[other], || begun.elapsed() < LAST_CHANCE)
        })
    };
    match spoken.or_else(after_failure).filter(|&spoken| spoken != expected) {
        Some(spoken) => Err(Mismatch { expected, spoken }),
        None => Ok(outcome),
    }
}

fn watch(launch: &Launch, expected: Protocol, started: &Receiver<()>) -> Option<Protocol> {
    if started.recv_timeout(SUSPICIOUS_SILENCE) != Err(RecvTimeoutError::Timeout) {
        return None;
    }
    // An engine that knows the expected protocol answers that first.
    let mut greetings = Protocol::ALL;
    greetings.sort_by_key(|&protocol| protocol != expected);
    let spoken = scout(launch, &greetings, || started.try_recv() == Err(TryRecvError::Empty));
    spoken.filter(|&spoken| spoken != expected).inspect(|_| client::kill_all())
}

/// The protocol in which a new process first answers.
fn scout(launch: &Launch, greetings: &[Protocol], is_wanted: impl Fn() -> bool) -> Option<Protocol> {
    let mut wire = Wire::spawn(launch, None).ok()?;
    for dialect in greetings.iter().filter_map(|protocol| protocol.dialect()) {
        wire.queue(&[dialect.greeting]).ok()?;
    }
    let mut has_id = false;
    while is_wanted() {
        let answer = wire.wait_for("an answer", SLICE, |line| {
            has_id |= uhp::id_name(line).is_some();
            let ends_greeting = |protocol: &Protocol| match protocol.dialect() {
                Some(dialect) => dialect.is_greeted(line),
                None => has_id && uhp::is_end(line),
            };
            Protocol::ALL.into_iter().find(ends_greeting)
        });
        if !matches!(answer, Err(Error::Timeout { .. })) {
            return answer.ok();
        }
    }
    None
}
