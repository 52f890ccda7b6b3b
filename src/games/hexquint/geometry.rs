//! The two boards as bits of a `u64`.
//!
//! Both are numbered so that a step in any direction adds a constant modulo the number of cells. Moving a
//! whole set is then a rotation, and a mask drops what crossed the edge. The hexagon allows this because copies
//! of it tile the plane: a cell's bit is `(file + 13 * rank) mod 61`, counting both from 0.

use crate::rules::grid::{Cell, bits};

pub trait Geometry: Copy + Send + Sync + 'static {
    /// How many counters in a line win.
    const LINE: usize;
    const BOARD: &'static Board;
}

/// HexQuint's board.
#[derive(Clone, Copy)]
pub struct Hexagon;

/// The 8×8 board of Quint and Quad.
#[derive(Clone, Copy)]
pub struct Square<const LINE: usize>;

impl Geometry for Hexagon {
    const LINE: usize = 5;
    const BOARD: &'static Board = &Board::new(true);
}

impl<const LINE: usize> Geometry for Square<LINE> {
    const LINE: usize = LINE;
    const BOARD: &'static Board = &Board::new(false);
}

/// The directions of lines. The square board has the first two; the fourth only fills a vector.
pub const AXES: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, 0)];

/// The farthest that a set is ever moved: to the cell after a line.
const FARTHEST: i32 = 5;

pub struct Board {
    pub is_hex: bool,
    /// The number of files, and of ranks.
    pub size: i32,
    pub axes: usize,
    pub all: u64,
    pub edge: u64,
    cell_count: i32,
    rank_stride: i32,
    cells: [Cell; 64],
    neighbours: [u64; 64],
    /// By signed distance and axis: the cells that have a cell of the board that far from them.
    reach: [[u64; 4]; 2 * FARTHEST as usize + 1],
}

impl Board {
    const fn new(is_hex: bool) -> Self {
        let (size, axes, cell_count, rank_stride) = if is_hex { (9, 3, 61, 13) } else { (8, 2, 64, 8) };
        let mut board = Self {
            is_hex,
            size,
            axes,
            all: u64::MAX >> (64 - cell_count),
            edge: 0,
            cell_count,
            rank_stride,
            cells: [Cell::new(0, 0); 64],
            neighbours: [0; 64],
            reach: [[0; 4]; 2 * FARTHEST as usize + 1],
        };
        let mut square = 0;
        while square < size * size {
            let cell = Cell::new(square % size + 1, square / size + 1);
            if let Some(index) = board.index(cell) {
                board.add_cell(cell, index);
            }
            square += 1;
        }
        board
    }

    const fn add_cell(&mut self, cell: Cell, index: usize) {
        self.cells[index] = cell;
        let mut axis = 0;
        while axis < self.axes {
            let mut distance = -FARTHEST;
            while distance <= FARTHEST {
                match self.index(cell.offset((AXES[axis].0 * distance, AXES[axis].1 * distance))) {
                    Some(other) => {
                        self.reach[(distance + FARTHEST) as usize][axis] |= 1 << index;
                        self.neighbours[index] |= ((distance.abs() == 1) as u64) << other;
                    }
                    None => self.edge |= ((distance.abs() == 1) as u64) << index,
                }
                distance += 1;
            }
            axis += 1;
        }
    }

    /// The bit of a cell, if the cell is on the board.
    pub const fn index(&self, cell: Cell) -> Option<usize> {
        let inside = cell.file >= 1 && cell.file <= self.size && cell.rank >= 1 && cell.rank <= self.size;
        if !inside || (self.is_hex && (cell.file - cell.rank).abs() > 4) {
            return None;
        }
        Some(((cell.file - 1 + self.rank_stride * (cell.rank - 1)) % self.cell_count) as usize)
    }

    pub const fn cell(&self, index: usize) -> Cell {
        self.cells[index]
    }

    #[inline(always)]
    pub fn neighbours(&self, index: usize) -> u64 {
        self.neighbours[index & 63]
    }

    #[inline(always)]
    pub fn reach(&self, distance: i32) -> [u64; 4] {
        self.reach[(distance + FARTHEST) as usize]
    }

    /// Moves a set back by `distance` steps along an axis, round the edges. The bits beyond the board repeat the first.
    #[inline(always)]
    pub fn rotated(&self, set: u64, axis: usize, distance: i32) -> u64 {
        let turn = (distance * (AXES[axis].0 + self.rank_stride * AXES[axis].1)).rem_euclid(self.cell_count);
        (set >> turn) | (set << (self.cell_count - turn))
    }

    pub fn symmetries(&self) -> usize {
        if self.is_hex { 12 } else { 8 }
    }

    /// The image of a set under one of the board's symmetries.
    pub fn image(&self, set: u64, symmetry: usize) -> u64 {
        let image_of = |cell: Cell| {
            // Doubled coordinates put the centre of either board on a grid point.
            let centred = Cell::new(2 * cell.file - self.size - 1, 2 * cell.rank - self.size - 1);
            let turned = if self.is_hex { centred.hex_image(symmetry) } else { centred.square_image(symmetry) };
            Cell::new((turned.file + self.size + 1) / 2, (turned.rank + self.size + 1) / 2)
        };
        bits(set).filter_map(|index| self.index(image_of(self.cell(index)))).fold(0, |image, index| image | 1 << index)
    }
}
