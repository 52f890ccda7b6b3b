//! Which moves can fill a given cell, found without making any.
//!
//! Where no row or column has a gap, the outline of a layout is four staircases. Forced plays then stay within one
//! step of one staircase: they run along its floor, round its corner and up its wall, and fill the rectangle between.
//! So a cell beside the layout is forced only along a chain of such cells, and no colour ever enters a cell three
//! times. The same holds in any layout until the forced plays come to a *cave end*, which faces another tile.

use super::layout::Layout;
use super::spot::{End, Move, Spot};
use super::tile::Direction;
use crate::rules::grid::bits;
use smallvec::SmallVec;

/// Moves whose tiles fit, as cells with a bit for each shape. In a cave they may be illegal.
#[derive(Default)]
pub struct MoveSet(SmallVec<[(Spot, u8); 32]>);

impl MoveSet {
    #[inline(always)]
    pub fn shapes_at(&self, spot: Spot) -> u8 {
        self.0.iter().find(|entry| entry.0 == spot).map_or(0, |entry| entry.1)
    }

    #[inline(always)]
    pub fn insert(&mut self, spot: Spot, shapes: u8) {
        match self.0.iter_mut().find(|entry| entry.0 == spot) {
            Some(entry) => entry.1 |= shapes,
            None => self.0.push((spot, shapes)),
        }
    }

    #[inline(always)]
    pub fn keep_only(&mut self, other: &MoveSet) {
        self.retain(|spot| other.shapes_at(spot));
    }

    /// Keeps only the shapes that `allowed` gives for each cell.
    #[inline(always)]
    pub fn retain(&mut self, allowed: impl Fn(Spot) -> u8) {
        self.0.iter_mut().for_each(|(spot, shapes)| *shapes &= allowed(*spot));
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Move> {
        self.0.iter().flat_map(|&(spot, shapes)| bits(shapes).map(move |shape| Move::new(spot, shape)))
    }

    #[inline(always)]
    pub fn cells(&self) -> &[(Spot, u8)] {
        &self.0
    }
}

impl Layout {
    /// Adds the moves that may fill an open cell: those on it, and those that force it along a chain.
    pub fn add_moves_filling(&self, target: Spot, moves: &mut MoveSet) {
        moves.insert(target, self.at(target).shapes());
        let mut chain = SmallVec::<[Spot; 16]>::new();
        chain.push(target);
        let mut followed = 0;
        while let Some(&link) = chain.get(followed) {
            followed += 1;
            let edges = self.at(link);
            let mut open = 0_u8;
            for direction in Direction::ALL {
                open |= u8::from(self.at(link.step(direction)).is_open()) << direction as u8;
            }
            for direction in bits(open) {
                let direction = Direction::from_index(direction);
                let spot = link.step(direction);
                let neighbour = self.at(spot);
                moves.insert(spot, neighbour.shapes_forcing(edges, direction.opposite()));
                // A forced tile uses up the colour that forced it, and hands on the other.
                let hands_on = neighbour.has_both_colours() | neighbour.lacks_a_colour_of(edges);
                if hands_on && !chain.contains(&spot) {
                    chain.push(spot);
                }
            }
        }
    }

    /// Adds the moves whose forced plays may come to a cave end.
    #[inline(always)]
    pub fn add_cave_moves(&self, moves: &mut MoveSet) {
        if !self.has_cave() {
            return;
        }
        // The row or column that an end runs along, and how far along it is.
        let place = |end: End| {
            let (column, row) = end.spot().beyond(self.frame.origin);
            let (line, along) = if end.heading().is_across() { (row, column) } else { (column, row) };
            let is_rising = matches!(end.heading(), Direction::Right | Direction::Down);
            (line as usize % 64, if is_rising { along as u8 } else { !along as u8 })
        };
        let mut outermost = [[0_u8; 64]; 4];
        for &end in self.ends() {
            let (line, along) = place(end);
            let furthest = &mut outermost[end.heading() as usize][line];
            *furthest = along.max(*furthest);
        }
        for &end in self.ends() {
            let (line, along) = place(end);
            if along < outermost[end.heading() as usize][line] {
                self.add_moves_filling(end.spot(), moves);
            }
        }
    }

    /// The shapes that force a neighbour of this open cell, a bit for each.
    #[inline(always)]
    pub fn shapes_that_force(&self, spot: Spot) -> u8 {
        let mut shapes = 0;
        for direction in Direction::ALL {
            let neighbour = self.at(spot.step(direction));
            shapes |= self.at(spot).shapes_forcing(neighbour, direction) * u8::from(neighbour.is_open());
        }
        shapes
    }

    #[inline(always)]
    pub fn illegal_among(&self, moves: &MoveSet) -> MoveSet {
        let mut illegal = MoveSet::default();
        for &(spot, shapes) in moves.cells() {
            for shape in bits(shapes & self.shapes_that_force(spot)) {
                if !self.allows(Move::new(spot, shape)) {
                    illegal.insert(spot, 1 << shape);
                }
            }
        }
        illegal
    }
}
