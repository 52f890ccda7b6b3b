//! How threads divide the moves of a node, without locks or waiting (after Weill's ABDADA).
//!
//! A thread claims a move before it searches it, and then posts the score. Another that comes to the same move puts it
//! off while it is claimed, and takes the score once that is posted. A lost claim or score only costs time.

use super::window::Window;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The moves of shallower nodes cost too little to be worth a claim.
pub const LEAST_SHARED_DEPTH: i32 = 3;
const SLOTS_PER_THREAD: usize = 2048;

/// A slot is a ticket, one of these states, and a score in the low 16 bits.
const CLAIMED: u64 = 1 << 16;
const AT_MOST: u64 = 2 << 16;
const AT_LEAST: u64 = 3 << 16;
const STATE: u64 = 3 << 16;
const TICKET: u64 = u64::MAX << 18;

/// Names a move by the position that it leads to. It leaves out the window, since the threads' windows seldom agree.
#[derive(Clone, Copy)]
pub struct Ticket(u64);

impl Ticket {
    /// The ply counts because the score of a forced result depends on it.
    #[inline(always)]
    pub fn new(key: u64, depth: i32, ply: usize) -> Self {
        Self((key ^ crate::base::rng::mix((depth as u64) << 32 | ply as u64)) & TICKET)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Claim {
    /// Search the move, and post its score.
    Granted,
    /// Search the move. Its slot is in use for another, so there is nowhere to post.
    Unrecorded,
    /// Another thread is searching it.
    Taken,
    /// A posted score that settles the move in the window that was asked for.
    Settled(i32),
}

pub struct Claims(Box<[AtomicU64]>);

impl Claims {
    /// `None` for a thread that works alone.
    pub fn new(threads: usize) -> Option<Self> {
        (threads > 1).then(|| Self((0..threads * SLOTS_PER_THREAD).map(|_| AtomicU64::new(0)).collect()))
    }

    #[inline(always)]
    fn slot(&self, ticket: Ticket) -> &AtomicU64 {
        &self.0[((u128::from(ticket.0) * self.0.len() as u128) >> 64) as usize]
    }

    /// A move that raises alpha in a principal node is never settled, since the node needs its line.
    #[inline(always)]
    pub fn claim(&self, ticket: Ticket, window: Window, is_pv: bool) -> Claim {
        let slot = self.slot(ticket);
        let held = slot.load(Relaxed);
        let score = i32::from(held as i16);
        match (held & TICKET == ticket.0, held & STATE) {
            (true, CLAIMED) => Claim::Taken,
            (false, CLAIMED) => Claim::Unrecorded,
            (true, AT_MOST) if score <= window.alpha => Claim::Settled(score),
            (true, AT_LEAST) if score >= window.beta && !is_pv => Claim::Settled(score),
            _ => {
                slot.store(ticket.0 | CLAIMED, Relaxed);
                Claim::Granted
            }
        }
    }

    /// Ends a claim with the score that the move got in `window`.
    #[inline(always)]
    pub fn post(&self, ticket: Ticket, score: i32, window: Window) {
        let state = if score <= window.alpha { AT_MOST } else { AT_LEAST };
        self.slot(ticket).store(ticket.0 | state | u64::from(score as u16), Relaxed);
    }

    /// Where the first of `waiting` is that no thread is searching any more.
    ///
    /// Such a move should be taken up at once: it was ranked higher than the rest, and may raise alpha for them.
    #[inline(always)]
    pub fn first_released<T>(&self, waiting: &[(T, Ticket)]) -> Option<usize> {
        waiting.iter().position(|&(_, ticket)| self.slot(ticket).load(Relaxed) != ticket.0 | CLAIMED)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: u64 = 0x1234_5678_9abc_def0;

    #[test]
    fn a_move_is_granted_once_and_released_by_its_score() {
        let claims = Claims::new(2).unwrap();
        let (ticket, window) = (Ticket::new(KEY, 3, 1), Window::above(0));
        assert_eq!(claims.claim(ticket, window, false), Claim::Granted);
        assert_eq!(claims.claim(ticket, Window::above(50), false), Claim::Taken);
        assert_eq!(claims.claim(Ticket(ticket.0 ^ 1 << 20), window, false), Claim::Unrecorded);
        assert_eq!(claims.first_released(&[((), ticket)]), None);
        claims.post(ticket, -30_990, window);
        assert_eq!(claims.first_released(&[((), ticket)]), Some(0));
        assert_eq!(claims.claim(ticket, window, true), Claim::Settled(-30_990));
        for other in [Ticket::new(!KEY, 3, 1), Ticket::new(KEY, 4, 1), Ticket::new(KEY, 3, 2)] {
            assert_eq!(claims.claim(other, window, false), Claim::Granted);
        }
    }

    #[test]
    fn a_score_settles_only_the_windows_that_it_bounds() {
        let answer = |score, alpha, is_pv| {
            let (claims, ticket) = (Claims::new(2).unwrap(), Ticket::new(KEY, 3, 1));
            claims.post(ticket, score, Window::above(0));
            claims.claim(ticket, Window::above(alpha), is_pv)
        };
        assert_eq!(answer(-10, -10, false), Claim::Settled(-10));
        assert_eq!(answer(-10, -11, false), Claim::Granted);
        assert_eq!(answer(10, 9, false), Claim::Settled(10));
        assert_eq!(answer(10, 10, false), Claim::Granted);
        assert_eq!(answer(10, 9, true), Claim::Granted);
    }
}
