//! What a picture needs to know, in the names of cells.
//!
//! A [`Cell`]'s `file` is its column, with 0 for `@` and 1 for `A`. Its `rank` is its row, which counts downwards from
//! 0 for the row above the tiles.

use super::rules::Ending;
use super::spot::{End, Spot};
use super::tile::Edges;
use super::{Direction, Move, Position, Rules, Tile};
use crate::rules::Side;
use crate::rules::grid::Cell;

impl Position {
    pub fn rules_in_force(&self) -> Rules {
        self.rules
    }

    /// How many columns and rows hold tiles.
    pub fn size(&self) -> (i32, i32) {
        (self.layout.frame.width, self.layout.frame.height)
    }

    /// The tiles, row by row from the top.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.layout.frame.cells().filter_map(|cell| Some((cell, self.tile_at(cell)?)))
    }

    pub fn tile_at(&self, cell: Cell) -> Option<Tile> {
        let frame = self.layout.frame;
        let is_inside = (1..=frame.width).contains(&cell.file) && (1..=frame.height).contains(&cell.rank);
        is_inside.then(|| self.layout.at(frame.spot(cell)).tile())?
    }

    pub fn move_cell(&self, mv: Move) -> Cell {
        self.layout.frame.cell(mv.spot())
    }

    /// The tiles that a legal move lays: the chosen one, and then those that it forces.
    pub fn tiles_laid(&self, mv: Move) -> Vec<(Cell, Tile)> {
        let layout = &self.layout;
        let mut laid = Vec::new();
        let note = |spot, tile: Edges| laid.extend(tile.tile().map(|tile| (layout.frame.cell(spot), tile)));
        layout.preview(mv, note).expect("the move is legal");
        laid
    }

    /// What a move adds to the column and the row in the name of every cell.
    pub fn name_shift(&self, mv: Move) -> (i32, i32) {
        let cell = self.move_cell(mv);
        (i32::from(cell.file == 0), i32::from(cell.rank == 0))
    }

    /// The colour and the cells, in order, of a loop or line that won the game. A loop's first cell is not repeated.
    pub fn winning_track(&self) -> Option<(Side, Vec<Cell>)> {
        let frame = self.layout.frame;
        match self.ending? {
            Ending::Line(winner) => {
                let is_line = |ends: &&[End; 2]| ends[0].colour() == winner && frame.is_spanned_by(**ends);
                let [end, _] = self.layout.tracks().iter().find(is_line)?;
                Some((winner, self.follow(end.spot().step(end.heading().opposite()), end.heading()).0))
            }
            Ending::Loop(winner) => self.tiles().find_map(|(cell, tile)| {
                let entry = Direction::ALL.into_iter().find(|&side| tile.colour(side) == winner)?;
                let (cells, is_loop) = self.follow(frame.spot(cell), entry);
                is_loop.then_some((winner, cells))
            }),
            Ending::Stalemate | Ending::SizeLimit => None,
        }
    }

    /// The cells of the track that enters a tile by one side, from there on, and whether it comes back.
    fn follow(&self, first: Spot, mut entry: Direction) -> (Vec<Cell>, bool) {
        let mut cells = Vec::new();
        let mut spot = first;
        while let Some(tile) = self.layout.at(spot).tile() {
            cells.push(self.layout.frame.cell(spot));
            let exit = tile.shape.exit(entry);
            spot = spot.step(exit);
            entry = exit.opposite();
            if spot == first {
                return (cells, true);
            }
        }
        (cells, false)
    }
}
