//! Sets of cells, empty or not, with a word for each rank.

use super::{Content, Directions, Layout, Pieces, Site, Tiling, Word};
use std::marker::PhantomData;

/// A set of sites in the box round a layout, widened by `MARGIN` cells on every side.
#[derive(Clone)]
pub struct Area<T, W: Word, const MARGIN: usize = 2> {
    rows: W::Array<W>,
    width: usize,
    height: usize,
    tiling: PhantomData<T>,
}

impl<T: Tiling, W: Word, C: Content> Layout<T, W, C> {
    /// The sites of some pieces.
    #[inline(always)]
    pub fn area(&self, pieces: Pieces<W>) -> Area<T, W> {
        self.wide_area(pieces)
    }

    #[inline(always)]
    pub fn wide_area<const MARGIN: usize>(&self, pieces: Pieces<W>) -> Area<T, W, MARGIN> {
        let length = |last: i8| (last as usize + 1 + 2 * MARGIN).min(W::BITS);
        let (width, height) = (length(self.high.x), length(self.high.y));
        let mut area = Area { rows: W::array(W::ZERO), width, height, tiling: PhantomData };
        for piece in pieces {
            area.insert(self.site(piece));
        }
        area
    }

    /// The empty cells that are joined to a piece, or site (0, 0) if there is none yet.
    #[inline(always)]
    pub fn frontier(&self) -> Area<T, W> {
        let mut frontier = self.area(self.pieces()).border(T::LINKS);
        if self.pieces().is_empty() {
            frontier.insert(Site::ZERO);
        }
        frontier
    }
}

impl<T: Tiling, W: Word, const MARGIN: usize> Area<T, W, MARGIN> {
    #[inline(always)]
    fn index(coordinate: i8) -> usize {
        (coordinate as usize).wrapping_add(MARGIN) % W::BITS
    }

    #[inline(always)]
    pub fn insert(&mut self, site: Site) {
        let row = &mut self.rows[Self::index(site.y)];
        *row = *row | W::from(true) << Self::index(site.x);
    }

    #[inline(always)]
    pub fn remove(&mut self, site: Site) {
        let row = &mut self.rows[Self::index(site.y)];
        *row = *row & !(W::from(true) << Self::index(site.x));
    }

    /// Whether each of the 16 cells from a site rightwards is in the set, the site's own in the lowest bit.
    #[inline(always)]
    pub fn run_from(&self, site: Site) -> u16 {
        (self.rows[Self::index(site.y)] >> Self::index(site.x)).low_half_word()
    }

    #[inline(always)]
    pub fn has(&self, site: Site) -> bool {
        self.run_from(site) & 1 != 0
    }

    /// The directions in which a site's neighbours are in the set.
    #[inline(always)]
    pub fn neighbours(&self, site: Site) -> Directions {
        let mut found = 0;
        for (direction, step) in T::STEPS.iter().enumerate() {
            let run = self.run_from(site + Site::new(-1, step.y));
            found |= ((run >> (step.x + 1)) as u8 & 1) << direction;
        }
        found
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        let mut size = 0;
        for row in 0..self.height {
            size += self.rows[row % W::BITS].ones();
        }
        size
    }

    /// Calls `visit` with each site, rank by rank from the lowest.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Site)) {
        for row in 0..self.height {
            for column in Pieces(self.rows[row % W::BITS]) {
                visit(Site::new(column as i8, row as i8) - Site::new(MARGIN as i8, MARGIN as i8));
            }
        }
    }

    #[inline(always)]
    fn by_row(&self, mut row_at: impl FnMut(usize) -> W) -> Self {
        let mut rows = W::array(W::ZERO);
        for row in 0..self.height {
            rows[row % W::BITS] = row_at(row % W::BITS);
        }
        Self { rows, ..*self }
    }

    /// An empty set in the same box.
    #[inline(always)]
    pub fn cleared(&self) -> Self {
        Self { rows: W::array(W::ZERO), ..*self }
    }

    #[inline(always)]
    pub fn and(&self, other: &Self) -> Self {
        self.by_row(|row| self.rows[row] & other.rows[row])
    }

    #[inline(always)]
    pub fn or(&self, other: &Self) -> Self {
        self.by_row(|row| self.rows[row] | other.rows[row])
    }

    #[inline(always)]
    pub fn minus(&self, other: &Self) -> Self {
        self.by_row(|row| self.rows[row] & !other.rows[row])
    }

    /// The other sites of the box.
    #[inline(always)]
    pub fn complement(&self) -> Self {
        self.by_row(|row| !self.rows[row] & !W::ZERO >> (W::BITS - self.width))
    }

    /// One rank of the sites that lie one step, in some directions, from a member.
    #[inline(always)]
    fn stepped_row(&self, row: usize, directions: Directions) -> W {
        let mut reached = W::ZERO;
        for (direction, step) in T::STEPS.iter().enumerate() {
            if directions >> direction & 1 != 0 {
                let source = self.rows[row.wrapping_sub(step.y as usize) % W::BITS];
                reached = reached | if step.x < 0 { source >> 1 } else { source << step.x as usize };
            }
        }
        reached
    }

    /// The sites outside the set that lie one step, in some directions, from a member.
    #[inline(always)]
    pub fn border(&self, directions: Directions) -> Self {
        self.by_row(
            #[inline(always)]
            |row| self.stepped_row(row, directions) & !self.rows[row],
        )
    }

    /// The sites that have a member at most `across` files to either side, on their own rank or up to `above` higher.
    #[inline(always)]
    pub fn widened(&self, across: usize, above: usize) -> Self {
        self.by_row(
            #[inline(always)]
            |row| {
                let members = (0..=above).fold(W::ZERO, |members, up| members | self.rows[(row + up) % W::BITS]);
                (0..across).fold(members, |near, _| near | near << 1 | near >> 1)
            },
        )
    }

    /// The sites from which a path across the sides of cells leads out of the box without entering the set.
    #[inline(always)]
    pub fn outside(&self) -> Self {
        let free = self.complement();
        let edges = W::from(true) | W::from(true) << (self.width - 1);
        let mut outside = free.by_row(|row| if row == 0 || row + 1 == self.height { free.rows[row] } else { edges });
        loop {
            let mut has_grown = false;
            for row in 1..self.height - 1 {
                let fresh = outside.stepped_row(row, T::SIDES) & free.rows[row] & !outside.rows[row];
                outside.rows[row] = outside.rows[row] | fresh;
                has_grown |= fresh != W::ZERO;
            }
            if !has_grown {
                return outside;
            }
        }
    }
}
