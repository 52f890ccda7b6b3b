//! Stacks, positions and moves as text: `a1,a1,c12 w` and `a1c1`.

use super::{Babylon, MAX_COLOURS, MAX_TILES, Move, Stack};
use crate::base::text::excerpt;
use crate::rules::{Game, Refusal, Side};
use std::fmt;

impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.colour), self.height)
    }
}

pub fn fen(position: &Babylon) -> String {
    let stacks: Vec<String> = position.stacks().map(|stack| stack.to_string()).collect();
    format!("{} {}", stacks.join(","), position.side_to_move().letter())
}

/// Spaces around the commas are allowed, so the stacks may take several fields.
pub fn parse_fen(fields: &[&str]) -> Result<Babylon, String> {
    let Some((side, list)) = fields.split_last().filter(|(_, list)| !list.is_empty()) else {
        return Err("a Babylon FEN is the stacks and the side to move, such as 'a1,a2,b1 w'".into());
    };
    let side = Side::from_field(side)?;
    let (mut stacks, mut tiles) = (Vec::new(), 0);
    for text in list.join(" ").split(',') {
        let stack = parse_stack(text.trim())?;
        tiles += usize::from(stack.height);
        if tiles > MAX_TILES {
            return Err(format!("there may be at most {MAX_TILES} tiles in all"));
        }
        stacks.push(stack);
    }
    Ok(Babylon::from_stacks(stacks, side))
}

pub fn parse_move(position: &Babylon, name: &str) -> Result<Move, Refusal> {
    let moves = position.legal_moves();
    if let Some(&mv) = moves.iter().find(|&&mv| position.move_name(mv) == name) {
        return Ok(mv);
    }
    let second = name.rfind(|letter: char| letter.is_ascii_lowercase()).filter(|&at| at > 0);
    let (first, second) = name.split_at(second.unwrap_or(name.len()));
    let read = |text: &str| match parse_stack(text) {
        Ok(stack) if position.stacks().any(|other| other == stack) => Ok(stack),
        Ok(stack) => Err(Refusal::Because(format!("there is no stack {stack}"))),
        Err(_) => Err(Refusal::Unknown),
    };
    let moved = read(first)?;
    Err(Refusal::Because(if moves.iter().all(|mv| mv.moved != moved) {
        format!("no other stack has the height or the top colour of {moved}")
    } else if read(second)? == moved {
        "a stack cannot go onto itself".into()
    } else {
        "a stack may go only onto one of the same height or the same top colour".into()
    }))
}

fn parse_stack(text: &str) -> Result<Stack, String> {
    let refuse = |advice: &str| format!("'{}' is not a stack: {advice}", excerpt(text));
    let (colour, digits) = (text.split_at_checked(1))
        .filter(|(_, digits)| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .ok_or_else(|| refuse("write a colour and a height, such as a1, and part the stacks by commas"))?;
    let colour = colour.as_bytes()[0].to_ascii_lowercase().wrapping_sub(b'a');
    if usize::from(colour) >= MAX_COLOURS {
        return Err(refuse("the colours are a to p"));
    }
    let height = digits.parse().ok().filter(|&height| (1..=MAX_TILES).contains(&usize::from(height)));
    Ok(Stack { colour, height: height.ok_or_else(|| refuse("a height is 1 to 128"))? })
}
