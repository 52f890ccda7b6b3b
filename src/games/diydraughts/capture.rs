//! Jumps, and captures as chains of them.

use super::layout::{Layout, Spot, Tiles};
use super::{Move, Position};
use crate::rules::Side;
use crate::rules::grid::bits;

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
#[derive(Clone, Copy)]
pub struct Leap {
    pub over: Tiles,
    pub landing: Spot,
    /// The tile on `landing`, as a set of one or none.
    pub behind: Tiles,
}

impl Layout {
    /// The line of `enemies` that begins with `first`, seen from its neighbour `from`.
    #[inline(always)]
    pub fn leap(&self, from: Spot, first: usize, enemies: Tiles) -> Leap {
        let (mut last, mut over) = (self.spot(first), 1 << first);
        let mut landing = last.onward_from(from);
        loop {
            let behind = self.at(landing);
            if behind & enemies == 0 {
                return Leap { over, landing, behind };
            }
            (last, landing, over) = (landing, landing.onward_from(last), over | behind);
        }
    }
}

/// The free cells on which a tile would open a jump, each once. Ten pieces end at most 80 lines.
pub struct Openings {
    spots: [Spot; 80],
    count: usize,
}

impl Openings {
    #[inline(always)]
    pub fn spots(&self) -> &[Spot] {
        &self.spots[..self.count]
    }
}

impl Position {
    /// Calls `visit` with each of a side's pieces, and each enemy piece next to it and the line that begins there.
    #[inline(always)]
    fn for_leaps(&self, side: Side, mut visit: impl FnMut(usize, usize, Leap)) {
        let (layout, enemies) = (&self.layout, self.pieces_of(!side));
        for piece in bits(self.pieces_of(side)) {
            for victim in bits(layout.around(piece) & enemies) {
                visit(piece, victim, layout.leap(layout.spot(piece), victim, enemies));
            }
        }
    }

    /// Whether the side to move has a jump on the tiles as they lie.
    #[inline(always)]
    pub(super) fn can_jump(&self) -> bool {
        let mut reached = 0;
        self.for_leaps(
            self.side,
            #[inline(always)]
            |_, _, leap| reached |= leap.behind,
        );
        reached & self.empty_tiles(self.side) != 0
    }

    #[inline(always)]
    fn tile_opens(&self, leap: Leap) -> bool {
        leap.behind == 0 && self.layout.beside(leap.landing) != 0
    }

    /// Where a side could lay a tile and jump.
    #[inline(always)]
    pub(super) fn openings(&self, side: Side) -> Openings {
        let mut openings = Openings { spots: [Spot::NONE; 80], count: 0 };
        if self.hand(side).tiles > 0 {
            self.for_leaps(
                side,
                #[inline(always)]
                |_, _, leap| {
                    if self.tile_opens(leap) && !openings.spots().contains(&leap.landing) {
                        openings.spots[openings.count] = leap.landing;
                        openings.count += 1;
                    }
                },
            );
        }
        openings
    }

    /// Appends the captures of the side to move, and returns whether they are compulsory.
    /// If they are not, they are those that begin with a new tile.
    #[inline(always)]
    pub(super) fn push_captures(&self, moves: &mut Vec<Move>) -> bool {
        let (start, empty, has_tile) = (moves.len(), self.empty_tiles(self.side), self.hand(self.side).tiles > 0);
        let mut is_compulsory = false;
        self.for_leaps(
            self.side,
            #[inline(always)]
            |piece, victim, leap| {
                let lands = leap.behind & empty != 0;
                if lands && !is_compulsory {
                    moves.truncate(start);
                    is_compulsory = true;
                }
                if lands || (has_tile && !is_compulsory && self.tile_opens(leap)) {
                    let path = Path::EMPTY.then(self.layout.spot(piece).direction_to(self.layout.spot(victim)));
                    let first =
                        Move { tile: if lands { Spot::NONE } else { leap.landing }, from: piece as u8, to: 0, path };
                    self.push_continuations(first, leap, self.pieces_of(!self.side), moves);
                }
            },
        );
        is_compulsory
    }

    /// Goes on from the jump `last`, which `so_far` already holds, for as long as the piece can.
    fn push_continuations(&self, so_far: Move, last: Leap, enemies: Tiles, moves: &mut Vec<Move>) {
        let (layout, found, enemies) = (&self.layout, moves.len(), enemies & !last.over);
        for victim in bits(layout.near(last.landing) & enemies) {
            let leap = layout.leap(last.landing, victim, enemies);
            if leap.behind & (self.empty_tiles(self.side) | 1 << so_far.from) != 0 || leap.landing == so_far.tile {
                let path = so_far.path.then(last.landing.direction_to(layout.spot(victim)));
                self.push_continuations(Move { path, ..so_far }, leap, enemies, moves);
            }
        }
        if moves.len() == found {
            moves.push(Move { to: bits(last.behind).next().unwrap_or(layout.count()) as u8, ..so_far });
        }
    }

    /// Calls `visit` with each jump of a capture.
    #[inline(always)]
    pub(super) fn for_jumps(&self, mv: Move, mut visit: impl FnMut(Leap)) {
        let (mut at, mut enemies) = (self.layout.spot_or_none(mv.from), self.pieces_of(!self.side));
        for direction in mv.path.directions() {
            let leap = self.layout.leap(at, self.layout.at(at.step(direction)).trailing_zeros() as usize, enemies);
            visit(leap);
            (at, enemies) = (leap.landing, enemies & !leap.over);
        }
    }
}
