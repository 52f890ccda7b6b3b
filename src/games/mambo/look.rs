//! Mambo's picture. A move is a click on an empty cell, and then the choice of a tile for it.

use super::rules::{Mambo, Position};
use super::tile::Tile;
use crate::games::kit::{Look, Move, Rules};
use crate::rules::Side;
use crate::rules::grid::bits;
use crate::rules::layout::{Content, Site};
use crate::view::{Cell, Click, Effect, Figure, Picture, Piece, Rule, Shape};

const COLOURS: [(&str, &str); 2] = [("red", "#d8402f"), ("blue", "#2f6fc4")];
const FACE: &str = "#fbf6e8";
const RIM: &str = "#4a453c";

/// With the tip on top. Each coloured corner reaches to the middles of its two sides, so that tiles join.
const TIP: &str = "M0-57.7 25-43.3A28.9 28.9 0 0 1-25-43.3Z";
const BAND: &str = "M50 0V28.9L25 43.3A28.9 28.9 0 0 0-25 43.3L-50 28.9V0C-30 0-22-9 0-9S30 0 50 0Z";

fn piece(tile: Tile) -> Piece {
    let [(band, band_paint), (tip, tip_paint)] = [tile.band, !tile.band].map(|colour| COLOURS[colour.index()]);
    let outline = Shape::Hex.outline(100.0);
    let parts = [Figure::fill(&outline, FACE), Figure::fill(BAND, band_paint), Figure::fill(TIP, tip_paint)];
    let figure = Figure::group(parts.into_iter().chain([Figure::line(&outline, RIM, 1.0).faded(0.45)]));
    let corner = ["top", "lower right", "lower left"][usize::from(tile.tip)];
    let title = format!("tile with a {band} band and a {tip} tip at the {corner}");
    Piece {
        tint: Some(["#f0907f", "#8fb8ee"][tile.band.index()]),
        ..Piece::new(&title, &tile.text(), figure.turned(120.0 * f64::from(tile.tip)))
    }
}

impl Position {
    /// The tiles of each group that is dead, or has two loops, where that ends the game.
    fn deciding_tiles(&self) -> impl Iterator<Item = Site> {
        let Mambo { kills_win, loops_win, groups, .. } = &self.state;
        let deciding = groups
            .all()
            .iter()
            .filter(|group| (*kills_win && group.liberties == 0) || (*loops_win && group.loops() >= 2));
        deciding.flat_map(|group| group.tiles(&self.layout)).map(|tile| self.layout.site(tile))
    }
}

impl Look for Mambo {
    const ENDINGS: &[(&str, &str)] = &[
        ("kill", "a group of {loser}'s is closed off"),
        ("loops", "a group with two loops"),
        ("both", "{loser}'s tile would have won for both colours"),
        ("size", "by the size of the largest groups"),
        ("tie", "the largest groups are equal"),
    ];

    fn rules(position: &Position) -> Vec<Rule> {
        let Mambo { kills_win, loops_win, .. } = position.state;
        let kill = Rule::new("You win if a group of the other colour can no longer grow, even one with no band.")
            .shown_by("startpos moves b2brr c3rrb b3rbr");
        let last = if kills_win { "wins" } else { "loses" };
        let rules = [
            Some(Rule::new("White plays red, and Black plays blue. On your turn, lay a tile, either face up, so that its colours match.")
                .shown_by("startpos moves b2brr c2rbr")),
            Some(Rule::new(
                "An empty cell whose three coloured corners are all settled gets its tile at once. If all three have one \
                 colour, it stays empty for good.",
            )),
            kills_win.then_some(kill),
            loops_win.then(|| Rule::new("You win if a group of your colour has two loops.")),
            Some(Rule::new("If a tile would win for both colours, whoever laid it loses.")),
            Some(Rule::new(format!("When the tiles run out, the colour whose largest group has more bands {last}."))),
        ];
        rules.into_iter().flatten().collect()
    }

    fn draw(tile: Tile, cell: &mut Cell) {
        cell.piece = Some(piece(tile));
    }

    fn picture(position: &Position) -> Picture {
        let (state, groups) = (&position.state, &position.state.groups);
        let [red, blue] = Side::BOTH.map(|colour| groups.largest(colour));
        Picture {
            winning: position.spots(position.deciding_tiles()),
            joins_winning: false,
            note: Some(format!("Largest groups: red (White) {red}, blue (Black) {blue}. Tiles left: {}", state.pool)),
            prompt: Some("Pick a cell for a tile".into()),
            ..position.plain_picture()
        }
    }

    fn clicks(position: &Position, mv: Move) -> Vec<Click> {
        vec![Click::Cell(position.spot(mv.to)), Click::Choice(mv.detail as u8)]
    }

    /// Only tiles that fit are offered, so it is the cell that is refused.
    fn refused_click(position: &Position, sites: &[Site], _clicks: &[Click]) -> Option<String> {
        Some(Self::refusal(position, Move::place(*sites.last()?)))
    }

    fn effect(position: &Position, mv: Move) -> Effect {
        let (placed, forced) =
            position.plain_effect(mv).placed.into_iter().partition(|&spot| spot == position.spot(mv.to));
        Effect { placed, forced, ..Effect::default() }
    }

    fn partway(position: &Position, mv: Move, _made: usize) -> Picture {
        let choices = bits(position.opening(mv.to).map_or(0, |opening| position.state.groups.tiles_for(opening)))
            .map(|number| (number as u8, piece(Tile::numbered(number as u16))));
        Picture { choices: choices.collect(), prompt: Some("Pick the tile".into()), ..Self::picture(position) }
    }
}
