//! Open ends with the names of their cells, and how two of them lie to each other.
//!
//! All this is 16-bit arithmetic with no branch and no table, so that a batch of tracks is worked on at once.

use super::frame::Frame;
use super::spot::End;

/// How many tracks are worked on at once. Lists of ends are padded to a whole number of batches.
pub const BATCH: usize = 16;

/// A number of columns and one of rows.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Vector {
    pub columns: i16,
    pub rows: i16,
}

impl Vector {
    #[inline(always)]
    pub fn dot(self, other: Vector) -> i16 {
        self.columns * other.columns + self.rows * other.rows
    }

    #[inline(always)]
    pub fn to(self, other: Vector) -> Vector {
        Vector { columns: other.columns - self.columns, rows: other.rows - self.rows }
    }

    #[inline(always)]
    pub fn steps(self) -> i16 {
        self.columns.abs() + self.rows.abs()
    }
}

/// An open end, the cell that it enters, and one step in its heading.
#[derive(Clone, Copy, Default)]
pub struct Tip {
    pub end: End,
    pub cell: Vector,
    pub step: Vector,
}

impl Tip {
    #[inline(always)]
    pub fn new(end: End, frame: Frame) -> Self {
        let (column, row) = end.spot().beyond(frame.origin.offset((-1, -1)));
        let entry = end.edge() as i16 & 3;
        let step = Vector {
            columns: i16::from(entry == 3) - i16::from(entry == 1),
            rows: i16::from(entry == 0) - i16::from(entry == 2),
        };
        Self { end, cell: Vector { columns: column as i16 - 1, rows: row as i16 - 1 }, step }
    }

    /// How many cells further `other` is in the direction that this end is heading.
    #[inline(always)]
    pub fn ahead(self, other: Tip) -> i16 {
        self.cell.to(other.cell).dot(self.step)
    }

    /// Whether neither end is behind the other. Outside caves, only then can one move fill the cells of both.
    #[inline(always)]
    pub fn faces(self, other: Tip) -> bool {
        (self.ahead(other) | other.ahead(self)) >= 0
    }

    /// How many columns or rows of the box lie behind its cell, if it is heading as `other` is.
    #[inline(always)]
    pub fn behind_along(self, other: Tip, frame: Frame) -> i16 {
        let is_falling = other.step.columns + other.step.rows < 0;
        self.cell.dot(other.step) + if is_falling { other.box_length(frame) } else { -1 }
    }

    /// How many cells the box has in its heading.
    #[inline(always)]
    pub fn box_length(self, frame: Frame) -> i16 {
        if self.step.rows == 0 { frame.width as i16 } else { frame.height as i16 }
    }

    /// Whether it leaves the box.
    #[inline(always)]
    pub fn is_at_edge(self, frame: Frame) -> bool {
        self.behind_along(self, frame) == self.box_length(frame)
    }
}

/// What `measure` gives for the two tips of each track in a batch.
#[inline(always)]
pub fn measured<T: Copy + Default>(
    ends: &[End; 2 * BATCH],
    frame: Frame,
    measure: impl Fn(Tip, Tip) -> T,
) -> [T; BATCH] {
    let mut measures = [T::default(); BATCH];
    for index in 0..BATCH {
        measures[index] = measure(Tip::new(ends[2 * index], frame), Tip::new(ends[2 * index + 1], frame));
    }
    // Otherwise the compiler merges this loop with the one that reads its results, and uses no vector instructions.
    *std::hint::black_box(&measures)
}
