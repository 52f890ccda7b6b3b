//! Jumps, and captures as chains of them.

use super::layout::{Layout, NO_TILE, Tiles};
use super::{Move, Position};
use crate::game::Side;
use crate::grid::bits;

/// The directions of a capture's jumps, three bits each after a leading 1. Ten pieces allow ten jumps.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Path(pub(super) u32);

impl Path {
    pub const EMPTY: Path = Path(1);

    #[inline(always)]
    fn then(self, direction: usize) -> Self {
        Self(self.0 << 3 | direction as u32)
    }

    #[inline(always)]
    pub fn directions(self) -> impl Iterator<Item = usize> {
        (0..self.0.ilog2() / 3).rev().map(move |jump| (self.0 >> (3 * jump)) as usize % 8)
    }
}

/// An unbroken line of enemy pieces next to a piece, and what lies behind it.
pub struct Leap {
    pub over: Tiles,
    pub last: usize,
    /// The tile behind the line, or [`NO_TILE`].
    pub behind: usize,
}

impl Layout {
    /// The line of `enemies` that begins next to `from`, which must hold at least one.
    #[inline(always)]
    pub fn leap(&self, from: usize, direction: usize, enemies: Tiles) -> Leap {
        let mut leap = Leap { over: 0, last: from, behind: self.next(from, direction) };
        while enemies >> leap.behind & 1 != 0 {
            leap = Leap {
                over: leap.over | 1 << leap.behind,
                last: leap.behind,
                behind: self.next(leap.behind, direction),
            };
        }
        leap
    }
}

/// The jumps that a side has, or would have after laying a tile.
#[derive(Clone, Copy, Default)]
pub struct Jumps {
    /// The pieces that can jump now.
    pub jumpers: Tiles,
    /// The free cells, by their index, on which a tile would open a jump.
    pub openings: u128,
}

impl Position {
    #[inline(always)]
    pub(super) fn jumps(&self, side: Side) -> Jumps {
        let (layout, enemies, landings) = (&self.layout, self.pieces_of(!side), self.empty_tiles(side));
        let mut jumps = Jumps::default();
        for piece in bits(self.pieces_of(side)) {
            for victim in bits(layout.around(piece) & enemies) {
                let direction = layout.direction(piece, victim);
                let leap = layout.leap(piece, direction, enemies);
                jumps.jumpers |= (landings >> leap.behind & 1) << piece;
                if leap.behind == usize::from(NO_TILE)
                    && self.hand(side).tiles > 0
                    && let Some(index) = layout.free_index(layout.spot(leap.last).step(direction))
                {
                    jumps.openings |= 1 << index;
                }
            }
        }
        jumps
    }

    /// Whether the side to move has a jump on the tiles as they lie.
    #[inline(always)]
    pub(super) fn can_jump(&self) -> bool {
        let (layout, enemies, landings) = (&self.layout, self.pieces_of(!self.side), self.empty_tiles(self.side));
        bits(self.pieces_of(self.side)).any(|piece| {
            bits(layout.around(piece) & enemies)
                .any(|victim| landings >> layout.leap(piece, layout.direction(piece, victim), enemies).behind & 1 != 0)
        })
    }

    /// Appends the captures of some pieces of the side to move, each as a copy of `template`.
    pub(super) fn push_captures(&self, jumpers: Tiles, template: Move, moves: &mut Vec<Move>) {
        for piece in bits(jumpers) {
            let start = Move { from: piece as u8, to: piece as u8, ..template };
            self.push_continuations(start, self.pieces_of(!self.side), self.empty_tiles(self.side) | 1 << piece, moves);
        }
    }

    fn push_continuations(&self, so_far: Move, enemies: Tiles, landings: Tiles, moves: &mut Vec<Move>) {
        let (at, found) = (so_far.to.into(), moves.len());
        for victim in bits(self.layout.around(at) & enemies) {
            let direction = self.layout.direction(at, victim);
            let leap = self.layout.leap(at, direction, enemies);
            if landings >> leap.behind & 1 != 0 {
                let longer = Move { to: leap.behind as u8, path: so_far.path.then(direction), ..so_far };
                self.push_continuations(longer, enemies & !leap.over, landings, moves);
            }
        }
        if moves.len() == found && so_far.path != Path::EMPTY {
            moves.push(so_far);
        }
    }

    /// Calls `visit` with each jump of a capture, in a position in which the turn's tile is already laid.
    #[inline(always)]
    pub(super) fn for_jumps(&self, mv: Move, mut visit: impl FnMut(&Leap)) {
        let (mut at, mut enemies) = (mv.from.into(), self.pieces_of(!self.side));
        for direction in mv.path.directions() {
            let leap = self.layout.leap(at, direction, enemies);
            visit(&leap);
            (at, enemies) = (leap.behind, enemies & !leap.over);
        }
    }
}
