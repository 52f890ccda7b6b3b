//! Spreading games over threads.

use crate::think::search::{Evaluation, STACK_BYTES, Searcher};
use anyhow::Result;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Small enough to stay in the cache.
const HASH_MIB: usize = 1;

pub fn searcher(evaluation: &Evaluation) -> Result<Searcher> {
    let mut searcher = Searcher::new(HASH_MIB)?;
    searcher.evaluation = evaluation.clone();
    Ok(searcher)
}

/// Does `work` on every item, with a thread for each of `workers`. The results reach `take` in any order.
pub fn for_each<Item: Sync, Worker: Send, Output: Send>(
    items: &[Item],
    workers: &mut [Worker],
    work: impl Fn(&Item, &mut Worker) -> Result<Output> + Sync,
    mut take: impl FnMut(Output) -> Result<()>,
) -> Result<()> {
    let next = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        let (sender, finished) = crossbeam_channel::bounded(64);
        for worker in workers {
            let sender = sender.clone();
            let next = &next;
            let work = &work;
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed))
                    && sender.send(work(item, worker)).is_ok()
                {}
            })?;
        }
        drop(sender);
        finished.into_iter().try_for_each(|output| take(output?))
    })
}
