//! A cell by its name.

use std::fmt::{self, Write};

/// The six neighbours on a hex grid as (file, rank) steps, in turning order, so that `d + 3` is opposite `d`.
///
/// ```text
///      2   1
///    3   .   0
///      4   5
/// ```
pub const HEX_DIRECTIONS: [(i32, i32); 6] = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)];

/// The eight neighbours on a square grid, in turning order. The even ones share a side.
pub const SQUARE_DIRECTIONS: [(i32, i32); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// Files and ranks count from 1: `a1` is (1, 1).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Cell {
    pub file: i32,
    pub rank: i32,
}

impl Cell {
    pub const fn new(file: i32, rank: i32) -> Self {
        Self { file, rank }
    }

    pub const fn offset(self, (files, ranks): (i32, i32)) -> Self {
        Self::new(self.file + files, self.rank + ranks)
    }

    /// Reads a lower-case name from the front of `text`, and returns what follows it too.
    pub fn parse_prefix(text: &str) -> Option<(Self, &str)> {
        let letters = text.bytes().take_while(u8::is_ascii_lowercase).count();
        let digits = text.bytes().skip(letters).take_while(u8::is_ascii_digit).count();
        if !(1..=2).contains(&letters) || !(1..=2).contains(&digits) || text.as_bytes()[letters] == b'0' {
            return None;
        }
        let file = text.bytes().take(letters).fold(0, |file, letter| file * 26 + i32::from(letter - b'a') + 1);
        let rank = text[letters..letters + digits].parse().ok()?;
        Some((Self::new(file, rank), &text[letters + digits..]))
    }

    /// Reads a whole lower-case name.
    pub fn parse(text: &str) -> Option<Self> {
        Self::parse_prefix(text).and_then(|(cell, rest)| rest.is_empty().then_some(cell))
    }

    /// `a` to `z`, then `aa`, `ab` and so on.
    pub fn file_name(file: i32) -> String {
        file_letters(file).collect()
    }

    /// The offset that names a boardless game's tiles: its leftmost file becomes `b` and its lowest rank 2.
    pub fn shift_to_b2(tiles: impl Iterator<Item = Self>) -> (i32, i32) {
        let corner = tiles.reduce(|corner, cell| Self::new(corner.file.min(cell.file), corner.rank.min(cell.rank)));
        corner.map_or((0, 0), |corner| (2 - corner.file, 2 - corner.rank))
    }

    /// The cell's image under one of the 12 symmetries of a hex grid about (0, 0).
    pub fn hex_image(self, symmetry: usize) -> Self {
        let mirrored = if symmetry < 6 { self } else { Self::new(self.rank, self.file) };
        (0..symmetry % 6).fold(mirrored, |cell, _| Self::new(cell.file - cell.rank, cell.file))
    }

    /// The cell's image under one of the 8 symmetries of a square grid about (0, 0).
    pub fn square_image(self, symmetry: usize) -> Self {
        let mirrored = if symmetry < 4 { self } else { Self::new(self.rank, self.file) };
        (0..symmetry % 4).fold(mirrored, |cell, _| Self::new(-cell.rank, cell.file))
    }
}

fn file_letters(file: i32) -> impl Iterator<Item = char> {
    let letter = |index: i32| char::from(b'a' + index.rem_euclid(26) as u8);
    let first = (file > 26).then(|| letter((file - 1) / 26 - 1));
    first.into_iter().chain([letter(file - 1)])
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        file_letters(self.file).try_for_each(|letter| f.write_char(letter))?;
        match u32::try_from(self.rank).ok().and_then(|rank| char::from_digit(rank, 10)) {
            // Listing a position's moves is mostly this, and one letter is much faster to write than a number.
            Some(digit) => f.write_char(digit),
            None => write!(f, "{}", self.rank),
        }
    }
}
