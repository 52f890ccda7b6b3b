//! The move generator. Each move is given once, however many ways lead to it.

use super::Position;
use super::piece::{Bug, Piece, members, next_to_enter, pieces_of};
use super::torus::{CELLS, FULL_RING, Hex, Slide, opposite, slides, slides_along_wall};
use crate::rules::Side;
use crate::rules::grid::bits;

/// A side that has placed this many pieces without its queen must place her.
pub const TURNS_BEFORE_QUEEN: u32 = 3;

/// The cells that one piece can go to.
pub struct Destinations {
    cells: [Hex; Self::ROOM],
    count: usize,
}

impl Destinations {
    /// More than any hive has cells in it and beside it.
    pub const ROOM: usize = 128;
    const NONE: Self = Self { cells: [Hex::ORIGIN; _], count: 0 };

    /// The cell is written in any case, since a branch here would be unpredictable.
    #[inline(always)]
    fn push_if(&mut self, cell: Hex, is_wanted: bool) {
        self.cells[self.count % Self::ROOM] = cell;
        self.count += usize::from(is_wanted);
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Hex] {
        &self.cells[..self.count % Self::ROOM]
    }
}

/// What one pillbug, or a mosquito beside one, can do in place of moving.
#[derive(Clone, Copy)]
pub struct Throws {
    pub victims: u32,
    pub cell: Hex,
    /// The directions from `cell` in which a victim can be set down.
    pub landings: u8,
}

impl Position {
    /// The pieces that the side to move may place, if there is a cell for them.
    #[inline(always)]
    pub(super) fn placeable_pieces(&self) -> u32 {
        let queen = Piece::queen(self.side).bit();
        let next = next_to_enter(self.in_hand(self.side));
        // No piece moves before its queen is down, so until then the pieces count the turns.
        match (self.layout.placed & pieces_of(self.side)).count_ones() {
            0 => next & !queen,
            TURNS_BEFORE_QUEEN if next & queen != 0 => queen,
            _ => next,
        }
    }

    /// Where the side to move may place a piece.
    #[inline(always)]
    pub(super) fn open_cells(&self) -> Destinations {
        let side = self.side;
        let layout = &self.layout;
        let mut open = Destinations::NONE;
        if layout.placed == 0 {
            open.count = 1;
            return open;
        }
        let is_first_turn = layout.placed & pieces_of(side) == 0;
        let hosts = layout.tops & pieces_of(if is_first_turn { !side } else { side });
        for host in members(hosts) {
            for direction in 0..6 {
                let cell = layout.cell(host).step(direction);
                let site = layout.at(cell);
                // Of the hosts round a cell, only the one in its lowest direction lists it.
                let is_first_host = site.ring() & ((1 << opposite(direction)) - 1) == 0;
                let is_clear = is_first_turn | (site.neighbours_of(!side) == 0);
                open.push_if(cell, site.is_empty() & is_clear & is_first_host);
            }
        }
        open
    }

    #[inline(always)]
    pub(super) fn count_placements(&self) -> u64 {
        let cells = match self.layout.placed.count_ones() {
            0 => 1,
            1 => 6,
            _ => self.layout.open_count(self.side),
        };
        u64::from(self.placeable_pieces().count_ones()) * u64::from(cells)
    }

    /// Calls `visit` with pieces on the table and the cells that each can move or be thrown to.
    #[inline(always)]
    pub(super) fn for_movements(&self, visit: impl FnMut(Piece, &[Hex])) {
        self.for_movements_of(self.side, !self.resting.bit(), visit);
    }

    /// The movements that `side` could make of the pieces in `wanted`.
    #[inline(always)]
    fn for_movements_of(&self, side: Side, wanted: u32, mut visit: impl FnMut(Piece, &[Hex])) {
        if !self.has_queen_down(side) {
            return;
        }
        let layout = &self.layout;
        let walkers = layout.tops & pieces_of(side) & !layout.pinned;
        let throws = [self.throws(side, Bug::Pillbug), self.throws(side, Bug::Mosquito)];
        let mut reached = [Piece::NONE; CELLS];
        let mut found = Destinations::NONE;
        for piece in members((walkers | throws[0].victims | throws[1].victims) & wanted) {
            let origin = layout.cell(piece);
            reached[origin.index()] = piece;
            found.count = 0;
            let mut reach = Reach { piece, reached: &mut reached, found: &mut found };
            if piece.is_in(walkers) {
                self.walk(piece, &mut reach);
            }
            for throw in &throws {
                if piece.is_in(throw.victims) {
                    reach.neighbours(throw.cell, throw.landings);
                }
            }
            visit(piece, found.as_slice());
        }
    }

    /// The kinds that a top piece moves as, as the set of all pieces of those kinds or of some of them.
    #[inline(always)]
    pub(super) fn powers(&self, piece: Piece) -> u32 {
        match piece.bug() {
            Bug::Mosquito if piece.is_in(self.layout.raised) => Bug::Beetle.pieces(),
            Bug::Mosquito => self.layout.links(piece),
            _ => piece.bit(),
        }
    }

    #[inline(always)]
    fn walk(&self, piece: Piece, reach: &mut Reach) {
        let origin = self.layout.cell(piece);
        let ring = self.layout.ring(piece);
        let powers = self.powers(piece);
        let moves_as = |bug: Bug| powers & bug.pieces() != 0;
        if moves_as(Bug::Ant) {
            // An ant reaches every cell that a slide or three can.
            self.walk_as_ant(origin, reach);
        } else {
            if moves_as(Bug::Queen) | moves_as(Bug::Pillbug) {
                reach.neighbours(origin, slides(ring));
            }
            if moves_as(Bug::Spider) {
                self.walk_as_spider(origin, reach);
            }
        }
        if moves_as(Bug::Beetle) {
            let floor = self.layout.level(piece) - 1;
            let ungated = self.ungated_above(origin, floor);
            reach.neighbours(origin, if floor == 0 { slides(ring) | ring & ungated } else { ungated });
        }
        if moves_as(Bug::Grasshopper) {
            for direction in bits(ring) {
                let mut cell = origin.step(direction).step(direction);
                while !self.layout.at(cell).is_empty() {
                    cell = cell.step(direction);
                }
                reach.cell(cell);
            }
        }
        if moves_as(Bug::Ladybug) {
            self.walk_as_ladybug(piece, reach);
        }
    }

    /// A cell's ring once the piece on `origin` is lifted.
    #[inline(always)]
    fn ring_without(&self, cell: Hex, origin: Hex) -> u8 {
        self.layout.at(cell).ring() & !cell.bit_towards(origin)
    }

    /// The hive is connected, so one lap with it on the right passes every cell that slides can reach.
    #[inline(always)]
    fn walk_as_ant(&self, origin: Hex, reach: &mut Reach) {
        let Some(first) = bits(slides_along_wall(self.layout.at(origin).ring())).next() else { return };
        let mut cell = origin;
        let first = Slide::new(first);
        let mut slide = first;
        loop {
            cell = slide.end_from(cell);
            slide = slide.next_along_wall(self.ring_without(cell, origin));
            if cell == origin && slide == first {
                return;
            }
            reach.cell(cell);
        }
    }

    #[inline(always)]
    fn walk_as_spider(&self, origin: Hex, reach: &mut Reach) {
        for direction in bits(slides(self.layout.at(origin).ring())) {
            let first = origin.step(direction);
            for direction in bits(slides(self.ring_without(first, origin)) & !first.bit_towards(origin)) {
                let second = first.step(direction);
                reach.neighbours(second, slides(self.ring_without(second, origin)) & !second.bit_towards(first));
            }
        }
    }

    #[inline(always)]
    fn walk_as_ladybug(&self, piece: Piece, reach: &mut Reach) {
        let mut second_stops = 0;
        for first in members(self.ungated_links(piece)) {
            second_stops |= self.ungated_links(first);
        }
        for second in members(second_stops & !piece.bit()) {
            let cell = self.layout.cell(second);
            reach.neighbours(cell, !self.layout.ring(second) & self.ungated_above(cell, self.layout.level(second)));
        }
    }

    /// The directions in which no gate bars a step that begins or ends on top of the hive, from a cell of this height.
    #[inline(always)]
    pub(super) fn ungated_above(&self, cell: Hex, height: u8) -> u8 {
        // Such a gate takes two stacks.
        if self.layout.raised.count_ones() < 2 {
            return FULL_RING;
        }
        let heights: [u8; 6] = std::array::from_fn(|direction| self.layout.height(cell.step(direction)));
        let mut ungated = 0;
        for direction in 0..6 {
            let gate = heights[(direction + 5) % 6].min(heights[(direction + 1) % 6]);
            ungated |= u8::from(gate <= heights[direction].max(height).max(1)) << direction;
        }
        ungated
    }

    /// The top pieces between which and the top of this one no gate stands.
    #[inline(always)]
    fn ungated_links(&self, piece: Piece) -> u32 {
        let cell = self.layout.cell(piece);
        let gated = FULL_RING & !self.ungated_above(cell, self.layout.level(piece));
        let mut links = self.layout.links(piece);
        for direction in bits(gated) {
            links &= !self.layout.at(cell.step(direction)).top().bit();
        }
        links
    }

    /// The throws of this side's pillbug or mosquito. The victims may include a resting piece.
    #[inline(always)]
    pub(super) fn throws(&self, side: Side, bug: Bug) -> Throws {
        let layout = &self.layout;
        let thrower = Piece((bug.pieces() & pieces_of(side)).trailing_zeros() as u8);
        let cell = layout.cell(thrower);
        let is_able = thrower.is_in(layout.tops & !layout.raised)
            && (thrower != self.resting || side != self.side)
            && self.powers(thrower) & Bug::Pillbug.pieces() != 0;
        if !is_able {
            return Throws { victims: 0, cell, landings: 0 };
        }
        Throws {
            victims: self.ungated_links(thrower) & !(layout.raised | layout.pinned),
            cell,
            landings: !layout.ring(thrower) & self.ungated_above(cell, 1),
        }
    }

    /// Whether `side` could move one of the pieces in `wanted` to a cell that passes the test.
    #[inline(always)]
    pub(super) fn can_move_to(&self, side: Side, wanted: u32, is_goal: impl Fn(Hex) -> bool) -> bool {
        let mut is_found = false;
        self.for_movements_of(side, wanted, |_, cells| is_found |= cells.iter().any(|&cell| is_goal(cell)));
        is_found
    }
}

/// Lists each cell that one piece reaches, the first time that it does.
struct Reach<'a> {
    piece: Piece,
    /// By cell, the last piece that was found to reach it.
    reached: &'a mut [Piece; CELLS],
    found: &'a mut Destinations,
}

impl Reach<'_> {
    #[inline(always)]
    fn cell(&mut self, cell: Hex) {
        let last = std::mem::replace(&mut self.reached[cell.index()], self.piece);
        self.found.push_if(cell, last != self.piece);
    }

    #[inline(always)]
    fn neighbours(&mut self, cell: Hex, directions: u8) {
        for direction in bits(directions) {
            self.cell(cell.step(direction));
        }
    }
}
