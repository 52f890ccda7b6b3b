//! The names of moves, and the rule that an illegal one breaks.

use super::rules::{DANCE, ENLARGE, OPENING, Position};
use crate::games::kit::Move;
use crate::rules::Refusal;
use crate::rules::layout::{Hexagons, Site, Tiling};

pub const NEEDS_TWO_TILES: &str = "a prisoner is freed only if it, or one that goes with it, touches two tiles";

pub fn move_name(position: &Position, mv: Move) -> String {
    match mv.kind {
        DANCE => format!("{}-{}", position.name(mv.from), position.name(mv.to)),
        ENLARGE => position.freed_by(mv).flat_map(|site| ["+".into(), position.name(site)]).collect(),
        OPENING => format!("+{}", position.name(mv.to)),
        _ => position.name(mv.to),
    }
}

/// A dance from one cell to another, which need not be legal.
pub fn dance_between(from: Site, to: Site) -> Result<Move, &'static str> {
    let leads_there = |&step: &Site| (1..=16).any(|count| from + step * count == to);
    let direction = Hexagons::STEPS.iter().position(leads_there).ok_or("a dance goes in a straight line")?;
    Ok(Move { kind: DANCE, from, to, detail: direction as u16 })
}

pub fn read_move(position: &Position, mut name: &str) -> Result<Move, Refusal> {
    let Some(cells) = name.strip_prefix('+') else {
        let from = position.read_site(&mut name)?;
        return match name.strip_prefix('-') {
            Some(to) => Ok(dance_between(from, position.read_last_site(to)?)?),
            None if name.is_empty() => Ok(Move::place(from)),
            None => Err(Refusal::Unknown),
        };
    };
    let cells = cells.split(['+', ';']).filter(|cell| !cell.is_empty());
    let sites: Vec<Site> = cells.map(|cell| position.read_last_site(cell)).collect::<Result<_, _>>()?;
    let freed = position.layout.on_any(sites.iter().copied()) & position.layout.neutral();
    match sites[..] {
        [] => Err(Refusal::Unknown),
        [site] if position.is_opening() => Ok(Move { kind: OPENING, ..Move::place(site) }),
        _ if freed.size() < sites.len() => Err("each new tile takes the place of one prisoner".into()),
        _ => Ok(position.enlargement(freed).ok_or(NEEDS_TWO_TILES)?),
    }
}

pub fn refusal(position: &Position, mv: Move) -> String {
    let (side, place) = (position.side, position.layout.at(mv.from));
    let own_stack = place.filter(|place| place.stack.top() == Some(side));
    match (mv.kind, own_stack) {
        _ if position.is_opening() => {
            "the game opens with six tiles, each on an empty cell beside another, written as +1,0".into()
        }
        (DANCE, None) => format!("{side} has no stack on {}", position.name(mv.from)),
        (DANCE, Some(place)) if place.tile.is_none() => "a prisoner cannot move".into(),
        (DANCE, Some(place)) => match position.dance(mv.from, place.stack.height(), mv.detail.into()) {
            Err(rule) => rule.into(),
            Ok((dance, _)) if dance != mv => format!("this dance ends on {}", position.name(dance.to)),
            Ok(_) => "a player who can make a prisoner by a dance must do so".into(),
        },
        _ if !position.dances().is_empty() => {
            "a player who can dance must, and must make a prisoner if that can be done".into()
        }
        (ENLARGE, _) => "the whole connected group of prisoners is freed, or as much of it as the stock allows".into(),
        _ if place.is_none_or(|place| place.tile.is_none() || place.stack.top().is_some()) => {
            "a stone is dropped on a tile that has none, and a stack moves only by a dance".into()
        }
        _ => format!("{side} has no stone in hand"),
    }
}
