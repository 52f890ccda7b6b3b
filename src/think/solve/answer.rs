//! What the searches of every line know of the attacker's chances in a position.

use super::table::Worth;

/// More plies than any game has.
pub const EVER: u16 = u16::MAX;

/// A proof is made of the wins, so they are forgotten as if they had taken 2¹⁰ times their work.
pub const WIN_BONUS: u32 = 10;

/// Whether the attacker can force a win.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Answer {
    WinWithin(u16),
    NoWinWithin(u16),
}

impl Answer {
    pub fn is_win(self) -> bool {
        matches!(self, Self::WinWithin(_))
    }

    pub fn plies(self) -> u16 {
        let (Self::WinWithin(plies) | Self::NoWinWithin(plies)) = self;
        plies
    }

    pub fn win(self) -> Option<u16> {
        self.is_win().then_some(self.plies())
    }

    /// The same answer, seen from one ply earlier.
    pub fn earlier(self) -> Self {
        match self {
            Self::WinWithin(plies) => Self::WinWithin(plies + 1),
            Self::NoWinWithin(plies) => Self::NoWinWithin(plies.saturating_add(1)),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Bounds {
    /// [`EVER`] if no win is known.
    win_within: u16,
    pub no_win_within: u16,
    worth: u32,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { win_within: EVER, no_win_within: 0, worth: 0 }
    }
}

impl Worth for Bounds {
    fn worth(&self) -> u32 {
        self.worth
    }
}

impl Bounds {
    pub fn answer(self, plies: u16) -> Option<Answer> {
        if self.win_within != EVER && self.win_within <= plies {
            Some(Answer::WinWithin(self.win_within))
        } else {
            (self.no_win_within >= plies).then_some(Answer::NoWinWithin(self.no_win_within))
        }
    }

    /// `nodes` is what the answer took to find.
    pub fn add(&mut self, answer: Answer, nodes: u64) {
        match answer {
            Answer::WinWithin(plies) => self.win_within = self.win_within.min(plies),
            Answer::NoWinWithin(plies) => self.no_win_within = self.no_win_within.max(plies),
        }
        self.worth = self.worth.max(nodes.max(1).ilog2() + 1 + WIN_BONUS * u32::from(answer.is_win()));
    }
}
