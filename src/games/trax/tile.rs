//! The six tiles, and what the colours on a cell's sides allow there.

use crate::rules::Side;

/// A side of a cell, or the way to the neighbour on that side.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

    #[inline(always)]
    pub(super) const fn from_index(index: usize) -> Self {
        match index % 4 {
            0 => Direction::Up,
            1 => Direction::Right,
            2 => Direction::Down,
            _ => Direction::Left,
        }
    }

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self::from_index(self as usize ^ 2)
    }

    /// What a step adds to the column and the row. Rows count downwards.
    #[inline(always)]
    pub const fn offset(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// The direction of a straight way over this many columns or rows.
    #[inline(always)]
    pub(super) fn towards(columns: i32, rows: i32) -> Self {
        Self::from_index(usize::from(columns != 0) + 2 * usize::from(columns < 0 || rows > 0))
    }

    #[inline(always)]
    pub(super) const fn is_across(self) -> bool {
        self as usize % 2 == 1
    }
}

/// How a tile's two tracks run, whatever their colours.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Shape {
    /// `+`: two straights.
    Plus,
    /// `/`: curves from the top to the left, and from the bottom to the right.
    Slash,
    /// `\`: curves from the top to the right, and from the bottom to the left.
    Backslash,
}

impl Shape {
    pub const ALL: [Shape; 3] = [Shape::Plus, Shape::Slash, Shape::Backslash];

    pub const fn symbol(self) -> char {
        ['+', '/', '\\'][self as usize]
    }

    /// The side by which a track leaves, given the side by which it enters.
    #[inline(always)]
    pub const fn exit(self, entry: Direction) -> Direction {
        Direction::from_index(entry as usize ^ [2, 3, 1][self as usize])
    }
}

/// One of the six tiles.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Tile {
    pub shape: Shape,
    /// The colour of the track that reaches the top side.
    pub top: Side,
}

impl Tile {
    /// With white at the top, by shape; then with black.
    pub(super) const ALL: [Tile; 6] = {
        let mut tiles = [Tile { shape: Shape::Plus, top: Side::White }; 6];
        let mut index = 0;
        while index < 6 {
            tiles[index] = Tile { shape: Shape::ALL[index % 3], top: Side::BOTH[index / 3] };
            index += 1;
        }
        tiles
    };

    /// The colour of the track that reaches a side.
    pub fn colour(self, side: Direction) -> Side {
        self.edges().colour(side)
    }

    pub(super) const fn edges(self) -> Edges {
        let of_top = 1 | 1 << self.shape.exit(Direction::Up) as u8;
        let white = if matches!(self.top, Side::White) { of_top } else { of_top ^ 15 };
        Edges(white | (white ^ 15) << 4)
    }
}

/// The colours on the sides of a cell: a bit for each white side, then four for the black ones.
///
/// A tile has all four sides. An empty cell has those that its neighbours give it, which between turns is at most one
/// of each colour.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Edges(u8);

/// By a cell's edges and then by shape: the tile that fits, or none.
static FITTING: [[Edges; 4]; 256] = {
    let mut fitting = [[Edges::NONE; 4]; 256];
    let mut index = 0;
    while index < 256 * 6 {
        let edges = index / 6;
        let tile = Tile::ALL[index % 6];
        let may_be_first = matches!(tile, Tile { shape: Shape::Plus | Shape::Slash, top: Side::White });
        if edges as u8 & !tile.edges().0 == 0 && (edges != 0 || may_be_first) {
            fitting[edges][tile.shape as usize] = tile.edges();
        }
        index += 1;
    }
    fitting
};

/// What a cell's edges say, worked out once.
#[derive(Clone, Copy)]
struct Facts {
    /// A bit for each shape that fits.
    shapes: u8,
    /// The same as `colours` for an open cell, and nothing for a forced or filled one.
    forcing: u8,
    /// The only tile that fits, if just one does.
    only_tile: Edges,
    /// All four bits of each colour that is on some side.
    colours: u8,
}

static FACTS: [Facts; 256] = {
    let mut facts = [Facts { shapes: 0, forcing: 0, only_tile: Edges::NONE, colours: 0 }; 256];
    let mut edges = 0;
    while edges < 256 {
        let fact = &mut facts[edges];
        let mut shape = 0;
        while shape < 3 {
            fact.shapes |= ((FITTING[edges][shape].0 != 0) as u8) << shape;
            shape += 1;
        }
        if fact.shapes.is_power_of_two() {
            fact.only_tile = FITTING[edges][fact.shapes.trailing_zeros() as usize];
        }
        let is_paired = (edges & 15).count_ones() > 1 || (edges >> 4).count_ones() > 1;
        fact.colours = if edges & 15 != 0 { 0x0f } else { 0 } | if edges >> 4 != 0 { 0xf0 } else { 0 };
        fact.forcing = if is_paired { 0 } else { fact.colours };
        edges += 1;
    }
    facts
};

impl Edges {
    pub const NONE: Edges = Edges(0);

    pub const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// A bit for each direction that has this colour.
    #[inline(always)]
    pub const fn sides(self, colour: Side) -> u8 {
        self.0 >> (4 * colour.index()) & 15
    }

    #[inline(always)]
    pub fn has_side(self, side: Direction) -> bool {
        self.0 >> side as u8 & 0x11 != 0
    }

    /// The colour of a side that has one.
    #[inline(always)]
    pub fn colour(self, side: Direction) -> Side {
        if self.0 >> side as u8 & 1 == 1 { Side::White } else { Side::Black }
    }

    /// Between turns, whether the cell is empty and touches a tile.
    #[inline(always)]
    pub fn is_open(self) -> bool {
        FACTS[self.index()].forcing != 0
    }

    #[inline(always)]
    pub fn has_both_colours(self) -> bool {
        FACTS[self.index()].colours == 0xff
    }

    /// Whether `other` has a colour that this cell lacks.
    #[inline(always)]
    pub fn lacks_a_colour_of(self, other: Edges) -> bool {
        other.0 & !FACTS[self.index()].colours != 0
    }

    /// A bit for each shape that fits.
    #[inline(always)]
    pub fn shapes(self) -> u8 {
        FACTS[self.index()].shapes
    }

    /// The shapes that force `neighbour`, the open cell in that direction.
    #[inline(always)]
    pub fn shapes_forcing(self, neighbour: Edges, direction: Direction) -> u8 {
        let wanted = FACTS[neighbour.index()].colours & 0x11 << direction as u8;
        let [plus, slash, backslash, _] = FITTING[self.index()];
        u8::from(plus.0 & wanted != 0) | u8::from(slash.0 & wanted != 0) << 1 | u8::from(backslash.0 & wanted != 0) << 2
    }

    /// The tile of this shape that fits, or [`Edges::NONE`]. With no edges at all, that is a first move.
    #[inline(always)]
    pub const fn fitting(self, shape: Shape) -> Edges {
        FITTING[self.index()][shape as usize]
    }

    /// The tile that is forced on a cell, or [`Edges::NONE`] if a colour is on three sides.
    #[inline(always)]
    pub const fn forced(self) -> Edges {
        FACTS[self.index()].only_tile
    }

    /// Whether one more edge, given by its bit, makes this open cell a forced one.
    #[inline(always)]
    pub fn is_forced_by(self, edge: u32) -> bool {
        FACTS[self.index()].forcing >> edge & 1 == 1
    }

    #[inline(always)]
    pub fn with(self, edge: u32) -> Edges {
        Edges(self.0 | 1 << edge)
    }

    /// Between turns, the tile on the cell.
    pub fn tile(self) -> Option<Tile> {
        let shape = Shape::ALL.into_iter().find(|&shape| self != Self::NONE && self.fitting(shape) == self)?;
        Some(Tile { shape, top: if self.0 & 1 == 1 { Side::White } else { Side::Black } })
    }
}
