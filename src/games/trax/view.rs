//! Trax's picture. A move is a click on an empty cell, and then the choice of a tile for it.

use super::{Direction, Move, Position, Rules, SIZE_LIMIT, Shape, Tile};
use crate::rules::grid;
use crate::rules::{Game, Side};
use crate::view::{
    self, Cell, Click, Colour, Draw, Effect, Figure, Ground, Naming, Picture, Piece, Rule, Spot, Surface,
};
use std::sync::LazyLock;

/// White and black tracks on red tiles.
const FACE: Colour = "#c4402f";
const RIM: Colour = "#7e2317";
const TRACKS: [Colour; 2] = ["#fffaf0", "#19181b"];
const GLOW: Colour = "#ffd21f";
const TRACK_WIDTH: f64 = 21.0;
/// GoGui and terminals write in black on a tile.
const TINT: Colour = "#f0907f";

/// The longest side of the layout in 8x8 Trax.
const SMALL_SIDE: i32 = 8;

/// Rows count downwards, and spots upwards.
fn spot(cell: grid::Cell) -> Spot {
    Spot::new(cell.file, -cell.rank)
}

fn piece(tile: Tile) -> Piece {
    static PIECES: LazyLock<[[Piece; 2]; 3]> =
        LazyLock::new(|| Shape::ALL.map(|shape| Side::BOTH.map(|top| drawn(Tile { shape, top }, None))));
    PIECES[tile.shape as usize][tile.top.index()].clone()
}

/// A tile, on which the track of a `winner` glows.
fn drawn(tile: Tile, winner: Option<Side>) -> Piece {
    // The track that reaches the top, and then the other.
    let (paths, word) = match tile.shape {
        Shape::Plus => (["M0-50V50", "M-50 0H50"], "straight"),
        Shape::Slash => (["M0-50A50 50 0 0 1-50 0", "M0 50A50 50 0 0 1 50 0"], "curved"),
        Shape::Backslash => (["M0-50A50 50 0 0 0 50 0", "M0 50A50 50 0 0 0-50 0"], "curved"),
    };
    let track = |side: Side| {
        let path = paths[usize::from(side != tile.top)];
        let (edge, width) = if winner == Some(side) { (GLOW, 20.0) } else { (RIM, 3.0) };
        [Figure::band(path, edge, TRACK_WIDTH + width), Figure::band(path, TRACKS[side.index()], TRACK_WIDTH)]
    };
    let upper = winner.unwrap_or(Side::White);
    let face = Figure::fill(&view::rounded(98.5, 98.5, 4.0), FACE).outlined(RIM, 1.5);
    let figure = Figure::group([face].into_iter().chain(track(!upper)).chain(track(upper)));
    let exit = ["top", "right", "bottom", "left"][tile.shape.exit(Direction::Up) as usize];
    let title = format!("{word} tile with {} from top to {exit}", tile.top).to_lowercase();
    Piece {
        tint: Some(TINT),
        edges: Some(Direction::ALL.map(|side| tile.colour(side))),
        ..Piece::new(&title, &tile.shape.symbol().to_string(), figure)
    }
}

fn cell(cell: grid::Cell, piece: Option<Piece>) -> Cell {
    Cell::named(spot(cell), Position::cell_name(cell), Ground::Table, piece)
}

impl Position {
    /// The empty cells beside the tiles, but for those that the size of 8x8 Trax rules out.
    fn bare_cells(&self, tiles: &[Cell]) -> Vec<Cell> {
        let (width, height) = self.size();
        let is_limited = self.rules_in_force().is_eight_by_eight();
        let fits = |place: i32, length: i32| !is_limited || length < SMALL_SIDE || (1..=length).contains(&place);
        let spots = if tiles.is_empty() { vec![Spot::default()] } else { view::margin(view::Shape::Square, tiles) };
        let places = spots.into_iter().map(|spot| grid::Cell::new(spot.x, -spot.y));
        places
            .filter(|place| fits(place.file, width) && fits(place.rank, height))
            .map(|place| cell(place, None))
            .collect()
    }
}

impl Draw for Position {
    const ENDINGS: &[(&str, &str)] = &[
        ("loop", "a closed loop"),
        ("line", "a line from edge to edge"),
        ("stalemate", "no more tiles can be laid"),
        ("size-limit", "the layout has reached its greatest size"),
    ];

    fn rules(&self) -> Vec<Rule> {
        let variant = self.rules_in_force();
        let line = match variant.has_lines() {
            true => Rule::new(
                "Or make a line that joins opposite outer edges of the layout, across at least eight rows or columns.",
            )
            .shown_by(r"startpos moves @0+ B1/ B0/ C1+ D1+ E1\ E2\ F2+ G2+ H2+"),
            false => Rule::new("Lines count for nothing."),
        };
        let limit = match variant {
            Rules::EightByEight => "The layout may not outgrow 8 by 8. If no move is left, the game is drawn.".into(),
            Rules::LastLoses => {
                "The layout may not outgrow 8 by 8. If no move is left, whoever moved last loses.".into()
            }
            Rules::Unlimited | Rules::Loop => {
                format!("Our addition: the game is drawn if the layout comes to be {SIZE_LIMIT} cells wide or tall.")
            }
        };
        vec![
            Rule::new("Make a loop of your colour.").shown_by(r"startpos moves @0/ B1\ A2\"),
            line,
            Rule::new(
                "On your turn, lay a tile beside another so that the colours match. You may extend either colour.",
            )
            .shown_by(r"startpos moves @0+ B1/ C1\"),
            Rule::new(
                "Wherever two tracks of one colour then enter an empty cell, the tile that joins them is forced, and \
                 is laid at once. A move is illegal if it leads three tracks of one colour into a cell.",
            )
            .shown_by(r"startpos moves @0/ A0+ B1\"),
            Rule::new("A loop or line wins for its colour, whoever laid it. If both colours get one, the mover wins."),
            Rule::new(limit),
            Rule::new(
                "Trax is by David Smith. Quintile is not connected with its publishers, and the drawings are our own.",
            ),
        ]
    }

    fn picture(&self) -> Picture {
        let track = self.winning_track();
        let tile_cell = |(place, tile): (grid::Cell, Tile)| {
            let winner = track.as_ref().filter(|(_, cells)| cells.contains(&place)).map(|&(winner, _)| winner);
            cell(place, Some(winner.map_or_else(|| piece(tile), |winner| drawn(tile, Some(winner)))))
        };
        let mut cells: Vec<Cell> = self.tiles().map(tile_cell).collect();
        cells.extend(self.bare_cells(&cells));
        Picture {
            layout: Surface::Boardless,
            naming: Naming::Rulers,
            has_edges: true,
            winning: track.into_iter().flat_map(|(_, cells)| cells).map(spot).collect(),
            joins_winning: false,
            prompt: Some("Pick a cell for a tile".into()),
            ..Picture::new(view::Shape::Square, cells)
        }
    }

    fn clicks(&self, mv: Move) -> Vec<Click> {
        vec![Click::Cell(spot(self.move_cell(mv))), Click::Choice(mv.shape() as u8)]
    }

    /// Only legal tiles are offered, so it is the cell that is refused.
    fn refusal(&self, clicks: &[Click]) -> Option<String> {
        let spot = clicks.last()?.spot()?;
        let place = grid::Cell::new(spot.x, -spot.y);
        self.open_edges(place).err().or_else(|| self.rule_against_a_fitting_tile(place))
    }

    fn effect(&self, mv: Move) -> Effect {
        let forced = self.tiles_laid(mv).into_iter().skip(1).map(|(place, _)| spot(place)).collect();
        Effect { forced, ..Effect::along(&self.clicks(mv)) }
    }

    fn partway(&self, mv: Move, _made: usize) -> Picture {
        let here = self.legal_moves().into_iter().filter(|&other| self.move_cell(other) == self.move_cell(mv));
        let choices = here.map(|other| (other.shape() as u8, piece(self.tiles_laid(other)[0].1))).collect();
        let prompt = match self.rule_against_a_fitting_tile(self.move_cell(mv)) {
            Some(rule) => format!("Choose the tile. Another would match, but {rule}"),
            None => "Choose the tile".into(),
        };
        Picture { choices, prompt: Some(prompt), ..self.picture() }
    }

    fn shift(&self, mv: Move) -> Spot {
        let (columns, rows) = self.name_shift(mv);
        Spot::new(columns, -rows)
    }
}
