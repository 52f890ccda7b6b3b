//! What a game says about one position: cells, pieces and hands.

use super::piece::side_word;
use super::{Effect, Figure, Piece, Pile, Shape, Spot};
use crate::rules::Side;
use crate::rules::grid;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// What the cells' places mean.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Surface {
    /// The same cells all game long.
    Board,
    /// The cells come and go, and may drift any distance.
    Boardless,
    /// Places mean nothing, and cells of one name are interchangeable. The view leaves each piece where it is, and
    /// puts what a move makes on the move's last click.
    Loose,
    /// There is no grid: the cells lie anywhere on a [`Sketch`], and may drift a little at each move.
    Free,
}

/// A free-form drawing under the cells.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
pub struct Sketch {
    /// Its origin is the spot (0, 0).
    pub figure: Figure,
    /// The lower left and upper right corners of the box round it.
    pub corners: [Spot; 2],
    /// The lines that a terminal shows in place of the whole picture.
    #[serde(skip)]
    pub words: Vec<String>,
}

/// How the names of the cells are shown.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Naming {
    /// Each rank's number to the left of its cells, and each file's letter below them.
    FilesAndRanks,
    /// The same, for names that are two numbers with a comma between.
    Coordinates,
    /// Letters along the top of the box round the cells, and numbers down its left side.
    Rulers,
    /// Not at all: moves name pieces, not places.
    Hidden,
}

impl Naming {
    pub fn has_files_and_ranks(self) -> bool {
        matches!(self, Naming::FilesAndRanks | Naming::Coordinates)
    }
}

/// What a cell is made of.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[serde(tag = "kind", content = "tile", rename_all = "lowercase")]
pub enum Ground {
    /// Part of a board.
    Board,
    /// Bare table, where something may be put.
    Table,
    /// A tile on which a piece may stand.
    Tile(Piece),
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
pub struct Cell {
    pub spot: Spot,
    /// What the next move would call it. Empty for a place that a loose piece has left.
    pub name: String,
    pub ground: Ground,
    pub piece: Option<Piece>,
    /// The pieces under `piece`, from the lowest up.
    pub covered: Vec<Piece>,
}

impl Cell {
    /// A cell named by its file and rank.
    pub fn new(spot: Spot, ground: Ground, piece: Option<Piece>) -> Self {
        Self::named(spot, grid::Cell::new(spot.x + 1, spot.y + 1).to_string(), ground, piece)
    }

    pub fn named(spot: Spot, name: String, ground: Ground, piece: Option<Piece>) -> Self {
        Self { spot, name, ground, piece, covered: Vec::new() }
    }

    pub fn tile(&self) -> Option<&Piece> {
        match &self.ground {
            Ground::Tile(tile) => Some(tile),
            Ground::Board | Ground::Table => None,
        }
    }

    /// The piece, or else the tile.
    pub fn uppermost(&self) -> Option<&Piece> {
        self.piece.as_ref().or(self.tile())
    }

    /// How to draw the pieces, if there are several.
    pub fn pile(&self) -> Option<Pile> {
        self.piece.as_ref().filter(|_| !self.covered.is_empty()).map(|top| Pile::new(&self.covered, top))
    }
}

/// The things of one kind that a player has yet to put on the table.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
pub struct Hand {
    #[serde(serialize_with = "side_word")]
    pub side: Side,
    /// What one of them is called.
    pub word: &'static str,
    pub plural: String,
    /// What the next one looks like.
    pub piece: Piece,
    pub count: u32,
    /// The [`Click::Choice`](super::Click::Choice) that picks the next one up, where a player must say which kind.
    pub choice: Option<u8>,
    /// What moves call each of them, where there is a `choice`.
    #[serde(skip)]
    pub names: Vec<String>,
}

impl Hand {
    /// Things that are played without being picked first.
    pub fn new(side: Side, word: &'static str, piece: Piece, count: u32) -> Self {
        Self { side, word, plural: format!("{word}s"), piece, count, choice: None, names: Vec::new() }
    }

    /// Such as `19 tiles`, or `wA2 wA3`.
    pub fn text(&self) -> String {
        match self.choice {
            Some(_) => self.names.join(" "),
            None => format!("{} {}", self.count, if self.count == 1 { self.word } else { &self.plural }),
        }
    }
}

/// The name of a file or rank, beside the cells.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug, Serialize)]
pub struct Axis {
    pub spot: Spot,
    pub name: String,
    /// The next spot of the file or rank that it names.
    pub towards: Spot,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
pub struct Picture {
    pub shape: Shape,
    pub layout: Surface,
    #[serde(skip)]
    pub naming: Naming,
    /// Whether the game's tiles have [`Piece::edges`], for which a display of characters must leave room.
    #[serde(skip)]
    pub has_edges: bool,
    /// Every cell that holds something or can be clicked.
    pub cells: Vec<Cell>,
    pub sketch: Option<Sketch>,
    pub hands: Vec<Hand>,
    /// What the last cell clicked may get, or how the piece in hand may lie, each with its [`Click::Choice`](super::Click::Choice).
    pub choices: Vec<(u8, Piece)>,
    /// Every number of a choice, in a hand or in `choices`, is below this.
    #[serde(skip)]
    pub choice_limit: u8,
    /// Parts of titles that tell the game's pieces apart, besides the titles of those in hand.
    #[serde(skip)]
    pub kinds: &'static [&'static str],
    /// The cells that won the game.
    pub winning: Vec<Spot>,
    /// Whether a line is drawn through `winning`, in its order. If not, the pieces' figures show the win.
    pub joins_winning: bool,
    /// What else the players must know, such as how near a limit is.
    pub note: Option<String>,
    /// What to click next.
    pub prompt: Option<String>,
}

impl Picture {
    /// A board with nothing beside it.
    pub fn new(shape: Shape, cells: Vec<Cell>) -> Self {
        Self {
            shape,
            layout: Surface::Board,
            naming: Naming::FilesAndRanks,
            has_edges: false,
            cells,
            sketch: None,
            hands: Vec::new(),
            choices: Vec::new(),
            choice_limit: 8,
            kinds: &[],
            winning: Vec::new(),
            joins_winning: true,
            note: None,
            prompt: None,
        }
    }

    /// Some tiles with the bare cells that share a side with them, or `b2` if there is no tile yet.
    pub fn boardless(shape: Shape, mut cells: Vec<Cell>) -> Self {
        let bare = if cells.is_empty() { vec![Spot::new(1, 1)] } else { margin(shape, &cells) };
        cells.extend(bare.into_iter().map(|spot| Cell::new(spot, Ground::Table, None)));
        Self { layout: Surface::Boardless, ..Self::new(shape, cells) }
    }

    pub fn free(sketch: Sketch, cells: Vec<Cell>) -> Self {
        Self { layout: Surface::Free, naming: Naming::Hidden, sketch: Some(sketch), ..Self::new(Shape::Round, cells) }
    }

    pub fn cell(&self, spot: Spot) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.spot == spot)
    }

    /// Adds a cell, in place of any that is on its spot.
    pub fn put(&mut self, cell: Cell) {
        match self.cells.iter_mut().find(|old| old.spot == cell.spot) {
            Some(old) => *old = cell,
            None => self.cells.push(cell),
        }
    }

    /// The cells of a move, such as `c2, b2 to d2`. `None` if the picture shows the name of none.
    pub fn names_in(&self, effect: &Effect) -> Option<String> {
        let names = |spots: &[Spot], joint: &str| {
            let cells = spots.iter().filter_map(|&spot| self.cell(spot));
            cells.map(|cell| cell.name.as_str()).collect::<Vec<_>>().join(joint)
        };
        let mut places = vec![names(&effect.placed, ", "), names(&effect.path, " to ")];
        places.retain(|names| !names.is_empty());
        (self.naming != Naming::Hidden && !places.is_empty()).then(|| places.join(", "))
    }

    pub fn bounds(&self) -> (Spot, Spot) {
        Spot::bounds(self.cells.iter().map(|cell| cell.spot))
    }

    /// The names of the files and ranks, where [`Picture::naming`] puts them.
    pub fn axes(&self) -> Vec<Axis> {
        let (low, high) = self.bounds();
        let spots = || self.cells.iter().map(|cell| cell.spot);
        let mut axes = Vec::new();
        for Cell { spot, name, .. } in &self.cells {
            let at_digits = || Some(name.split_at(name.find(|letter: char| letter.is_ascii_digit())?));
            let Some((file, rank)) = name.split_once(',').or_else(at_digits) else { continue };
            let (rank_start, file_start, outwards) = match self.naming {
                Naming::Hidden => break,
                Naming::Rulers => (Spot::new(low.x, spot.y), Spot::new(spot.x, high.y), Spot::new(0, 1)),
                Naming::FilesAndRanks | Naming::Coordinates => {
                    let (rank_start, _) = Spot::bounds(spots().filter(|other| other.y == spot.y));
                    let (file_start, _) = Spot::bounds(spots().filter(|other| other.x == spot.x));
                    (rank_start, file_start, Spot::new(0, -1))
                }
            };
            axes.push(Axis { spot: rank_start - Spot::new(1, 0), name: rank.into(), towards: rank_start });
            axes.push(Axis { spot: file_start + outwards, name: file.into(), towards: file_start });
        }
        axes.sort();
        axes.dedup();
        axes
    }

    /// Each side of a tile that has [`Piece::edges`], once. Its spot is the sum of the two that it lies between.
    pub fn edges(&self) -> BTreeMap<Spot, Side> {
        let sides = [Spot::new(0, 1), Spot::new(1, 0), Spot::new(0, -1), Spot::new(-1, 0)];
        let tiles = self.cells.iter().filter_map(|cell| Some((cell.spot, cell.piece.as_ref()?.edges?)));
        tiles.flat_map(|(spot, edges)| (0..4).map(move |side| (spot + spot + sides[side], edges[side]))).collect()
    }
}

/// The spots that share a side with some cells, and are none of them.
pub fn margin(shape: Shape, cells: &[Cell]) -> Vec<Spot> {
    let sides: &[(i32, i32)] = match shape {
        Shape::Square => &[(1, 0), (0, 1), (-1, 0), (0, -1)],
        Shape::Hex => &grid::HEX_DIRECTIONS,
        Shape::Round => &[],
    };
    let tiles: BTreeSet<Spot> = cells.iter().map(|cell| cell.spot).collect();
    let beside = tiles.iter().flat_map(|&tile| sides.iter().map(move |&(x, y)| tile + Spot::new(x, y)));
    beside.collect::<BTreeSet<Spot>>().difference(&tiles).copied().collect()
}
