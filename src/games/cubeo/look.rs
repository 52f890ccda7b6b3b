//! Cubeo's picture. A new die is one click. A move or a merge is the die, and then where it goes.

use super::rules::{Cubeo, Die, MERGE, Position};
use crate::games::kit::{Look, Move, Rules};
use crate::rules::Side;
use crate::rules::layout::{Content, Site};
use crate::view::{Cell, Click, Figure, Picture, Piece, Rule, oval, rounded};

/// Each side's face, its rim and its pips.
const PAINTS: [[&str; 3]; 2] = [["#fffcf2", "#7d7361", "#1f1d1b"], ["#1f1d1b", "#0b0a09", "#fffcf2"]];
/// By value: the pips, as the digits of a number pad.
const PIPS: [&[u8]; 6] = [&[5], &[1, 9], &[1, 5, 9], &[1, 3, 7, 9], &[1, 3, 5, 7, 9], &[1, 3, 4, 6, 7, 9]];

fn piece(die: Die) -> Piece {
    let ([face, rim, ink], body) = (PAINTS[die.owner.index()], rounded(90.0, 90.0, 15.0));
    let place = |index: u8| 23.0 * (f64::from(index) - 1.0);
    let pip = |digit: &u8| Figure::fill(&oval(place((digit - 1) % 3), -place((digit - 1) / 3), 8.0, 8.0), ink);
    let value = match PIPS.get(usize::from(die.value) - 1) {
        Some(pips) => Figure::group(pips.iter().map(pip)),
        None => Figure::text(&die.value.to_string(), ink, 52.0),
    };
    let shadow = Figure::fill(&body, "#000000").faded(0.3).moved(2.0, 4.0);
    let figure = Figure::group([shadow, Figure::fill(&body, face).outlined(rim, 2.0), Figure::gloss(&body), value]);
    let plain = Piece::plain(die.owner, &format!("die showing {}", die.value), &die.text().to_uppercase(), figure);
    Piece { label: die.value.to_string().into(), height: die.value, ..plain }
}

impl Look for Cubeo {
    const ENDINGS: &[(&str, &str)] =
        &[("merge", "a merge of more than a die can show"), ("blocked", "{loser} can do nothing")];

    fn rules(position: &Position) -> Vec<Rule> {
        let faces = position.state.faces;
        let strict =
            position.state.is_strict.then(|| Rule::new("A move may not just shift, turn or mirror the formation."));
        let rules = [
            Rule::new(format!(
                "Each side has {faces} dice. Win by merging two of yours into more than {faces}, or by leaving your \
                 opponent nothing to do. A turn is one of three actions."
            )),
            Rule::new("Add a die, showing 1, beside one of yours and beside no enemy die. It must be able to slide in from outside.")
                .shown_by("startpos moves +0,1"),
            Rule::new("Move a die round the others by exactly as many steps as it shows. Going round a corner is one step.")
                .shown_by("(w2)2/(w1)(b1)(b2) w 4 4 0,0")
                .picking("0,1"),
            Rule::new(
                "Merge a die into one of yours beside it, which gains its value. It must be able to slide out, and returns \
                 to your hand. You need three dice on the table.",
            )
            .shown_by("(w2)2/(w3)(b1)(b2)/(w1)2 w 3 4 0,-1 moves 2,0,1+>0,0"),
            Rule::new("The dice always form one group, joined by their sides. A die that holds it together cannot move or leave."),
            Rule::new("Our addition: a position that comes up for the third time is a draw."),
        ];
        rules.into_iter().chain(strict).collect()
    }

    fn piece(owner: Side) -> Piece {
        Piece { title: format!("{owner} die").to_lowercase().into(), ..piece(Die { owner, value: 1 }) }
    }

    fn draw(die: Die, cell: &mut Cell) {
        cell.piece = Some(piece(die));
    }

    fn picture(position: &Position) -> Picture {
        let mut picture = Picture { joins_winning: false, ..position.plain_picture() };
        picture.hands.iter_mut().for_each(|hand| hand.plural = "dice".into());
        for (site, die) in position.layout.cells().filter(|(_, die)| die.value > position.state.faces) {
            let halo = Figure::line(&rounded(82.0, 82.0, 12.0), "#2f9e44", 9.0);
            let figure = Figure::group([Figure::clone(&piece(die).figure), halo]).into();
            picture.put(Cell { piece: Some(Piece { figure, ..piece(die) }), ..position.cell(site, None) });
            picture.winning.push(position.spot(site));
        }
        Picture { prompt: Some("Add a die, or pick one to move or merge".into()), ..picture }
    }

    fn refused_click(position: &Position, sites: &[Site], _clicks: &[Click]) -> Option<String> {
        let (from, to) = (*sites.first()?, *sites.last()?);
        let kind = match position.layout.at(to) {
            _ if sites.len() == 1 => Move::PLACE,
            Some(_) => MERGE,
            None => Move::TRAVEL,
        };
        Some(Self::refusal(position, Move { kind, from, to, detail: 0 }))
    }
}
