//! What a game says about one position: cells, pieces and hands.

use crate::game::Side;
use crate::grid;
use serde::{Deserialize, Serialize, Serializer};
use std::collections::BTreeSet;
use std::ops::{Add, Sub};

/// A place on the grid: `x` grows to the right and `y` upwards. To a game, `a1` is (0, 0). In JSON it is `[x, y]`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Spot {
    pub x: i32,
    pub y: i32,
}

impl Spot {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The lower left and upper right corners of the box round some spots.
    pub fn bounds(spots: impl IntoIterator<Item = Spot>) -> (Spot, Spot) {
        let widen = |(low, high): (Spot, Spot), (spot, _): (Spot, Spot)| {
            (Spot::new(low.x.min(spot.x), low.y.min(spot.y)), Spot::new(high.x.max(spot.x), high.y.max(spot.y)))
        };
        spots.into_iter().map(|spot| (spot, spot)).reduce(widen).unwrap_or_default()
    }
}

impl From<grid::Cell> for Spot {
    fn from(cell: grid::Cell) -> Self {
        Self::new(cell.file - 1, cell.rank - 1)
    }
}

impl Add for Spot {
    type Output = Spot;

    fn add(self, other: Spot) -> Spot {
        Spot::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Spot {
    type Output = Spot;

    fn sub(self, other: Spot) -> Spot {
        Spot::new(self.x - other.x, self.y - other.y)
    }
}

impl From<[i32; 2]> for Spot {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Spot> for [i32; 2] {
    fn from(spot: Spot) -> Self {
        [spot.x, spot.y]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Square,
    /// Hexagons with a corner at the top. The neighbours are ±(1, 0), ±(0, 1) and ±(1, 1).
    Hex,
}

impl Shape {
    /// Where a cell's centre is on a page: neighbours are 1 apart, and the second number grows downwards.
    pub fn centre(self, spot: Spot) -> (f64, f64) {
        let (x, y) = (f64::from(spot.x), f64::from(spot.y));
        match self {
            Shape::Square => (x, -y),
            Shape::Hex => (x - y / 2.0, -y * 0.75f64.sqrt()),
        }
    }
}

/// What the cells' places mean.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// The same cells all game long.
    Board,
    /// The cells come and go, and may drift any distance.
    Boardless,
    /// Places mean nothing, and cells of one name are interchangeable. The view leaves each piece where it is, and
    /// puts what a move makes on the move's last click.
    Loose,
}

/// What a cell is made of.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Ground {
    /// Part of a board.
    Board,
    /// Bare table, where something may be put.
    Table,
    /// A player's tile, on which a piece may stand.
    Tile {
        #[serde(serialize_with = "side_word")]
        side: Side,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Piece {
    /// A player's round piece.
    Counter {
        #[serde(serialize_with = "side_word")]
        side: Side,
    },
    /// A player's piece that fills its cell.
    Tile {
        #[serde(serialize_with = "side_word")]
        side: Side,
    },
    /// A pile that belongs to no one. It is labelled with its cell's name, so that its colour need not be seen.
    Stack {
        /// For [`stack_colour`], and in JSON already in that form.
        #[serde(serialize_with = "colour_code")]
        colour: u8,
        height: u8,
    },
}

impl Piece {
    pub fn side(self) -> Option<Side> {
        match self {
            Piece::Counter { side } | Piece::Tile { side } => Some(side),
            Piece::Stack { .. } => None,
        }
    }
}

/// One of sixteen colours as `#rrggbb`, all light enough for black writing.
pub fn stack_colour(colour: u8) -> &'static str {
    const COLOURS: [&str; 16] = [
        "#ee7a5f", "#6db7e8", "#f2d54e", "#5fc49a", "#cf94d8", "#f3a94f", "#f0ece0", "#a3aab5", "#b8d957", "#f5a9c0",
        "#8fe0dc", "#bf9b72", "#9a9cf0", "#a9ad62", "#ffd2a6", "#d9738f",
    ];
    COLOURS[usize::from(colour) % COLOURS.len()]
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
pub struct Cell {
    pub spot: Spot,
    /// What the next move would call it. Empty for a place that a loose piece has left.
    pub name: String,
    pub ground: Ground,
    pub piece: Option<Piece>,
}

impl Cell {
    /// A cell named by its file and rank.
    pub fn new(spot: Spot, ground: Ground, piece: Option<Piece>) -> Self {
        Self { spot, name: grid::Cell::new(spot.x + 1, spot.y + 1).to_string(), ground, piece }
    }
}

/// The things of one kind that a player has yet to put on the table.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
pub struct Hand {
    #[serde(serialize_with = "side_word")]
    pub side: Side,
    /// What one of them is called; several take an `s`.
    pub word: &'static str,
    /// What one looks like.
    pub piece: Piece,
    pub count: u32,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
pub struct Picture {
    pub shape: Shape,
    pub layout: Layout,
    /// Every cell that holds something or can be clicked.
    pub cells: Vec<Cell>,
    pub hands: Vec<Hand>,
    /// The cells that won the game, in the order in which a line joins them.
    pub winning: Vec<Spot>,
    /// What else the players must know, such as how near a limit is.
    pub note: Option<String>,
    /// What to click next.
    pub prompt: Option<&'static str>,
}

impl Picture {
    /// A board with nothing beside it.
    pub fn new(shape: Shape, cells: Vec<Cell>) -> Self {
        Self { shape, layout: Layout::Board, cells, hands: Vec::new(), winning: Vec::new(), note: None, prompt: None }
    }

    /// Some tiles with the bare cells that share a side with them, or `b2` if there is no tile yet.
    pub fn boardless(shape: Shape, mut cells: Vec<Cell>) -> Self {
        let sides: &[(i32, i32)] = match shape {
            Shape::Square => &[(1, 0), (0, 1), (-1, 0), (0, -1)],
            Shape::Hex => &grid::HEX_DIRECTIONS,
        };
        let tiles: BTreeSet<Spot> = cells.iter().map(|cell| cell.spot).collect();
        let beside = tiles.iter().flat_map(|&tile| sides.iter().map(move |&(x, y)| tile + Spot::new(x, y)));
        let margin: BTreeSet<Spot> = beside.chain(tiles.is_empty().then_some(Spot::new(1, 1))).collect();
        cells.extend(margin.difference(&tiles).map(|&spot| Cell::new(spot, Ground::Table, None)));
        Self { layout: Layout::Boardless, ..Self::new(shape, cells) }
    }

    pub fn cell(&self, spot: Spot) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.spot == spot)
    }

    pub fn bounds(&self) -> (Spot, Spot) {
        Spot::bounds(self.cells.iter().map(|cell| cell.spot))
    }

    /// The name of each rank, to the left of its cells, and of each file, below them.
    pub fn axes(&self) -> Vec<(Spot, String)> {
        let mut labels = Vec::new();
        for cell in self.cells.iter().filter(|_| self.layout != Layout::Loose) {
            let Some(digits) = cell.name.find(|letter: char| letter.is_ascii_digit()) else { continue };
            let spots = || self.cells.iter().map(|other| other.spot);
            let (row_start, _) = Spot::bounds(spots().filter(|spot| spot.y == cell.spot.y));
            let (column_start, _) = Spot::bounds(spots().filter(|spot| spot.x == cell.spot.x));
            labels.push((row_start - Spot::new(1, 0), cell.name[digits..].to_owned()));
            labels.push((column_start - Spot::new(0, 1), cell.name[..digits].to_owned()));
        }
        labels.sort();
        labels.dedup();
        labels
    }
}

/// What a move does: the marks of the last move, and the preview of the next.
#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize)]
pub struct Effect {
    /// Where something from the hand is put.
    pub placed: Vec<Spot>,
    /// The cells that the moving piece stands on, from first to last.
    pub path: Vec<Spot>,
    /// From where to where other pieces are carried along.
    pub carried: Vec<(Spot, Spot)>,
    pub captured: Vec<Spot>,
}

impl Effect {
    /// One click places something, and more move a piece along them.
    pub fn along(clicks: &[Spot]) -> Self {
        match clicks {
            [_] => Self { placed: clicks.to_vec(), ..Self::default() },
            _ => Self { path: clicks.to_vec(), ..Self::default() },
        }
    }

    /// The cells on which the move leaves something.
    pub fn arrivals(&self) -> impl Iterator<Item = Spot> {
        self.placed.iter().chain(self.path.last()).chain(self.carried.iter().map(|(_, to)| to)).copied()
    }
}

pub(super) fn side_word<S: Serializer>(side: &Side, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(["white", "black"][side.index()])
}

fn colour_code<S: Serializer>(colour: &u8, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(stack_colour(*colour))
}
