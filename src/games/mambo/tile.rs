//! A tile, and the three points that it colours. Red is White's colour, and blue is Black's.

use crate::rules::Side;
use crate::rules::layout::{Content, Site};
use std::ops::Not;

/// A point has the site of the cell whose top it is. These lead from a cell to its top, lower right and lower left.
pub const TO_POINTS: [Site; 3] = [Site::ZERO, Site::new(0, -1), Site::new(-1, -1)];
/// The same three corners, as steps that are three times too long.
const CORNERS: [Site; 3] = [Site::new(1, 2), Site::new(1, -1), Site::new(-2, -1)];

const LETTERS: [char; 2] = ['r', 'b'];

/// A band joins two of its points. The third is a tip of the other colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile {
    pub band: Side,
    pub tip: u8,
}

impl Tile {
    /// By a move's detail.
    #[inline(always)]
    pub fn numbered(number: u16) -> Self {
        Self { band: Side::BOTH[usize::from(number >= 3)], tip: (number % 3) as u8 }
    }

    #[inline(always)]
    pub fn number(self) -> u16 {
        3 * self.band.index() as u16 + u16::from(self.tip)
    }

    #[inline(always)]
    pub fn colour(self, corner: usize) -> Side {
        if corner == usize::from(self.tip) { !self.band } else { self.band }
    }

    /// The set of the tiles, by their numbers, that keep the colours of a cell's points.
    #[inline(always)]
    pub fn fitting(colours: [Option<Side>; 3]) -> u8 {
        const WITH_RED: [u8; 3] = [0b001_110, 0b010_101, 0b100_011];
        let fitting = |corner: usize| match colours[corner] {
            Some(Side::White) => WITH_RED[corner],
            Some(Side::Black) => !WITH_RED[corner],
            None => u8::MAX,
        };
        0b111_111 & fitting(0) & fitting(1) & fitting(2)
    }
}

impl Not for Tile {
    type Output = Tile;

    fn not(self) -> Tile {
        Tile { band: !self.band, ..self }
    }
}

impl Content for Tile {
    #[inline(always)]
    fn owner(self) -> Option<Side> {
        Some(self.band)
    }

    fn text(self) -> String {
        (0..3).map(|corner| LETTERS[self.colour(corner).index()]).collect()
    }

    fn parse(text: &str) -> Option<Self> {
        (0..6).map(Tile::numbered).find(|tile| tile.text() == text)
    }

    /// Half of the grid's symmetries would move the points to the other corners.
    fn image(self, image: impl Fn(Site) -> Site) -> Option<Self> {
        let tip = CORNERS.iter().position(|&corner| corner == image(CORNERS[usize::from(self.tip)]))?;
        Some(Tile { tip: tip as u8, ..self })
    }
}
