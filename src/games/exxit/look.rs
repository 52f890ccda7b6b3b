//! Exxit's picture. A drop is one click, a dance is the stack and its last cell, and prisoners are freed by a click.

use super::notation::{NEEDS_TWO_TILES, dance_between};
use super::place::Place;
use super::rules::{DANCE, ENLARGE, Exxit, Position};
use crate::games::kit::{Look, Move, Rules};
use crate::rules::Side;
use crate::rules::layout::Site;
use crate::view::{Cell, Click, Effect, Figure, Ground, Picture, Piece, Rule, Shape};

/// Each side's face of a tile, and its rim. Stones of either colour must stand out on both.
const FACES: [(&str, &str); 2] = [("#e9d9b0", "#a8946a"), ("#5c6670", "#39414a")];

fn tile(side: Side) -> Piece {
    let (face, rim) = FACES[side.index()];
    Piece::plain(
        side,
        "tile",
        &side.letter().to_string(),
        Figure::fill(&Shape::Hex.outline(96.0), face).outlined(rim, 2.0),
    )
}

impl Look for Exxit {
    const ENDINGS: &[(&str, &str)] =
        &[("last-tile", "on points, after the last tile"), ("passes", "on points, after two passes")];

    fn rules(position: &Position) -> Vec<Rule> {
        let opening =
            position.state.is_ex_nihilo.then(|| Rule::new("The players begin by laying three tiles each, in turn."));
        let rules = [
            Rule::new(
                "Each tile of your colour scores a point, and each in your largest group scores another. The game ends \
                 with the last tile, or after two passes.",
            ),
            Rule::new(
                "If you can dance, you must. Lift a stack that you top, and sow it in a straight line, bottom stone \
                 first. The first stack that it reaches must be your opponent's, and no taller.",
            )
            .shown_by("2b1/(wBBW)(bB)ww/bw2 w 7 5 31 0 0,0 moves 0,-1-3,-1"),
            Rule::new(
                "Stones that go over the edge stay there as a prisoner, on which no stone may land. If a dance can make \
                 a prisoner, you must choose such a one.",
            )
            .shown_by("2b/(wBBW)(bB)1/bww w 7 5 33 0 0,0 moves 0,-1-2,-1"),
            Rule::new(
                "Otherwise drop a stone on an empty tile, or free a prisoner that touches two tiles. Its stones go back \
                 to their owners and you lay a tile there, and so too for all prisoners connected to it.",
            )
            .shown_by("2b/ww(BW)/bww w 7 7 33 0 0,0 moves +2,-1"),
            Rule::new("Pass if you can do nothing. Our addition: a position that comes up for the third time is a draw."),
        ];
        opening.into_iter().chain(rules).collect()
    }

    fn piece(side: Side) -> Piece {
        let counter = Piece::counter(side);
        Piece {
            is_round: true,
            ..Piece::plain(side, "stone", &counter.symbol, Figure::clone(&counter.figure).scaled(0.85))
        }
    }

    fn draw(place: Place, cell: &mut Cell) {
        cell.ground = place.tile.map_or(Ground::Table, |side| Ground::Tile(tile(side)));
        cell.covered = place.stack.stones().map(Self::piece).collect();
        cell.piece = cell.covered.pop();
    }

    fn picture(position: &Position) -> Picture {
        let [white, black] = Side::BOTH.map(|side| position.score(side));
        let prompt = match position.dances().is_empty() {
            _ if position.is_opening() => "Lay a tile",
            false => "You must dance: pick a stack",
            true => "Drop a stone, or free a prisoner",
        };
        let note = format!("Score: White {white}, Black {black}. Tiles left: {}", position.state.stock);
        Picture { note: Some(note), prompt: Some(prompt.into()), ..position.plain_picture() }
    }

    fn clicks(position: &Position, mv: Move) -> Vec<Click> {
        let whole_group = position.layout.group(position.layout.on(mv.to), position.layout.neutral());
        match mv.kind {
            DANCE => position.clicks_on([mv.from, mv.to]),
            ENLARGE if whole_group.size() > position.state.stock.into() => position.clicks_on(position.freed_by(mv)),
            _ => position.clicks_on([mv.to]),
        }
    }

    fn refused_click(position: &Position, sites: &[Site], _clicks: &[Click]) -> Option<String> {
        let (layout, from, to) = (&position.layout, *sites.first()?, *sites.last()?);
        let prisoners = layout.group(layout.on(from) & layout.neutral(), layout.neutral());
        Some(match position.enlargement(prisoners) {
            _ if prisoners.is_empty() && sites.len() > 1 => {
                dance_between(from, to).map_or_else(String::from, |dance| Self::refusal(position, dance))
            }
            _ if prisoners.is_empty() || !position.dances().is_empty() => Self::refusal(position, Move::place(to)),
            None => NEEDS_TWO_TILES.into(),
            Some(_) if prisoners.size() > position.state.stock.into() => {
                "the stock frees only a connected part of these prisoners: pick its cells from left to right".into()
            }
            Some(mv) => format!("these prisoners are freed together, from {}", position.name(mv.to)),
        })
    }

    fn effect(position: &Position, mv: Move) -> Effect {
        let mut effect = position.plain_effect(mv);
        if mv.kind == DANCE {
            effect.placed.retain(|&spot| spot != position.spot(mv.from));
            effect.captured.push(position.spot(mv.from));
        }
        effect
    }
}
