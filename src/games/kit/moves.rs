//! A move of any game on the kit: what kind it is, and which cells it touches.

use crate::rules::layout::Site;

/// Its tag, its history, its standard features, and by default its name and its clicks all follow from these fields.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Move {
    /// [`Move::PLACE`], [`Move::TRAVEL`], or a small number of the game's own.
    pub kind: u16,
    /// It equals `to` in a move that touches one cell.
    pub from: Site,
    pub to: Site,
    /// Whatever else tells it from other moves. It may not depend on the numbers of pieces.
    pub detail: u16,
}

impl Move {
    pub const PLACE: u16 = 0;
    pub const TRAVEL: u16 = 1;
    /// The kit offers it when there is no other move.
    pub const PASS: Move = Move { kind: u16::MAX, ..Move::place(Site::ZERO) };
    pub(super) const SWAP: Move = Move { detail: 1, ..Move::PASS };

    #[inline(always)]
    pub const fn place(site: Site) -> Self {
        Self { kind: Self::PLACE, from: site, to: site, detail: 0 }
    }

    #[inline(always)]
    pub const fn travel(from: Site, to: Site) -> Self {
        Self { kind: Self::TRAVEL, from, to, detail: 0 }
    }

    /// The third cell of a move that keeps one as its `detail`.
    #[inline(always)]
    pub const fn third(self) -> Site {
        Site::from_bits(self.detail)
    }

    #[inline(always)]
    pub(super) fn to_bits(self) -> u64 {
        let [kind, from, to, detail] = [self.kind, self.from.to_bits(), self.to.to_bits(), self.detail].map(u64::from);
        kind | from << 16 | to << 32 | detail << 48
    }
}
