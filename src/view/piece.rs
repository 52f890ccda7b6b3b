//! A piece, as each kind of display shows it.

use super::{Colour, Figure, Shape, oval};
use crate::rules::Side;
use serde::{Serialize, Serializer};
use std::sync::{Arc, LazyLock};

/// Anything that is put on the table. It is cheap to clone, so a game can draw each kind once.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
pub struct Piece {
    /// GoGui shows a player's piece as a stone.
    #[serde(serialize_with = "owner_word")]
    pub owner: Option<Side>,
    /// What a screen reader calls it, such as `white counter`.
    #[serde(serialize_with = "shared")]
    pub title: Arc<str>,
    /// A few ASCII characters that stand for it in a terminal.
    #[serde(skip)]
    pub symbol: Arc<str>,
    /// What GoGui writes on it: at most three characters. A piece without a label must be plain, since the other
    /// displays put their marks on its middle.
    #[serde(serialize_with = "shared")]
    pub label: Arc<str>,
    /// Where the figure cannot be shown: the colour of an owned piece's symbol, or of the ground under any other.
    #[serde(skip)]
    pub tint: Option<Colour>,
    /// The player whose colour reaches each side of a square tile: top, right, bottom and left.
    #[serde(skip)]
    pub edges: Option<[Side; 4]>,
    /// How many tiles it stands for, where a whole stack is one piece; or its level, or its value.
    #[serde(skip)]
    pub height: u8,
    /// Whether the marks round it are circles, and not of the cell's shape.
    pub is_round: bool,
    #[serde(serialize_with = "shared")]
    pub figure: Arc<Figure>,
}

impl Piece {
    /// A piece that belongs to no one, and is labelled with its symbol.
    pub fn new(title: &str, symbol: &str, figure: Figure) -> Self {
        Self {
            owner: None,
            title: title.into(),
            symbol: symbol.into(),
            label: symbol.into(),
            tint: None,
            edges: None,
            height: 1,
            is_round: false,
            figure: Arc::new(figure),
        }
    }

    /// A player's piece with nothing written on it. `word` is what such a piece is called.
    pub fn plain(side: Side, word: &str, symbol: &str, figure: Figure) -> Self {
        let title = format!("{} {word}", SIDE_WORDS[side.index()]);
        Self { owner: Some(side), label: "".into(), ..Self::new(&title, symbol, figure) }
    }

    /// A player's round piece.
    pub fn counter(side: Side) -> Self {
        static COUNTERS: LazyLock<[Piece; 2]> = LazyLock::new(|| {
            let disc = |width: f64| oval(0.0, 0.0, width / 2.0, width / 2.0);
            Side::BOTH.map(|side| Piece { is_round: true, ..stone(side, "counter", &disc(76.0), &disc(48.0)) })
        });
        COUNTERS[side.index()].clone()
    }

    /// A counter that leaves room for what lies round it. `word` is what it is called.
    pub fn small_counter(side: Side, word: &str, scale: f64) -> Self {
        let Self { symbol, figure, .. } = Self::counter(side);
        Self { is_round: true, ..Self::plain(side, word, &symbol, Figure::clone(&figure).scaled(scale)) }
    }

    /// A player's piece that fills its cell.
    pub fn tile(side: Side, shape: Shape) -> Self {
        static TILES: LazyLock<[[Piece; 2]; 2]> = LazyLock::new(|| {
            let tiles =
                |shape: Shape| Side::BOTH.map(|side| stone(side, "tile", &shape.outline(88.0), &shape.outline(60.0)));
            [Shape::Square, Shape::Hex].map(tiles)
        });
        TILES[usize::from(shape == Shape::Hex)][side.index()].clone()
    }
}

/// The sides differ in pattern as well as in lightness.
fn stone(side: Side, word: &str, body: &str, inlay: &str) -> Piece {
    let (symbol, colour, rim) = [("W", "#fffcf2", "#7d7361"), ("B", "#1f1d1b", "#0b0a09")][side.index()];
    let shadow = Figure::fill(body, "#000000").faded(0.3).moved(2.0, 4.0);
    let parts = [shadow, Figure::fill(body, colour).outlined(rim, 2.0), Figure::gloss(body)];
    let inlay = (side == Side::Black).then(|| Figure::line(inlay, "#ffffff", 2.0).faded(0.2));
    Piece::plain(side, word, symbol, Figure::group(parts.into_iter().chain(inlay)))
}

const SIDE_WORDS: [&str; 2] = ["white", "black"];

pub(super) fn side_word<S: Serializer>(side: &Side, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(SIDE_WORDS[side.index()])
}

fn owner_word<S: Serializer>(owner: &Option<Side>, serializer: S) -> Result<S::Ok, S::Error> {
    owner.map(|side| SIDE_WORDS[side.index()]).serialize(serializer)
}

fn shared<T: Serialize + ?Sized, S: Serializer>(value: &Arc<T>, serializer: S) -> Result<S::Ok, S::Error> {
    T::serialize(value, serializer)
}
