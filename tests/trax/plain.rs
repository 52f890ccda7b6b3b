//! The plain twin of the rules: a map of tiles, in which forced plays are searched for and tracks are walked.

use quintile::internal::games::trax::{Position, Rules};
use quintile::{Side, Verdict};
use std::collections::{BTreeMap, BTreeSet};

/// A column and a row.
type Cell = (i32, i32);
/// The colours at the top, right, bottom and left.
type Tile = [u8; 4];

const STEPS: [Cell; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
const TILES: [(Tile, char, char); 6] = [
    (*b"wbwb", '+', 'P'),
    (*b"bwbw", '+', 'p'),
    (*b"wbbw", '/', 'S'),
    (*b"bwwb", '/', 's'),
    (*b"wwbb", '\\', 'B'),
    (*b"bbww", '\\', 'b'),
];

fn step(cell: Cell, side: usize) -> Cell {
    (cell.0 + STEPS[side].0, cell.1 + STEPS[side].1)
}

#[derive(Clone)]
pub struct Table {
    /// The leftmost column and the top row are 1.
    tiles: BTreeMap<Cell, Tile>,
    rules: Rules,
    side: Side,
}

impl Table {
    pub fn start(rules: Rules) -> Self {
        Self { tiles: BTreeMap::new(), rules, side: Side::White }
    }

    fn size(&self) -> Cell {
        self.tiles.keys().fold((0, 0), |size, cell| (size.0.max(cell.0), size.1.max(cell.1)))
    }

    fn entering(&self, cell: Cell) -> [Option<u8>; 4] {
        [0, 1, 2, 3].map(|side| self.tiles.get(&step(cell, side)).map(|tile| tile[(side + 2) % 4]))
    }

    fn fitting(&self, cell: Cell) -> Vec<(Tile, char)> {
        let entering = self.entering(cell);
        let fits = |tile: &Tile| (0..4).all(|side| entering[side].is_none_or(|colour| colour == tile[side]));
        TILES.iter().filter(|(tile, ..)| fits(tile)).map(|&(tile, shape, _)| (tile, shape)).collect()
    }

    fn after(&self, cell: Cell, tile: Tile) -> Option<Self> {
        let mut next = Self { side: !self.side, ..self.clone() };
        next.tiles.insert(cell, tile);
        let mut pending = vec![cell];
        while let Some(laid) = pending.pop() {
            for cell in (0..4).map(|side| step(laid, side)) {
                let count = |colour| next.entering(cell).iter().filter(|&&found| found == Some(colour)).count();
                match count(b'w').max(count(b'b')) {
                    _ if next.tiles.contains_key(&cell) => {}
                    0 | 1 => {}
                    2 => {
                        next.tiles.insert(cell, next.fitting(cell)[0].0);
                        pending.push(cell);
                    }
                    _ => return None,
                }
            }
        }
        let shift = (i32::from(cell.0 == 0), i32::from(cell.1 == 0));
        next.tiles = next.tiles.into_iter().map(|(cell, tile)| ((cell.0 + shift.0, cell.1 + shift.1), tile)).collect();
        Some(next)
    }

    pub fn after_move(&self, cell: Cell, shape: char) -> Self {
        self.after(cell, self.fitting(cell).into_iter().find(|fitting| fitting.1 == shape).unwrap().0).unwrap()
    }

    /// Each tile that matches its neighbours, with its cell and shape.
    fn placements(&self) -> Vec<(Cell, Tile, char)> {
        let beside: BTreeSet<Cell> =
            self.tiles.keys().flat_map(|&cell| (0..4).map(move |side| step(cell, side))).collect();
        let empty = beside.into_iter().filter(|cell| !self.tiles.contains_key(cell));
        empty.flat_map(|cell| self.fitting(cell).into_iter().map(move |(tile, shape)| (cell, tile, shape))).collect()
    }

    /// How many of those would lead three tracks of one colour into a cell.
    pub fn overfilling_moves(&self) -> usize {
        self.placements().into_iter().filter(|&(cell, tile, _)| self.after(cell, tile).is_none()).count()
    }

    /// The table after each move, by the move's name, whether or not the game is over.
    pub fn moves(&self) -> BTreeMap<String, Table> {
        if self.tiles.is_empty() {
            let first =
                |(tile, shape, _): (Tile, char, char)| (format!("@0{shape}"), self.after((0, 0), tile).unwrap());
            return [TILES[0], TILES[2]].map(first).into();
        }
        let named = |(cell, tile, shape): (Cell, Tile, char)| {
            let name = Position::cell_name(quintile::internal::rules::grid::Cell::new(cell.0, cell.1));
            let next = self.after(cell, tile)?;
            let is_too_large = next.size().0.max(next.size().1) > 8 && self.rules.is_eight_by_eight();
            (!is_too_large).then_some((format!("{name}{shape}"), next))
        };
        self.placements().into_iter().filter_map(named).collect()
    }

    /// The empty cell that the track leaving `start` by `side` runs into; `None` if it is a loop.
    fn end_of_track(&self, start: Cell, mut side: usize) -> Option<Cell> {
        let mut cell = step(start, side);
        while let Some(tile) = self.tiles.get(&cell) {
            if cell == start {
                return None;
            }
            let entry = (side + 2) % 4;
            side = (0..4).find(|&exit| exit != entry && tile[exit] == tile[entry]).unwrap();
            cell = step(cell, side);
        }
        Some(cell)
    }

    fn has_won(&self, side: Side) -> bool {
        let (width, height) = self.size();
        self.tiles.iter().any(|(&cell, tile)| {
            let sides = (0..4).filter(|&index| tile[index] == side.letter() as u8);
            let ends: Option<Vec<Cell>> = sides.map(|side| self.end_of_track(cell, side)).collect();
            ends.is_none_or(|ends| {
                let spans = |first: i32, second: i32, size| {
                    size >= 8 && (first.min(second), first.max(second)) == (0, size + 1)
                };
                self.rules != Rules::Loop && (spans(ends[0].0, ends[1].0, width) || spans(ends[0].1, ends[1].1, height))
            })
        })
    }

    /// Who has a loop or a line. If both have, it is the player who has just moved.
    pub fn winner(&self) -> Option<Side> {
        [!self.side, self.side].into_iter().find(|&side| self.has_won(side))
    }

    pub fn verdict(&self) -> Option<Verdict> {
        let without_moves = if self.rules == Rules::LastLoses { Verdict::Win(self.side) } else { Verdict::Draw };
        self.winner().map(Verdict::Win).or_else(|| self.moves().is_empty().then_some(without_moves))
    }

    pub fn fen(&self) -> String {
        let letter = |tile: &Tile| TILES.iter().find(|(other, ..)| other == tile).unwrap().2;
        let cell = |&(column, row): &Cell| quintile::internal::rules::grid::Cell::new(column, -row);
        let letters: Vec<_> = self.tiles.iter().map(|(place, tile)| (cell(place), letter(tile))).collect();
        let board =
            if letters.is_empty() { "-".into() } else { quintile::internal::rules::grid::write_layout(&letters) };
        format!("{board} {}", self.side.letter())
    }
}
