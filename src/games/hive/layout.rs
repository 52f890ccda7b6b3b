//! The pieces on the table: where each lies, what it touches, and which are pinned.

use super::piece::Piece;
use super::torus::{CELLS, FULL_RING, Hex, gaps, is_split, opposite};
use crate::base::rng::mix;
use crate::rules::Side;

/// What is known at a cell, so that one load answers a step of any walk: its ring of occupied neighbours, how many
/// of those are Black's on top, and its own top piece.
#[derive(Clone, Copy)]
pub struct Site(u16);

const BLACK_SHIFT: u32 = 6;
const TOP_SHIFT: u32 = 11;

impl Site {
    /// How many values [`Site::neighbourhood`] has.
    pub const NEIGHBOURHOODS: usize = 512;

    /// The ring and the colours in it, as an index for tables.
    #[inline(always)]
    pub const fn neighbourhood(self) -> usize {
        self.0 as usize % Self::NEIGHBOURHOODS
    }

    /// An empty cell, for filling such a table. An index that no cell has gives one with no neighbours.
    pub const fn with_neighbourhood(index: usize) -> Self {
        let site = Self(index as u16);
        if site.neighbours_of(Side::Black) <= site.ring().count_ones() { site } else { Self(0) }
    }

    #[inline(always)]
    pub const fn ring(self) -> u8 {
        self.0 as u8 & FULL_RING
    }

    #[inline(always)]
    pub const fn top(self) -> Piece {
        Piece((self.0 >> TOP_SHIFT) as u8)
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 >> TOP_SHIFT == 0
    }

    /// How many neighbouring cells have a piece of this side on top.
    #[inline(always)]
    pub const fn neighbours_of(self, side: Side) -> u32 {
        let black = (self.0 >> BLACK_SHIFT) as u32 & 7;
        match side {
            Side::White => self.ring().count_ones() - black,
            Side::Black => black,
        }
    }

    /// 1 if only White may place a piece here, 256 if only Black may, and otherwise 0.
    #[inline(always)]
    fn openness(self) -> u16 {
        static OPENNESS: [u16; 1024] = {
            let mut table = [0; 1024];
            let mut index = 0;
            while index < Site::NEIGHBOURHOODS {
                let site = Site::with_neighbourhood(index);
                let has_white = site.neighbours_of(Side::White) > 0;
                let has_black = site.neighbours_of(Side::Black) > 0;
                table[index] = (has_white & !has_black) as u16 + 256 * (has_black & !has_white) as u16;
                index += 1;
            }
            table
        };
        // An occupied cell finds the zeros of the table's upper half.
        OPENNESS[usize::from(self.0.min(1023))]
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    sites: [Site; CELLS],
    cells: [Hex; 32],
    below: [Piece; 32],
    /// 1 on the ground, and 0 for no piece.
    levels: [u8; 32],
    /// For a top piece, the top pieces next to it.
    links: [u32; 32],
    pub placed: u32,
    /// The pieces that nothing covers.
    pub tops: u32,
    /// The pieces that lie on another.
    pub raised: u32,
    /// The pieces that the rule of one hive holds in place.
    pub pinned: u32,
    /// The top pieces whose ring is split.
    split: u32,
    /// How many empty regions the hive encloses.
    holes: u8,
    /// The sum of the openness of all cells.
    open: u16,
    /// Leaves out the numbers of like pieces.
    pub key: u64,
}

impl Layout {
    pub const EMPTY: Layout = Layout {
        sites: [Site(0); CELLS],
        cells: [Hex::ORIGIN; 32],
        below: [Piece::NONE; 32],
        levels: [0; 32],
        links: [0; 32],
        placed: 0,
        tops: 0,
        raised: 0,
        pinned: 0,
        split: 0,
        holes: 0,
        open: 0,
        key: 0,
    };

    #[inline(always)]
    pub fn at(&self, cell: Hex) -> Site {
        self.sites[cell.index()]
    }

    #[inline(always)]
    pub fn cell(&self, piece: Piece) -> Hex {
        self.cells[piece.index()]
    }

    /// The occupied cells round a piece on the table.
    #[inline(always)]
    pub fn ring(&self, piece: Piece) -> u8 {
        self.at(self.cell(piece)).ring()
    }

    #[inline(always)]
    pub fn below(&self, piece: Piece) -> Piece {
        self.below[piece.index()]
    }

    #[inline(always)]
    pub fn level(&self, piece: Piece) -> u8 {
        self.levels[piece.index()]
    }

    #[inline(always)]
    pub fn height(&self, cell: Hex) -> u8 {
        self.level(self.at(cell).top())
    }

    /// The top pieces next to a top piece.
    #[inline(always)]
    pub fn links(&self, piece: Piece) -> u32 {
        self.links[piece.index()]
    }

    /// How many empty cells touch this side's pieces and no others.
    #[inline(always)]
    pub fn open_count(&self, side: Side) -> u8 {
        self.open.to_le_bytes()[side.index()]
    }

    /// Takes a top piece off the table. It must not be pinned.
    #[inline(always)]
    pub fn lift(&mut self, piece: Piece) {
        let cell = self.cell(piece);
        let below = self.below(piece);
        self.key ^= self.key_of(piece);
        self.placed &= !piece.bit();
        self.raised &= !piece.bit();
        if below == Piece::NONE {
            self.holes = self.holes + 1 - gaps(self.at(cell).ring());
        }
        self.replace_top(cell, piece, below);
    }

    /// Puts a piece on top of a cell that touches the hive. [`Layout::find_pins`] must follow.
    #[inline(always)]
    pub fn put(&mut self, piece: Piece, cell: Hex) {
        let site = self.at(cell);
        let below = site.top();
        if below != Piece::NONE {
            self.raised |= piece.bit();
        } else if self.placed != 0 {
            // Joining separate runs of neighbours closes a loop, and a full ring has no gap: a hole is filled.
            self.holes = self.holes + gaps(site.ring()) - 1;
        }
        self.cells[piece.index()] = cell;
        self.below[piece.index()] = below;
        self.levels[piece.index()] = self.level(below) + 1;
        self.placed |= piece.bit();
        self.key ^= self.key_of(piece);
        self.replace_top(cell, below, piece);
    }

    #[inline(always)]
    fn key_of(&self, piece: Piece) -> u64 {
        key_at(piece, self.cell(piece), self.level(piece))
    }

    /// The key once a piece has gone to a cell.
    #[inline(always)]
    pub fn key_after(&self, piece: Piece, cell: Hex) -> u64 {
        let lifted = if piece.is_in(self.placed) { self.key_of(piece) } else { 0 };
        self.key ^ lifted ^ key_at(piece, cell, self.height(cell) + 1)
    }

    /// Either piece may be none.
    #[inline(always)]
    fn replace_top(&mut self, cell: Hex, old: Piece, new: Piece) {
        let both = old.bit() | new.bit();
        let flips_occupancy = u16::from(old == Piece::NONE || new == Piece::NONE);
        let more_black = u16::from(new.0 >> 4).wrapping_sub(u16::from(old.0 >> 4)) << BLACK_SHIFT;
        let mut links = 0;
        let mut split = 0;
        let mut open = self.open - self.at(cell).openness();
        for direction in 0..6 {
            let site = &mut self.sites[cell.step(direction).index()];
            open -= site.openness();
            site.0 = (site.0 ^ flips_occupancy << opposite(direction)).wrapping_add(more_black);
            open += site.openness();
            let neighbour = site.top();
            self.links[neighbour.index()] ^= both;
            links |= 1 << neighbour.index();
            split |= u32::from(is_split(site.ring())) << neighbour.index();
        }
        let site = &mut self.sites[cell.index()];
        site.0 ^= u16::from(old.0 ^ new.0) << TOP_SHIFT;
        split |= u32::from(is_split(site.ring())) << new.index();
        self.open = open + site.openness();
        self.links[new.index()] = links & !1;
        self.tops ^= both;
        self.split = (self.split & !(links | both) | split) & !1;
    }

    /// Without a hole, every piece that keeps its neighbours apart is pinned. A hole may be ringed by such pieces.
    #[inline(always)]
    pub fn find_pins(&mut self) {
        let cut = if self.holes == 0 { self.split } else { cut_vertices(&self.links, self.tops) };
        self.pinned = cut & !self.raised;
    }
}

#[inline(always)]
fn key_at(piece: Piece, cell: Hex, level: u8) -> u64 {
    let kind = 2 * piece.bug() as u64 + piece.side() as u64;
    mix(kind << 16 | u64::from(level) << 10 | u64::from(cell.0))
}

/// The articulation points of a graph, by a depth-first search over sets.
#[inline(always)]
fn cut_vertices(links: &[u32; 32], vertices: u32) -> u32 {
    // For each vertex on the path from the root: its number, and all that its subtree touches so far.
    let mut path = [(0, 0); 32];
    let mut depth = 0;
    let root = vertices.trailing_zeros() as usize % 32;
    let mut vertex = root;
    let mut touched = links[root];
    let mut unvisited = vertices & !(1 << root);
    let mut ancestors = 0;
    let mut cut = 0;
    let mut root_children = 0;
    loop {
        let children = links[vertex % 32] & unvisited;
        if children != 0 {
            root_children += u32::from(depth == 0);
            path[depth % 32] = (vertex, touched);
            depth += 1;
            ancestors |= 1 << vertex;
            vertex = children.trailing_zeros() as usize;
            touched = links[vertex % 32];
            unvisited &= !(1 << vertex);
        } else if depth > 0 {
            depth -= 1;
            let (parent, touched_before) = path[depth % 32];
            ancestors &= !(1 << parent);
            cut |= u32::from(touched & ancestors == 0) << parent;
            vertex = parent;
            touched |= touched_before;
        } else {
            return cut & !(u32::from(root_children < 2) << root);
        }
    }
}
