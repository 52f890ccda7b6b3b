//! Mambo's picture. A move is a click on an empty cell, and then the choice of a tile for it.

use super::rules::{Mambo, Position};
use super::tile::{TO_POINTS, Tile};
use crate::games::kit::{Look, Move, Rules};
use crate::rules::Side;
use crate::rules::grid::bits;
use crate::rules::layout::{Content, Site};
use crate::view::{Cell, Click, Effect, Figure, Picture, Piece, Rule, Shape};

/// Each side's colour: its name, its paint, and the paint of the groups that did not decide a game.
const COLOURS: [[&str; 3]; 2] = [["red", "#d8402f", "#eab3a0"], ["blue", "#2f6fc4", "#b2c3da"]];
const FACE: &str = "#f3e7c6";
const RIM: &str = "#c4b48c";

/// With the tip on top. Each colour meets a side squarely at its middle, so that it runs on into the next tile.
const TIP: &str = "M0-57.7 25-43.3A28.9 28.9 0 0 1-25-43.3Z";
const BAND: &str = "M50 0V28.9L25 43.3A28.9 28.9 0 0 0-25 43.3L-50 28.9V0Z";

/// `is_pale` is asked of the tile's corners.
fn piece(tile: Tile, is_pale: impl Fn(usize) -> bool) -> Piece {
    let tip = usize::from(tile.tip);
    let part = |path, corner: usize| {
        let paint = COLOURS[tile.colour(corner).index()][1 + usize::from(is_pale(corner))];
        // The outline covers the seams.
        Figure::fill(path, paint).outlined(paint, 2.5)
    };
    let face = Figure::fill(&Shape::Hex.outline(100.0), FACE).outlined(RIM, 1.2);
    let figure = Figure::group([face, part(BAND, (tip + 1) % 3), part(TIP, tip)]).turned(120.0 * tip as f64);
    let [band, other] = [tile.band, !tile.band].map(|colour| COLOURS[colour.index()][0]);
    let title = format!("tile with a {band} band and a {other} {}", Mambo::KINDS[tip]);
    Piece { tint: Some(["#f0907f", "#8fb8ee"][tile.band.index()]), ..Piece::new(&title, &tile.text(), figure) }
}

impl Position {
    /// The points of each group that is dead, or has two loops, where that ends the game.
    fn deciding_points(&self) -> Vec<Site> {
        let Mambo { kills_win, loops_win, groups, .. } = &self.state;
        let mut points = Vec::new();
        for group in groups.all() {
            let decides = (*kills_win && group.liberties == 0) || (*loops_win && group.loops() >= 2);
            for tile in decides.then(|| group.tiles(&self.layout)).into_iter().flatten() {
                let corners = (0..3).filter(|&corner| Some(self.layout.content(tile).colour(corner)) == group.colour);
                points.extend(corners.map(|corner| self.layout.site(tile) + TO_POINTS[corner]));
            }
        }
        points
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
    const KINDS: &[&str] =
        &["tip at the top", "tip at the lower right", "tip at the lower left", "red band", "blue band"];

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

    fn picture(position: &Position) -> Picture {
        let (mut picture, points) = (position.plain_picture(), position.deciding_points());
        for (site, tile) in position.layout.cells() {
            let decides = |corner: usize| points.contains(&(site + TO_POINTS[corner]));
            let piece = piece(tile, |corner| !points.is_empty() && !decides(corner));
            picture.put(Cell { piece: Some(piece), ..position.cell(site, None) });
            picture.winning.extend((0..3).any(decides).then(|| position.spot(site)));
        }
        let ([red, blue], pool) = (Side::BOTH.map(|colour| position.state.groups.largest(colour)), position.state.pool);
        Picture {
            joins_winning: false,
            note: Some(format!(
                "White is red, Black is blue. Largest groups: red {red}, blue {blue}. Tiles left: {pool}"
            )),
            prompt: Some(format!("You play {}: pick a cell for a tile", COLOURS[position.side.index()][0])),
            ..picture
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
            .map(|number| (number as u8, piece(Tile::numbered(number as u16), |_| false)));
        Picture { choices: choices.collect(), ..position.asking("Pick the tile") }
    }
}
