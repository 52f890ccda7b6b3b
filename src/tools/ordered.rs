//! Maps a stream on several threads, keeping its order, in memory that does not grow with its length.

use crate::think::search::STACK_BYTES;
use anyhow::{Context, anyhow};
use crossbeam_channel::{Receiver, Select, bounded};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// How far each worker may run ahead of a slow item.
const LEAD_PER_WORKER: usize = 256;
const POLL: Duration = Duration::from_millis(50);

pub struct Results<T> {
    /// A one-shot channel for each item, in the order of the input.
    slots: Receiver<Receiver<T>>,
    next: Option<Receiver<T>>,
    reader: Option<JoinHandle<()>>,
}

/// The threads are not waited for if the results are dropped early, as the reader may be blocked on a terminal.
pub fn map<I: Send + 'static, T: Send + 'static>(
    items: impl Iterator<Item = I> + Send + 'static,
    workers: Vec<impl FnMut(I) -> T + Send + 'static>,
) -> anyhow::Result<Results<T>> {
    let (work_sender, work) = bounded(4 * workers.len());
    let (slot_sender, slots) = bounded(LEAD_PER_WORKER * workers.len());
    let reader = spawn(move || {
        for item in items {
            let (result_sender, slot) = bounded(1);
            if slot_sender.send(slot).is_err() || work_sender.send((item, result_sender)).is_err() {
                return;
            }
        }
    })?;
    for mut worker in workers {
        let work = work.clone();
        spawn(move || drop(work.iter().try_for_each(|(item, result_sender)| result_sender.send(worker(item)))))?;
    }
    Ok(Results { slots, next: None, reader: Some(reader) })
}

fn spawn(task: impl FnOnce() + Send + 'static) -> anyhow::Result<JoinHandle<()>> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(task).context("cannot start a thread; lower --jobs")
}

impl<T> Results<T> {
    /// Whether [`Results::next`] has a result at hand.
    pub fn is_ready(&mut self) -> bool {
        self.next = self.next.take().or_else(|| self.slots.try_recv().ok());
        self.next.as_ref().is_some_and(|slot| !slot.is_empty())
    }

    /// Like [`Results::next`], but `None` as soon as `stop` is raised.
    pub fn next_unless(&mut self, stop: &AtomicBool) -> anyhow::Result<Option<T>> {
        while !stop.load(Relaxed) {
            let mut select = Select::new();
            match &self.next {
                Some(slot) => select.recv(slot),
                None => select.recv(&self.slots),
            };
            if select.ready_timeout(POLL).is_ok() {
                if self.next.is_none() && (self.is_ready() || self.next.is_some()) {
                    continue;
                }
                return self.next();
            }
        }
        Ok(None)
    }

    /// The next result, or `None` after the last. A thread that panicked is an error, never an early end.
    pub fn next(&mut self) -> anyhow::Result<Option<T>> {
        match self.next.take().or_else(|| self.slots.recv().ok()) {
            Some(slot) => slot.recv().map(Some).map_err(|_| anyhow!("a search failed")),
            None => match self.reader.take().map(JoinHandle::join) {
                Some(Err(_)) => Err(anyhow!("reading the input failed")),
                _ => Ok(None),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicUsize, Ordering};

    #[test]
    fn results_keep_their_order_when_the_first_is_the_last_done() {
        let (done_sender, done) = bounded(1);
        let worker = move |item: u32| {
            match item {
                0 => done.recv().unwrap(),
                99 => done_sender.send(()).unwrap(),
                _ => {}
            }
            item * 2
        };
        let mut results = map(0..100, vec![worker; 3]).unwrap();
        let seen: Vec<u32> = std::iter::from_fn(|| results.next().unwrap()).collect();
        assert_eq!(seen, (0..100).map(|item| item * 2).collect::<Vec<_>>());
    }

    #[test]
    fn an_endless_input_is_read_only_a_little_ahead() {
        static READ: AtomicUsize = AtomicUsize::new(0);
        let items = std::iter::repeat_with(|| READ.fetch_add(1, Ordering::Relaxed));
        let mut results = map(items, vec![|item| item; 2]).unwrap();
        for taken in 0..5_000 {
            assert_eq!(results.next().unwrap(), Some(taken));
            assert!(READ.load(Ordering::Relaxed) <= taken + 2 * LEAD_PER_WORKER + 2);
        }
    }

    #[test]
    fn a_panic_is_an_error() {
        let mut results = map(0..2, vec![|item: u32| 1 / (1 - item)]).unwrap();
        assert_eq!(results.next().unwrap(), Some(1));
        assert!(results.next().is_err());
    }
}
