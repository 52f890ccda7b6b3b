//! Six's picture. A move is the piece and its new cell, then a piece of the part that stays if there is a choice.

use super::rules::{CHOICE, Position, Six};
use crate::games::kit::{Look, Move, Rules};
use crate::rules::Side;
use crate::rules::layout::Site;
use crate::view::{Click, Picture, Piece, Rule, Shape};

impl Look for Six {
    const ENDINGS: &[(&str, &str)] = &[
        ("line", "a row of six"),
        ("triangle", "a triangle of six"),
        ("circle", "a circle of six"),
        ("too-few", "{loser} has fewer than six pieces left"),
    ];

    fn rules(position: &Position) -> Vec<Rule> {
        let splitting = match position.state.may_split {
            true => Rule::new(
                "If lifting it splits the layout, only the largest part stays; you choose among equal ones. A side that \
                 is left with fewer than six pieces loses.",
            )
            .shown_by("bww4/wbbwwbb/wbwb3/bbw4 w 0 0 moves f4e5"),
            false => Rule::new("A piece may not move if lifting it would split the layout. Pass if none can move."),
        };
        vec![
            Rule::new("Make a row, a triangle or a circle of six of your pieces.")
                .shown_by("startpos moves d2 a2 a2 c3 d1 d4 e2 c2 b4 b5 e4 a2 g4"),
            Rule::new(
                "On your turn, place a piece beside any other. The very first may not touch White's starting piece.",
            )
            .shown_by("startpos moves d3"),
            Rule::new("Once your hand is empty, lift any one of your pieces and place it somewhere else."),
            splitting,
            Rule::new("Our addition: a position that comes up for the third time is a draw."),
        ]
    }

    fn piece(side: Side) -> Piece {
        Piece::tile(side, Shape::Hex)
    }

    fn picture(position: &Position) -> Picture {
        let prompt = if position.hand(position.side) > 0 { "Place a piece" } else { "Pick a piece to move" };
        Picture { prompt: Some(prompt.into()), ..position.plain_picture() }
    }

    fn clicks(position: &Position, mv: Move) -> Vec<Click> {
        match mv.kind {
            Move::PLACE => position.clicks_on([mv.to]),
            CHOICE => position.clicks_on([mv.from, mv.to, mv.third()]),
            _ => position.clicks_on([mv.from, mv.to]),
        }
    }

    fn last_cells(position: &Position, mv: Move) -> Vec<Site> {
        let parts = (mv.kind == CHOICE).then(|| position.largest_parts(mv.from)).into_iter().flatten();
        let staying = parts.filter(|part| part.meets(position.layout.on(mv.third())));
        staying.flatten().map(|piece| position.layout.site(piece)).collect()
    }

    fn refused_click(position: &Position, sites: &[Site], _clicks: &[Click]) -> Option<String> {
        Some(match *sites {
            [site] => Six::refusal(position, Move::place(site)),
            [from, to] => Six::refusal(position, Move::travel(from, to)),
            _ => "the parts are equal, so pick a piece of the one that stays, which the new cell must touch".into(),
        })
    }

    fn partway(position: &Position, _mv: Move, made: usize) -> Picture {
        position.asking(if made == 1 { "Pick its new cell" } else { "Pick the part that stays" })
    }
}
