//! The threat in a position, which is found only once.

use super::spot::Move;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Threat {
    None,
    /// The side to move has a move that wins.
    Win,
    /// It has none, and this move would win for the opponent.
    Attack(Move),
}

/// A position's [`Threat`], once it has been asked for. The search asks up to three times.
#[derive(Default)]
pub struct ThreatCache {
    code: AtomicU32,
    /// The code of the position before, if that is known.
    last_code: u32,
}

const NONE: u32 = 1 << 16;
const WIN: u32 = 2 << 16;
const ATTACK: u32 = 3 << 16;

impl ThreatCache {
    #[inline(always)]
    pub fn get_or(&self, find: impl FnOnce() -> Threat) -> Threat {
        let mut code = self.code.load(Relaxed);
        if code == 0 {
            code = match find() {
                Threat::None => NONE,
                Threat::Win => WIN,
                Threat::Attack(mv) => ATTACK | u32::from(mv.to_bits()),
            };
            self.code.store(code, Relaxed);
        }
        match code {
            NONE => Threat::None,
            WIN => Threat::Win,
            _ => Threat::Attack(Move::from_bits(code as u16)),
        }
    }

    /// For the position after a move.
    #[inline(always)]
    pub fn handed_on(&self) -> Self {
        Self { code: AtomicU32::new(0), last_code: self.code.load(Relaxed) }
    }

    /// The attack that the last move had to answer.
    #[inline(always)]
    pub fn last_attack(&self) -> Option<Move> {
        (self.last_code >= ATTACK).then_some(Move::from_bits(self.last_code as u16))
    }
}
