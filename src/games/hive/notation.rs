//! UHP's MoveStrings and GameStrings. Errors are causes, for people.

use super::piece::Piece;
use super::torus::{Hex, opposite};
use super::{GameType, Move, Position};
use crate::base::text::excerpt;
use crate::rules::Side;

const STATES: [&str; 5] = ["NotStarted", "InProgress", "Draw", "WhiteWins", "BlackWins"];

/// What stands before and after a piece's name to mean the cell next to it, by direction from the east anticlockwise.
const MARKS: [(&str, &str); 6] = [("", "-"), ("", "/"), ("\\", ""), ("-", ""), ("/", ""), ("", "\\")];

impl Position {
    pub(super) fn write_move(&self, mv: Move, separator: char) -> String {
        if mv == Move::PASS {
            return "pass".into();
        }
        let piece = mv.piece();
        let top_once_lifted = |cell: Hex| match self.layout.at(cell).top() {
            top if top == piece => self.layout.below(piece),
            top => top,
        };
        let below = top_once_lifted(mv.to());
        if below != Piece::NONE {
            return format!("{piece}{separator}{below}");
        }
        for (direction, (before, after)) in MARKS.iter().enumerate() {
            let neighbour = top_once_lifted(mv.to().step(opposite(direction)));
            if neighbour != Piece::NONE {
                return format!("{piece}{separator}{before}{neighbour}{after}");
            }
        }
        piece.to_string()
    }

    /// The place beside a piece, by its direction from the east anticlockwise.
    pub fn place_beside(piece: &str, direction: usize) -> String {
        let (before, after) = MARKS[direction];
        format!("{before}{piece}{after}")
    }

    /// The piece and the cell that a MoveString names, legal or not.
    pub(super) fn read_move(&self, text: &str) -> Result<Move, String> {
        let mut words =
            text.split(|letter: char| letter == ',' || letter.is_whitespace()).filter(|word| !word.is_empty());
        match (words.next(), words.next(), words.next()) {
            (Some(word), None, _) if word.eq_ignore_ascii_case("pass") => Ok(Move::PASS),
            (Some(place), None, _) if Piece::parse(place).is_none() && self.read_place(place).is_ok() => {
                Err("it is a place, with no piece before it; the first move of a game has no place".into())
            }
            (Some(name), None, _) => {
                let piece = self.read_piece(name)?;
                match self.layout.placed {
                    0 => Ok(Move::new(piece, Hex::ORIGIN)),
                    _ => Err(format!("it does not say where {piece} goes; only the first move is a piece alone")),
                }
            }
            (Some(name), Some(place), None) => Ok(Move::new(self.read_piece(name)?, self.read_place(place)?)),
            _ => Err("a move is a piece and a place, such as bS1,wA1-".into()),
        }
    }

    fn read_piece(&self, name: &str) -> Result<Piece, String> {
        match Piece::parse(name) {
            Some(piece) if piece.is_in(self.game_type.pieces()) => Ok(piece),
            Some(piece) => Err(format!("{} has no {}", self.game_type, piece.bug().word())),
            None => Err(format!("'{}' is not the name of a piece, such as wQ or bA2", excerpt(name))),
        }
    }

    fn read_place(&self, place: &str) -> Result<Hex, String> {
        let place = place.replace('–', "-");
        let marked = (MARKS.iter().enumerate()).find_map(|(direction, (before, after))| {
            Some((direction, place.strip_prefix(before)?.strip_suffix(after)?))
        });
        let neighbour = self.read_piece(marked.map_or(&place, |(_, name)| name))?;
        if !neighbour.is_in(self.layout.placed) {
            return Err(format!("{neighbour} is still in hand, so it names no place"));
        }
        let cell = self.layout.cell(neighbour);
        Ok(marked.map_or(cell, |(direction, _)| cell.step(direction)))
    }

    /// The start position and the MoveStrings. A turn that does not fit them shows that some may be lost.
    pub fn read_game_string(text: &str) -> Result<(Self, Vec<&str>), String> {
        let mut fields = text.trim_end().trim_end_matches(';').split(';').map(str::trim);
        let start = Self::start(GameType::parse(fields.next().unwrap_or_default())?);
        let Some(state) = fields.next() else { return Ok((start, Vec::new())) };
        let state = STATES.into_iter().find(|known| known.eq_ignore_ascii_case(state)).ok_or_else(|| {
            format!("a GameString's second field is one of {}, not '{}'", STATES.join(", "), excerpt(state))
        })?;
        let (turn, moves) = (fields.next().unwrap_or_default(), fields.collect::<Vec<_>>());
        let true_turn = Self::turn_after(moves.len());
        // hivegame.com's hive-hydra leaves the turn out.
        let turn = if turn.is_empty() && !moves.is_empty() { &true_turn } else { turn };
        if !is_turn(turn) {
            return Err(format!("a GameString's third field is a turn, such as White[1], not '{}'", excerpt(turn)));
        }
        if turn.eq_ignore_ascii_case(&true_turn) && (state != "NotStarted" || moves.is_empty()) {
            return Ok((start, moves));
        }
        let turn = excerpt(turn);
        Err(format!("the GameString says {state} at {turn}, but its moves lead to {true_turn}; it may be cut short"))
    }

    /// UHP's TurnString.
    pub fn turn_after(plies: usize) -> String {
        format!("{}[{}]", Side::BOTH[plies % 2], 1 + plies / 2)
    }
}

fn is_turn(text: &str) -> bool {
    text.strip_suffix(']').and_then(|text| text.split_once('[')).is_some_and(|(side, number)| {
        (side.eq_ignore_ascii_case("white") || side.eq_ignore_ascii_case("black")) && number.parse::<u32>().is_ok()
    })
}
