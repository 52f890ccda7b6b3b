//! The threads that search beside the calling one.
//!
//! They sleep between searches. A system may start a new thread on its parent's core and move it only
//! milliseconds later, which costs a short search much of its second thread.

use super::STACK_BYTES;
use rayon_core::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};
use std::io;

#[derive(Default)]
pub struct Helpers {
    wanted: usize,
    pool: Option<ThreadPool>,
}

impl Helpers {
    /// Keeps this many threads. One that the system refuses is simply not there.
    pub fn keep(&mut self, wanted: usize) {
        if wanted != self.wanted {
            self.pool = None;
            (self.wanted, self.pool) = (wanted, start_pool(wanted));
        }
    }

    pub fn count(&self) -> usize {
        self.pool.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// Runs `lead` on this thread and `help` on each helper, numbered from 1. Returns what the helpers found.
    pub fn run<T: Send>(&self, help: impl Fn(usize) -> T + Sync, lead: impl FnOnce()) -> Vec<T> {
        // WebAssembly has no threads, and its download need not hold every game's code for them.
        let Some(pool) = self.pool.as_ref().filter(|_| cfg!(not(target_family = "wasm"))) else {
            lead();
            return Vec::new();
        };
        let (sender, found) = crossbeam_channel::unbounded();
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, helper| _ = sender.send(help(helper.index() + 1)));
            lead();
        });
        found.try_iter().collect()
    }
}

/// A pool fails whole if one of its threads is refused, so the threads come first and the pool is made to fit.
fn start_pool(wanted: usize) -> Option<ThreadPool> {
    let (sender, duties) = crossbeam_channel::unbounded::<ThreadBuilder>();
    let start_thread = |_: &usize| {
        let duties = duties.clone();
        let serve = move || duties.recv().map(ThreadBuilder::run);
        has_room_for_a_thread() && std::thread::Builder::new().stack_size(STACK_BYTES).spawn(serve).is_ok()
    };
    let started = (0..wanted).take_while(start_thread).count();
    if started < wanted {
        log::warn!("the system allows only {} of the {} threads", started + 1, wanted + 1);
    }
    let hand_over = |duty| sender.send(duty).map_err(|_| io::ErrorKind::BrokenPipe.into());
    (started > 0).then(|| ThreadPoolBuilder::new().num_threads(started).spawn_handler(hand_over).build().ok())?
}

/// Under a cap on memory, stacks must not take the last of it: a small allocation that fails ends the process.
fn has_room_for_a_thread() -> bool {
    memmap2::MmapMut::map_anon(2 * STACK_BYTES).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Barrier;

    #[test]
    fn helpers_run_beside_the_caller_and_are_kept_until_their_number_changes() {
        let mut helpers = Helpers::default();
        let mut meet = |wanted| {
            helpers.keep(wanted);
            let all = Barrier::new(wanted + 1);
            let help = |number| {
                all.wait();
                (number, std::thread::current().id())
            };
            let mut found = helpers.run(help, || _ = all.wait());
            found.sort_by_key(|&(number, _)| number);
            assert!(found.iter().map(|&(number, _)| number).eq(1..=wanted));
            found
        };
        assert_eq!(meet(3), meet(3));
        meet(0);
        meet(1);
    }
}
