//! Exxit's picture. A drop is one click, a dance is the stack and its last cell, and prisoners are freed by a click.

use super::notation::{NEEDS_TWO_TILES, dance_between};
use super::place::Place;
use super::rules::{DANCE, ENLARGE, Exxit, Position};
use crate::games::kit::{Look, Move, Rules};
use crate::rules::Side;
use crate::rules::layout::{Hexagons, Site, Tiling};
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

impl Position {
    /// Whether the stock is too small to free the whole group of a prisoner.
    fn outnumbers_stock(&self, prisoner: Site) -> bool {
        self.layout.group(self.layout.on(prisoner), self.layout.neutral()).size() > self.state.stock.into()
    }
}

impl Look for Exxit {
    const ENDINGS: &[(&str, &str)] =
        &[("last-tile", "on points, after the last tile"), ("passes", "on points, after two passes")];
    const KINDS: &[&str] = &["white tile", "black tile"];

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
        Piece::small_counter(side, "stone", 0.82)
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
        let prisoners: Vec<String> = position.prisoners().into_iter().map(|site| position.name(site)).collect();
        let mut note = format!("Score: White {white}, Black {black}. Tiles left: {}", position.state.stock);
        note.extend((!prisoners.is_empty()).then(|| format!(". Prisoners: {}", prisoners.join(" "))));
        Picture { note: Some(note), prompt: Some(prompt.into()), ..position.plain_picture() }
    }

    fn clicks(position: &Position, mv: Move) -> Vec<Click> {
        match mv.kind {
            DANCE => position.clicks_on([mv.from, mv.to]),
            ENLARGE if position.outnumbers_stock(mv.to) => position.clicks_on(position.freed_by(mv)),
            _ => position.clicks_on([mv.to]),
        }
    }

    fn last_cells(position: &Position, mv: Move) -> Vec<Site> {
        if mv.kind == ENLARGE && !position.outnumbers_stock(mv.to) {
            position.freed_by(mv).collect()
        } else {
            Vec::new()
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
            Some(_) => {
                "the stock frees only a connected part of these prisoners: pick its cells from left to right".into()
            }
        })
    }

    /// The top stone of a dance goes all the way, and carries the others, of which each cell gets the lowest.
    fn effect(position: &Position, mv: Move) -> Effect {
        let Some(place) = position.layout.at(mv.from).filter(|_| mv.kind == DANCE) else {
            return position.plain_effect(mv);
        };
        let onward =
            |&site: &Site| Some(if site == mv.to { site } else { site + Hexagons::STEPS[usize::from(mv.detail)] });
        let sown = std::iter::successors(Some(mv.from), onward).take(place.stack.height()).skip(1);
        let carried = sown.map(|site| (position.spot(mv.from), position.spot(site))).collect();
        Effect { path: position.spots([mv.from, mv.to]), carried, ..Effect::default() }
    }

    fn partway(position: &Position, mv: Move, _made: usize) -> Picture {
        position.asking(if mv.kind == DANCE {
            "Pick the last cell that gets a stone"
        } else {
            "Pick the next prisoner to free"
        })
    }
}
