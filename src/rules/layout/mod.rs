//! Pieces on an unbounded grid of hexagons or squares: what every boardless game needs of its table.
//!
//! A piece is whatever fills one cell. Pieces are numbered, and each file and rank keeps the set of those in it, so
//! the piece on a cell is the intersection of two sets, and groups are found by arithmetic on words.

mod area;
mod groups;
mod pieces;
mod site;
mod symmetry;
#[cfg(test)]
mod tests;
mod tiling;
mod windows;

pub use area::Area;
pub use pieces::{Pieces, Word};
pub use site::{Chart, Site};
pub use symmetry::key_of;
pub use tiling::{Directions, Hexagons, Ring, Squares, SquaresWithCorners, Tiling};
pub use windows::{Prospect, Prospects, Shapes, Window, Windows, line};

use super::Side;
use std::hash::Hash;
use std::marker::PhantomData;

/// What fills a cell.
pub trait Content: Copy + Eq + Hash + Send + Sync + 'static {
    /// Whose it is, for [`Layout::of`], rings, groups and shapes.
    fn owner(self) -> Option<Side>;

    /// Whose the second thing on the cell is, such as a stone on a tile, for [`Layout::held_by`].
    #[inline(always)]
    fn holder(self) -> Option<Side> {
        None
    }

    /// Its form in a FEN: a letter, or a few letters and digits.
    fn text(self) -> String;

    /// Reads [`Content::text`].
    fn parse(text: &str) -> Option<Self>;

    /// What it becomes when every step is turned or mirrored by `image`; `None` if the game lacks that symmetry.
    fn image(self, _image: impl Fn(Site) -> Site) -> Option<Self> {
        Some(self)
    }
}

/// A plain piece of one side's colour.
impl Content for Side {
    #[inline(always)]
    fn owner(self) -> Option<Side> {
        Some(self)
    }

    fn text(self) -> String {
        self.letter().into()
    }

    fn parse(text: &str) -> Option<Self> {
        Side::BOTH.into_iter().find(|side| text.chars().eq([side.letter()]))
    }
}

/// Its pieces, with the cells round them that are looked at, must span at most as many files and ranks as `W` has bits.
#[derive(Clone, Copy)]
pub struct Layout<T, W: Word, C: Content> {
    sites: W::Array<Site>,
    contents: W::Array<Option<C>>,
    files: W::Array<Pieces<W>>,
    ranks: W::Array<Pieces<W>>,
    links: W::Array<Pieces<W>>,
    rings: W::Array<Ring>,
    /// A piece that has no owner is in both sets.
    by_owner: [Pieces<W>; 2],
    by_holder: [Pieces<W>; 2],
    /// A box round the pieces. It is tight, and begins at (0, 0), after [`Layout::rebase`].
    low: Site,
    high: Site,
    /// Where site (0, 0) lies on the table.
    pub corner: [i64; 2],
    key: u64,
    tiling: PhantomData<T>,
}

impl<T: Tiling, W: Word, C: Content> Default for Layout<T, W, C> {
    fn default() -> Self {
        Self {
            sites: W::array(Site::ZERO),
            contents: W::array(None),
            files: W::array(Pieces::NONE),
            ranks: W::array(Pieces::NONE),
            links: W::array(Pieces::NONE),
            rings: W::array(Ring::default()),
            by_owner: [Pieces::NONE; 2],
            by_holder: [Pieces::NONE; 2],
            low: Site::ZERO,
            high: Site::ZERO,
            corner: [0; 2],
            key: 0,
            tiling: PhantomData,
        }
    }
}

impl<T: Tiling, W: Word, C: Content> Layout<T, W, C> {
    #[inline(always)]
    pub fn pieces(&self) -> Pieces<W> {
        self.by_owner[0] | self.by_owner[1]
    }

    #[inline(always)]
    pub fn of(&self, side: Side) -> Pieces<W> {
        self.by_owner[side.index()] - self.by_owner[(!side).index()]
    }

    #[inline(always)]
    pub fn held_by(&self, side: Side) -> Pieces<W> {
        self.by_holder[side.index()]
    }

    /// The pieces that have no owner.
    #[inline(always)]
    pub fn neutral(&self) -> Pieces<W> {
        self.by_owner[0] & self.by_owner[1]
    }

    #[inline(always)]
    pub fn site(&self, piece: usize) -> Site {
        self.sites[piece % W::BITS]
    }

    #[inline(always)]
    pub fn content(&self, piece: usize) -> C {
        self.contents[piece % W::BITS].expect("the piece is on the table")
    }

    /// The pieces that are joined to one.
    #[inline(always)]
    pub fn links(&self, piece: usize) -> Pieces<W> {
        self.links[piece % W::BITS]
    }

    #[inline(always)]
    pub fn ring(&self, piece: usize) -> Ring {
        self.rings[piece % W::BITS]
    }

    /// The upper right corner of the box round the pieces.
    #[inline(always)]
    pub fn high(&self) -> Site {
        self.high
    }

    /// A hash of what lies on which site, which is the same wherever on the table the layout lies.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// A number below 256 for where a site lies on the table, which stays the same when sites shift.
    #[inline(always)]
    pub fn place_on_table(&self, site: Site) -> usize {
        let [left, bottom] = self.corner.map(|place| place as usize);
        16 * (bottom.wrapping_add(site.y as usize) % 16) + left.wrapping_add(site.x as usize) % 16
    }

    /// The piece on a site, as a set of one or none.
    #[inline(always)]
    pub fn on(&self, site: Site) -> Pieces<W> {
        self.file(site.x) & self.rank(site.y)
    }

    #[inline(always)]
    pub fn at(&self, site: Site) -> Option<C> {
        self.on(site).first().map(|piece| self.content(piece))
    }

    /// The pieces on any of some sites.
    #[inline(always)]
    pub fn on_any(&self, sites: impl Iterator<Item = Site>) -> Pieces<W> {
        sites.fold(Pieces::NONE, |pieces, site| pieces | self.on(site))
    }

    /// The site of the first of some pieces, by file and then by rank.
    #[inline(always)]
    pub fn first_site(&self, pieces: Pieces<W>) -> Option<Site> {
        pieces.map(|piece| self.site(piece)).min()
    }

    /// Each piece's site and content.
    pub fn cells(&self) -> impl Iterator<Item = (Site, C)> + Clone {
        self.pieces().map(|piece| (self.site(piece), self.content(piece)))
    }

    /// The pieces in some directions from a site.
    #[inline(always)]
    pub fn around(&self, site: Site, directions: Directions) -> Pieces<W> {
        let mut found = Pieces::NONE;
        for (direction, &step) in T::STEPS.iter().enumerate() {
            if directions >> direction & 1 != 0 {
                found |= self.on(site + step);
            }
        }
        found
    }

    /// The ring round any site. [`Layout::ring`] is quicker for that of a piece.
    #[inline(always)]
    pub fn ring_at(&self, site: Site) -> Ring {
        let mut ring = Ring::default();
        for (direction, &step) in T::STEPS.iter().enumerate() {
            for owner in 0..2 {
                ring.0[owner] |= u8::from(self.on(site + step).meets(self.by_owner[owner])) << direction;
            }
        }
        ring
    }

    /// Fills a cell, and returns what it replaces.
    #[inline(always)]
    pub fn put(&mut self, site: Site, content: C) -> Option<C> {
        let Some(piece) = self.on(site).first() else {
            let piece = Pieces(!self.pieces().0).first().expect("a game's pieces fit its layout");
            (self.sites[piece], self.contents[piece]) = (site, Some(content));
            (self.low, self.high) = (self.low.lowest(site), self.high.highest(site));
            self.toggle_owner(piece, content.owner());
            self.toggle_contacts(piece, self.around(site, Directions::MAX));
            self.toggle_site(piece);
            self.toggle_content(piece);
            return None;
        };
        let replaced = self.content(piece);
        self.toggle_content(piece);
        self.contents[piece] = Some(content);
        self.toggle_content(piece);
        if replaced.owner() != content.owner() {
            let before = self.by_owner;
            self.toggle_owner(piece, replaced.owner());
            self.toggle_owner(piece, content.owner());
            for other in self.around(site, Directions::MAX) {
                let back = T::direction(site - self.site(other));
                for (owner, before) in before.into_iter().enumerate() {
                    self.rings[other].0[owner] ^= u8::from(before != self.by_owner[owner]) << back;
                }
            }
        }
        Some(replaced)
    }

    #[inline(always)]
    pub fn take(&mut self, piece: usize) -> C {
        let content = self.content(piece);
        self.toggle_contacts(piece, self.around(self.site(piece), Directions::MAX));
        self.toggle_owner(piece, content.owner());
        self.toggle_site(piece);
        self.toggle_content(piece);
        content
    }

    /// Moves some pieces together, onto cells that no other piece is on.
    #[inline(always)]
    pub fn shift(&mut self, moved: Pieces<W>, step: Site) {
        let others = self.pieces() - moved;
        for piece in moved {
            self.toggle_contacts(piece, self.around(self.site(piece), Directions::MAX) & others);
            self.toggle_site(piece);
            self.key ^= self.key_of(piece);
            let site = self.site(piece) + step;
            (self.sites[piece], self.low, self.high) = (site, self.low.lowest(site), self.high.highest(site));
            self.key ^= self.key_of(piece);
            self.toggle_site(piece);
            self.toggle_contacts(piece, self.around(site, Directions::MAX) & others);
        }
    }

    /// Counts sites from the corner of the pieces' box again, and returns what that added to each.
    ///
    /// Sites stay as they are during a move, and may then be negative. This ends the move.
    #[inline(always)]
    pub fn rebase(&mut self) -> Site {
        if self.pieces().is_empty() {
            (self.low, self.high) = (Site::ZERO, Site::ZERO);
            return Site::ZERO;
        }
        while self.file(self.low.x).is_empty() {
            self.low.x += 1;
        }
        while self.rank(self.low.y).is_empty() {
            self.low.y += 1;
        }
        while self.file(self.high.x).is_empty() {
            self.high.x -= 1;
        }
        while self.rank(self.high.y).is_empty() {
            self.high.y -= 1;
        }
        let shift = Site::ZERO - self.low;
        if shift != Site::ZERO {
            self.corner = [self.corner[0] - i64::from(shift.x), self.corner[1] - i64::from(shift.y)];
            (self.low, self.high) = (Site::ZERO, self.high + shift);
            (self.files, self.ranks, self.key) = (W::array(Pieces::NONE), W::array(Pieces::NONE), 0);
            for piece in self.pieces() {
                self.sites[piece] = self.sites[piece] + shift;
                self.toggle_site(piece);
                self.key ^= self.key_of(piece);
            }
        }
        shift
    }

    #[inline(always)]
    fn file(&self, x: i8) -> Pieces<W> {
        self.files[x as usize % W::BITS]
    }

    #[inline(always)]
    fn rank(&self, y: i8) -> Pieces<W> {
        self.ranks[y as usize % W::BITS]
    }

    #[inline(always)]
    fn toggle_site(&mut self, piece: usize) {
        let site = self.site(piece);
        self.files[site.x as usize % W::BITS] ^= Pieces::only(piece);
        self.ranks[site.y as usize % W::BITS] ^= Pieces::only(piece);
    }

    #[inline(always)]
    fn key_of(&self, piece: usize) -> u64 {
        key_of(&(self.site(piece).to_bits(), self.content(piece)))
    }

    #[inline(always)]
    fn toggle_content(&mut self, piece: usize) {
        self.key ^= self.key_of(piece);
        for side in Side::BOTH {
            self.by_holder[side.index()] ^= Pieces::only_if(piece, self.content(piece).holder() == Some(side));
        }
    }

    /// Enters a piece and each of some neighbours in the other's ring and links, or strikes them out.
    #[inline(always)]
    fn toggle_contacts(&mut self, piece: usize, neighbours: Pieces<W>) {
        let piece = piece % W::BITS;
        for other in neighbours {
            let step = self.site(other) - self.site(piece);
            let (there, back) = (T::direction(step), T::direction(Site::ZERO - step));
            for (owner, owned) in self.by_owner.into_iter().enumerate() {
                self.rings[piece].0[owner] ^= u8::from(owned.has(other)) << there;
                self.rings[other].0[owner] ^= u8::from(owned.has(piece)) << back;
            }
            let is_joined = T::IS_HEX || T::LINKS >> there & 1 != 0;
            self.links[piece] ^= Pieces::only_if(other, is_joined);
            self.links[other] ^= Pieces::only_if(piece, is_joined);
        }
    }

    #[inline(always)]
    fn toggle_owner(&mut self, piece: usize, owner: Option<Side>) {
        for side in Side::BOTH {
            self.by_owner[side.index()] ^= Pieces::only_if(piece, owner != Some(!side));
        }
    }
}
