//! The open tracks, each kept as its two ends, so that no rule or threat needs a walk along one.

use super::frame::{Frame, LINE_LENGTH};
use super::spot::{End, Spot};
use super::tile::{Direction, Edges, Tile};
use crate::game::Side;

/// How many ends are compared at once. Lists of ends are padded to a multiple of it.
pub const BATCH: usize = 64;

/// The loops and lines that were made: a bit for each colour.
#[derive(Clone, Copy, Default)]
pub struct Completed {
    pub loops: u8,
    pub lines: u8,
}

/// The list of tracks while tiles are being laid.
pub struct Tracks<'a> {
    /// The ends of one track are at `2 * n` and `2 * n + 1`. There must be room for four more.
    pub ends: &'a mut [End],
    pub count: usize,
    /// The box as it will be with all the tiles.
    pub frame: Frame,
    pub completed: Completed,
}

/// What a tile does to the tracks of one colour, with its cell at spot 0.
#[derive(Clone, Copy)]
struct Piece {
    /// The ends that it takes up, and then those that it makes: two in all.
    ends: [End; 2],
    taken: u8,
    colour: Side,
}

/// By the edges that a cell had, and then by the tile's white sides among the last three, which settle the first.
/// The colour that takes up more ends comes first: then the branches are easy to predict.
static PIECES: [[[Piece; 2]; 8]; 256] = {
    let none = Piece { ends: [End::new(Spot::from_number(0), Direction::Up, Side::White); 2], taken: 0, colour: Side::White };
    let mut pieces = [[[none; 2]; 8]; 256];
    let mut index = 0;
    while index < 256 * 6 {
        let before = Edges::from_index(index / 6);
        let tile = Tile::ALL[index % 6].edges();
        let white = piece(before, tile, Side::White);
        let black = piece(before, tile, Side::Black);
        pieces[index / 6][tile.index() >> 1 & 7] = if white.taken >= black.taken { [white, black] } else { [black, white] };
        index += 1;
    }
    pieces
};

const fn piece(before: Edges, tile: Edges, colour: Side) -> Piece {
    let spot = Spot::from_number(0);
    let mut piece = Piece { ends: [End::new(spot, Direction::Up, colour); 2], taken: 0, colour };
    let mut made = 0;
    let mut index = 0;
    while index < 4 {
        let side = Direction::from_index(index);
        if (tile.sides(colour) & before.sides(colour)) >> index & 1 == 1 {
            piece.ends[piece.taken as usize] = End::new(spot, side.opposite(), colour);
            piece.taken += 1;
        } else if tile.sides(colour) >> index & 1 == 1 {
            piece.ends[1 - made] = End::new(spot.step(side), side, colour);
            made += 1;
        }
        index += 1;
    }
    piece
}

impl Tracks<'_> {
    /// Adds a tile on a cell that had the edges `before`.
    #[inline(always)]
    pub fn add_tile(&mut self, spot: Spot, before: Edges, tile: Edges) {
        let [first, second] = &PIECES[before.index()][tile.index() >> 1 & 7];
        self.add_piece(spot, first);
        self.add_piece(spot, second);
    }

    #[inline(always)]
    fn add_piece(&mut self, spot: Spot, piece: &Piece) {
        let ends = &mut *self.ends;
        let one = piece.ends[0].moved_to(spot);
        let mut other = piece.ends[1].moved_to(spot);
        if piece.taken == 0 {
            ends[self.count..][..2].copy_from_slice(&[one, other]);
            self.count += 2;
            return;
        }
        let first = index_of(ends, one);
        let far_end = ends[first ^ 1];
        if piece.taken == 1 {
            ends[first] = other;
        } else {
            let second = index_of(ends, other);
            self.completed.loops |= u8::from(first ^ second == 1) << piece.colour.index();
            other = ends[second ^ 1];
            ends[first] = other;
            self.count -= 2;
            ends.copy_within(self.count..self.count + 2, second & !1);
        }
        if self.frame.extent() >= LINE_LENGTH && self.frame.is_spanned_by([other, far_end]) {
            self.completed.lines |= 1 << piece.colour.index();
        }
    }
}

/// Where an open end stands in a padded list. A stale copy in the padding does no harm, since the first is taken.
#[inline(always)]
pub fn index_of(ends: &[End], wanted: End) -> usize {
    for (number, batch) in ends.as_chunks::<BATCH>().0.iter().enumerate() {
        // A minimum with no early exit compiles to a few vector instructions.
        let mut first = u16::MAX;
        for (index, &end) in batch.iter().enumerate() {
            first = first.min(if end == wanted { index as u16 } else { u16::MAX });
        }
        if first != u16::MAX {
            return number * BATCH + usize::from(first) % BATCH;
        }
    }
    unreachable!("every edge of an empty cell is the end of a track")
}
