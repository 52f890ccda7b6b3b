//! Sites, moves and positions as text: `4a`, `1:4a=2+3` and `3/1:1/1a:4a=2 w`.

use super::rules::{Flank, Spots, members};
use super::{MOST_PLAYED_SPOTS, Move, Site, Sprouts};
use crate::base::text::excerpt;
use crate::rules::{Game, Refusal, Side};
use std::fmt::{self, Write};

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.spot, ["", "a", "b"][self.flank as usize])
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.from, self.to)?;
        members(self.left).enumerate().try_for_each(|(at, name)| write!(f, "{}{name}", if at == 0 { '=' } else { '+' }))
    }
}

/// A position is written as its lines, since only they tell how to draw it.
pub fn fen(position: &Sprouts) -> String {
    let mut fen = position.first_spots.to_string();
    position.past().iter().for_each(|line| _ = write!(fen, "/{line}"));
    format!("{fen} {}", position.side_to_move().letter())
}

pub fn parse_fen(rules: &Sprouts, fields: &[&str]) -> Result<Sprouts, String> {
    let [drawing, side] = fields else {
        return Err("a Sprouts FEN is the spots, the lines and the side to move, such as '3/1:2/3:3=1 w'".into());
    };
    let (side, mut parts) = (Side::from_field(side)?, drawing.split('/'));
    let most = rules.first_spots.max(MOST_PLAYED_SPOTS);
    let spots = parts.next().and_then(number).filter(|spots| (1..=most).contains(spots));
    let mut position = Sprouts::start(spots.ok_or(format!("a FEN begins with 1 to {most} spots"))?, rules.is_misere);
    for line in parts {
        let refuse = |cause: Option<String>| format!("the line '{}': {}", excerpt(line), cause.unwrap_or_default());
        position = position.play(parse_move(&position, line).map_err(|refusal| refuse(refusal.cause()))?);
    }
    Ok(position.with_side(side))
}

/// Reads any correct move, listed or not, without listing the others.
pub fn parse_move(position: &Sprouts, text: &str) -> Result<Move, Refusal> {
    let text = text.trim().to_ascii_lowercase();
    let (ends, names) = text.split_once('=').map_or((&*text, None), |(ends, names)| (ends, Some(names)));
    let (from, to) = ends.split_once(':').ok_or(FORM)?;
    let (from, to) = (parse_site(position, from)?, parse_site(position, to)?);
    if from.spot == to.spot && from.flank != Flank::Whole {
        return Err(format!("a loop takes two lives, and spot {} has one", from.spot).into());
    } else if !position.can_link(from, to) {
        return Err(format!("no line can join {from} and {to} without crossing another").into());
    }
    let shared_out = position.shared_out(from, to);
    if from > to && shared_out.is_some_and(|others| others != 0) {
        return Err(format!("write {to}:{from}, with what lies to the left of a line from the lower spot").into());
    }
    let mut left: Spots = 0;
    for name in names.into_iter().flat_map(|names| names.split('+')) {
        let others = shared_out.ok_or("a line that joins two figures shares out nothing, so it takes no '='")?;
        let name = number(name).ok_or(FORM)?;
        if members(others & !left).all(|other| other != name) {
            let names: Vec<String> = members(others).map(|other| other.to_string()).collect();
            let names = if names.is_empty() { "none".into() } else { names.join(", ") };
            return Err(format!("'=' may list each of the region's other boundaries once: {names}").into());
        }
        left |= 1 << name;
    }
    let mv = Move { from: from.min(to), to: from.max(to), left };
    match position.first_spots > MOST_PLAYED_SPOTS && position.play(mv).is_crowded() {
        true => Err(format!("a region may have at most {MOST_PLAYED_SPOTS} figures with lines").into()),
        false => Ok(mv),
    }
}

const FORM: &str = "a move is two sites and perhaps what lies to the left of their line, such as 1:2 or 1:4a=2+3";

fn number(text: &str) -> Option<u8> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

fn parse_site(position: &Sprouts, text: &str) -> Result<Site, String> {
    let lettered = |letter, flank| text.strip_suffix(letter).map(|digits| (digits, flank));
    let (digits, flank) = lettered('a', Flank::Right).or(lettered('b', Flank::Left)).unwrap_or((text, Flank::Whole));
    let spot = number(digits).ok_or(FORM)?;
    match (position.lives(spot), flank) {
        (0, _) => Err(format!("there is no live spot {spot}")),
        (1, Flank::Whole) => {
            Err(format!("spot {spot} has two lines, so say on which side of them: {spot}a or {spot}b"))
        }
        (2.., Flank::Right | Flank::Left) => Err(format!("spot {spot} has only one site, so it takes no letter")),
        _ => Ok(Site { spot, flank }),
    }
}
