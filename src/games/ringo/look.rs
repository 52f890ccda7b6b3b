//! Ringo's picture. A turn is a click on the disc to take, if any, then on a ring, and then on the ring's new cell.

use super::rules::{Filling, Position, Ringo, TAKING, is_row};
use crate::games::kit::{Look, Move, Rules};
use crate::rules::layout::{Content, Site};
use crate::rules::{Game, Side};
use crate::view::{Cell, Click, Effect, Figure, Picture, Piece, Rule, oval};

/// Each side's paint, and the line round it.
const PAINTS: [(&str, &str); 2] = [("#fffcf2", "#7d7361"), ("#1f1d1b", "#0b0a09")];

fn ring(side: Side) -> Piece {
    let (circle, (paint, rim)) = (oval(0.0, 0.0, 38.0, 38.0), PAINTS[side.index()]);
    let shadow = Figure::line(&circle, "#000000", 14.0).faded(0.3).moved(2.0, 3.0);
    let figure = Figure::group([shadow, Figure::line(&circle, rim, 15.0), Figure::line(&circle, paint, 11.0)]);
    Piece { label: "O".into(), is_round: true, ..Piece::plain(side, "ring", ["Wo", "Bo"][side.index()], figure) }
}

impl Look for Ringo {
    const ENDINGS: &[(&str, &str)] = &[("discs", "four discs in a row"), ("rings", "four rings in a row")];
    const KINDS: &[&str] = &["white ring", "black ring"];

    fn rules(_position: &Position) -> Vec<Rule> {
        vec![
            Rule::new("Make a row of four of your discs, or of your four rings: across, down or diagonal.")
                .shown_by("startpos moves d3d1 b4e2 d3f2 b3c6 d5g2 c5e3 d2"),
            Rule::new(
                "On your turn, put a disc into any ring, of either colour. Then move that ring to an empty cell that \
                 shares a side with another ring.",
            )
            .shown_by("startpos moves b2c3"),
            Rule::new(
                "Once your hand is empty, take one of your discs from the table. All that is left must still form one \
                 group, in which touching at a corner is enough.",
            ),
            Rule::new("A disc that completes a row wins at once. Whoever lines up the other side's rings loses."),
            Rule::new("Our addition: a position that comes up for the third time is a draw."),
        ]
    }

    fn piece(side: Side) -> Piece {
        Piece::small_counter(side, "disc", 0.74)
    }

    fn draw(filling: Filling, cell: &mut Cell) {
        cell.piece = match (filling.disc.map(Self::piece), filling.ring.map(ring)) {
            (Some(disc), Some(ring)) => Some(Piece {
                title: format!("{} in a {}", disc.title, ring.title).into(),
                symbol: filling.text().into(),
                figure: Figure::group([&ring, &disc].map(|piece| Figure::clone(&piece.figure))).into(),
                ..disc
            }),
            (disc, ring) => disc.or(ring),
        };
    }

    fn picture(position: &Position) -> Picture {
        let mut picture = position.plain_picture();
        if position.outcome().is_some_and(|outcome| outcome.ending == "rings") {
            picture.winning =
                position.spots(position.state.rings.0.into_iter().find(|&rings| is_row(rings)).into_iter().flatten());
        }
        let prompt = if position.hand(position.side) > 0 { "Pick a ring for your disc" } else { "Pick a disc to take" };
        Picture { prompt: Some(prompt.into()), ..picture }
    }

    fn clicks(position: &Position, mv: Move) -> Vec<Click> {
        let taken = (mv.kind == TAKING).then(|| mv.third());
        position.clicks_on(taken.into_iter().chain([mv.from]).chain((mv.to != mv.from).then_some(mv.to)))
    }

    fn refused_click(position: &Position, sites: &[Site], _clicks: &[Click]) -> Option<String> {
        let (kind, detail, rest) = match sites {
            _ if position.hand(position.side) > 0 => (0, 0, sites),
            [taken] => {
                return position.rule_against_taking(*taken).or(Some("no ring would have a cell to go to".into()));
            }
            [taken, rest @ ..] => (TAKING, taken.to_bits(), rest),
            [] => return None,
        };
        Some(Self::refusal(position, Move { kind, from: *rest.first()?, to: *rest.last()?, detail }))
    }

    fn effect(position: &Position, mv: Move) -> Effect {
        if mv.to == mv.from {
            return position.plain_effect(mv);
        }
        let [taken, from, to] = [mv.third(), mv.from, mv.to].map(|site| position.spot(site));
        let (placed, carried) = if mv.kind == TAKING { (vec![], vec![(taken, from)]) } else { (vec![from], vec![]) };
        Effect { placed, carried, path: vec![from, to], ..Effect::default() }
    }

    fn partway(position: &Position, mv: Move, made: usize) -> Picture {
        if mv.kind == TAKING && made == 1 {
            return position.asking("Pick a ring for it");
        }
        let mut partway = position.clone();
        partway.drop_disc(mv, position.layout.at(mv.from).and_then(|filling| filling.ring));
        let mut picture = position.asking("Move the ring beside another");
        for site in [mv.from].into_iter().chain((mv.kind == TAKING).then(|| mv.third())) {
            picture.put(position.cell(site, partway.layout.at(site)));
        }
        Picture { hands: partway.plain_picture().hands, ..picture }
    }
}
