//! The tiles on the table: their grid, their tracks, their bounding box and their hash, kept in step.
//!
//! A layout is copied for every move, so one of usual size is a small plain value. A huge one moves to the heap.

use super::frame::Frame;
use super::grid::{Cascade, Grid, Overfilled};
use super::hash;
use super::placement::Placement;
use super::spot::{End, Move, SPOTS, Spot};
use super::tile::{Edges, Tile};
use super::tips::BATCH;
use super::tracks::{Completed, Hints, Tracks};
use crate::rules::grid::Cell;

/// The small grid wraps round after 32 cells each way. It must hold the layout and two cells on each side of it.
const SMALL_EXTENT: i32 = 28;
pub const SMALL_ENDS: usize = 128;
/// The most ends that one tile adds.
const NEW_ENDS: usize = 4;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Small {
    cells: [Edges; 1024],
    ends: [End; SMALL_ENDS],
    hints: Hints,
}

#[derive(Clone)]
struct Large {
    cells: [Edges; SPOTS],
    ends: Vec<End>,
}

pub struct Layout {
    /// Unused once there is a large part.
    small: Small,
    large: Option<Box<Large>>,
    end_count: usize,
    pub frame: Frame,
    pub hash: u64,
}

impl Clone for Layout {
    #[inline(always)]
    fn clone(&self) -> Self {
        // What can panic comes first, so that the rest is copied straight to its place.
        let large = self.large.as_deref().map(cloned);
        Self { large, ..*self }
    }

    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        self.large = source.large.as_deref().map(cloned);
        self.small = source.small;
        (self.end_count, self.frame, self.hash) = (source.end_count, source.frame, source.hash);
    }
}

#[cold]
fn cloned(large: &Large) -> Box<Large> {
    Box::new(large.clone())
}

impl Layout {
    /// Tiles that match each other, named as in a position: from column 1 and row 1.
    pub fn from_tiles(tiles: &[(Cell, Tile)]) -> (Self, Completed) {
        let width = tiles.iter().map(|(cell, _)| cell.file).max().unwrap_or(0);
        let height = tiles.iter().map(|(cell, _)| cell.rank).max().unwrap_or(0);
        let frame = Frame { origin: Spot::default(), width, height };
        let small = Small { cells: [Edges::NONE; _], ends: [End::default(); _], hints: Hints::NONE };
        let mut layout = Self { small, large: None, end_count: 0, frame, hash: 0 };
        let mut completed = Completed::default();
        for &(cell, tile) in tiles {
            if layout.needs_large_part() {
                layout.make_room();
            }
            let (cells, ends) = match &mut layout.large {
                Some(large) => (&mut large.cells[..], &mut large.ends[..]),
                None => (&mut layout.small.cells[..], &mut layout.small.ends[..]),
            };
            let spot = frame.spot(cell);
            let placement = Placement::new(Grid(cells).at(spot), tile.edges());
            Cascade::new(cells, &mut [End::default()]).put(spot, placement.tile, &placement.made);
            let mut tracks = Tracks::new(ends, &mut layout.small.hints, layout.end_count, frame);
            tracks.completed = completed;
            tracks.add_tile(spot, &placement.pieces);
            completed = tracks.completed;
            layout.end_count = tracks.count;
            layout.hash = hash::with_tile(layout.hash, spot.number_from(frame.origin), placement.key);
        }
        (layout, completed)
    }

    #[inline(always)]
    pub fn grid(&self) -> Grid<'_> {
        Grid(self.large.as_ref().map_or(&self.small.cells[..], |large| &large.cells))
    }

    #[inline(always)]
    pub fn at(&self, spot: Spot) -> Edges {
        self.grid().at(spot)
    }

    #[inline(always)]
    pub fn padded_ends(&self) -> &[End] {
        self.large.as_ref().map_or(&self.small.ends[..], |large| &large.ends)
    }

    #[inline(always)]
    pub fn ends(&self) -> &[End] {
        &self.padded_ends()[..self.end_count]
    }

    /// The two ends of each open track.
    #[inline(always)]
    pub fn tracks(&self) -> &[[End; 2]] {
        self.ends().as_chunks().0
    }

    /// The tracks in batches, each with its ends padded to the full length.
    #[inline(always)]
    pub fn batches(&self) -> impl Iterator<Item = (&[[End; 2]], &[End; 2 * BATCH])> {
        self.tracks().chunks(BATCH).zip(self.padded_ends().as_chunks().0)
    }

    /// Where an open end stands in [`Layout::ends`].
    #[inline(always)]
    pub fn index_of(&self, end: End) -> usize {
        self.small.hints.index_of(self.padded_ends(), end)
    }

    /// A quick guess at that, and the other end of the track. It may be wrong in a cave or a huge layout, and for an end
    /// that is not open it means nothing.
    #[inline(always)]
    pub fn guess_track(&self, end: End) -> (usize, End) {
        let index = self.small.hints.guess(end) % SMALL_ENDS;
        (index, self.padded_ends()[index ^ 1])
    }

    /// Whether some row or column has an empty cell between two tiles. Without one, the outline of the layout is as
    /// long as that of its box.
    #[inline(always)]
    pub fn has_cave(&self) -> bool {
        self.end_count as i32 != 2 * (self.frame.width + self.frame.height)
    }

    /// Whether a move's cell is open, and a tile of its shape matches the edges there.
    #[inline(always)]
    pub fn fits(&self, mv: Move) -> bool {
        let edges = self.at(mv.spot());
        edges.is_open() && edges.shapes() >> mv.shape_index() & 1 == 1
    }

    /// Makes a move whose tile fits. An error leaves the layout spoilt.
    #[inline(always)]
    pub fn lay(&mut self, mv: Move) -> Result<Completed, Overfilled> {
        if self.needs_large_part() {
            return self.lay_on_large_part(mv);
        }
        let pending = &mut [End::default(); SMALL_ENDS / 2];
        let Small { cells, ends, hints } = &mut self.small;
        lay_on(cells, pending, ends, hints, (&mut self.end_count, &mut self.frame, &mut self.hash), mv)
    }

    #[cold]
    #[inline(never)]
    fn lay_on_large_part(&mut self, mv: Move) -> Result<Completed, Overfilled> {
        self.make_room();
        let Large { cells, ends } = &mut **self.large.as_mut().expect("room was made");
        let pending = &mut vec![End::default(); ends.len().next_power_of_two()];
        lay_on(cells, pending, ends, &mut self.small.hints, (&mut self.end_count, &mut self.frame, &mut self.hash), mv)
    }

    /// Tells `laid` of each cell that a move would fill, and of its tile. The move's tile must fit.
    #[inline(always)]
    pub fn preview(&self, mv: Move, mut laid: impl FnMut(Spot, Edges)) -> Result<(), Overfilled> {
        let Some(large) = &self.large else {
            let mut cells = self.small.cells;
            return Cascade::new(&mut cells, &mut [End::default(); SMALL_ENDS / 2]).lay(
                mv,
                #[inline(always)]
                |spot, placement| laid(spot, placement.tile),
            );
        };
        large.preview(mv, &mut laid)
    }

    /// Whether the forced plays of a move can all be made. Its tile must fit.
    #[inline(never)]
    pub fn allows(&self, mv: Move) -> bool {
        self.preview(mv, |_, _| {}).is_ok()
    }

    /// Whether one more move may not fit in the small part. Forced tiles add neither ends nor rows or columns.
    #[inline(always)]
    fn needs_large_part(&self) -> bool {
        self.large.is_some() | (self.frame.extent() >= SMALL_EXTENT) | (self.end_count + NEW_ENDS > SMALL_ENDS)
    }

    fn make_room(&mut self) {
        let large = self.large.get_or_insert_with(|| {
            let mut large = Box::new(Large { cells: [Edges::NONE; _], ends: self.small.ends.into() });
            for spot in self.frame.cells().map(|cell| self.frame.spot(cell)) {
                large.cells[spot.number()] = Grid(&self.small.cells).at(spot);
            }
            large
        });
        large.ends.resize((self.end_count + NEW_ENDS).next_multiple_of(2 * BATCH).max(SMALL_ENDS), End::default());
    }
}

impl Large {
    #[cold]
    fn preview(&self, mv: Move, laid: &mut dyn FnMut(Spot, Edges)) -> Result<(), Overfilled> {
        let pending = &mut vec![End::default(); self.ends.len().next_power_of_two()];
        Cascade::new(&mut { self.cells }, pending).lay(mv, |spot, placement| laid(spot, placement.tile))
    }
}

#[inline(always)]
fn lay_on(
    cells: &mut [Edges],
    pending: &mut [End],
    ends: &mut [End],
    hints: &mut Hints,
    (end_count, frame, hash): (&mut usize, &mut Frame, &mut u64),
    mv: Move,
) -> Result<Completed, Overfilled> {
    let old_origin = frame.origin;
    *frame = frame.holding(mv.spot().beyond(old_origin));
    let origin = frame.origin;
    let mut sum = hash::renamed(*hash, old_origin.number_from(origin));
    let mut tracks = Tracks::new(ends, hints, *end_count, *frame);
    Cascade::new(cells, pending).lay(
        mv,
        #[inline(always)]
        |spot, placement| {
            tracks.add_tile(spot, &placement.pieces);
            sum = hash::with_tile(sum, spot.number_from(origin), placement.key);
        },
    )?;
    *end_count = tracks.count;
    *hash = sum;
    Ok(tracks.completed)
}
