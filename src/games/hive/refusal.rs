//! Which rule an illegal move breaks, in the players' words.

use super::piece::{Bug, Piece, members, next_to_enter, pieces_of, throwers_of};
use super::torus::Hex;
use super::{Move, Position};

const NARROW_GAP: &str = "the gap between two pieces is too narrow to pass";
const SPLIT: &str = "that would split the hive";
const SPIDER: &str = "a spider slides exactly three steps, without turning back or passing a narrow gap";
const LADYBUG: &str = "a ladybug takes two steps on top of the hive and one down, and cannot pass a narrow gap";

impl Position {
    pub(super) fn rule_broken_by(&self, mv: Move) -> String {
        if mv == Move::PASS {
            "a player may pass only when there is no other move".into()
        } else if mv.piece().is_in(self.layout.placed) {
            self.rule_broken_by_movement(mv.piece(), mv.to())
        } else {
            self.rule_broken_by_placement(mv.piece(), mv.to())
        }
    }

    /// Why a piece has no move at all.
    pub(super) fn rule_that_holds(&self, piece: Piece) -> String {
        if !piece.is_in(self.layout.placed) {
            let crowded = "a placed piece must touch its own colour and not the other, and no empty cell does";
            return self.rule_against_placing(piece).unwrap_or_else(|| crowded.into());
        }
        self.rule_against_lifting(piece).unwrap_or_else(|| {
            let way = match piece.bug() {
                _ if piece.side() != self.side => return self.rule_broken_by_throw(piece, self.landing_beside(piece)),
                Bug::Mosquito => "a mosquito moves as one of the bugs that it touches, and none of them could move",
                Bug::Spider => SPIDER,
                Bug::Ladybug => LADYBUG,
                _ => NARROW_GAP,
            };
            format!("{piece} has nowhere to go: {way}")
        })
    }

    /// An empty cell beside a thrower that touches `piece`, or else the piece's own.
    fn landing_beside(&self, piece: Piece) -> Hex {
        let layout = &self.layout;
        let throwers = members(layout.links(piece) & throwers_of(self.side));
        let mut cells = throwers.flat_map(|thrower| (0..6).map(move |direction| layout.cell(thrower).step(direction)));
        cells.find(|&cell| layout.at(cell).is_empty()).unwrap_or(layout.cell(piece))
    }

    fn rule_against_placing(&self, piece: Piece) -> Option<String> {
        let side = self.side;
        let next_of_kind = members(next_to_enter(self.in_hand(side)) & piece.bug().pieces()).next();
        Some(if piece.side() != side {
            format!("it is {side}'s turn, and {piece} is in {}'s hand", !side)
        } else if let Some(next) = next_of_kind.filter(|&next| next != piece) {
            format!("{next} must be placed before {piece}")
        } else if piece.is_in(self.placeable_pieces()) {
            return None;
        } else if piece.bug() == Bug::Queen {
            "the queen may not be placed on the first turn".into()
        } else {
            "the queen must be placed by the fourth turn".into()
        })
    }

    fn rule_broken_by_placement(&self, piece: Piece, to: Hex) -> String {
        self.rule_against_placing(piece).unwrap_or_else(|| match self.layout.at(to).is_empty() {
            true => "a placed piece must touch its own colour, and not the other".into(),
            false => "a piece must be placed on an empty cell".into(),
        })
    }

    fn rule_against_lifting(&self, piece: Piece) -> Option<String> {
        let (layout, side) = (&self.layout, self.side);
        Some(if piece.side() != side && self.game_type.pieces() & Bug::Pillbug.pieces() == 0 {
            format!("it is {side}'s turn, and that piece is {}'s", !side)
        } else if piece.side() != side && layout.links(piece) & throwers_of(side) == 0 {
            format!("it is {side}'s turn, and only a pillbug's throw moves a piece of the other side")
        } else if !self.has_queen_down(side) {
            "no piece may move until its side's queen is placed".into()
        } else if !piece.is_in(layout.tops) {
            format!("{piece} is covered by {}", layout.at(layout.cell(piece)).top())
        } else if piece == self.resting {
            format!("{piece} was moved in the last turn, so it must rest")
        } else if piece.is_in(layout.pinned) {
            format!("{SPLIT}: {piece} is pinned")
        } else {
            return None;
        })
    }

    fn rule_broken_by_movement(&self, piece: Piece, to: Hex) -> String {
        let layout = &self.layout;
        let from = layout.cell(piece);
        let site = layout.at(to);
        if let Some(rule) = self.rule_against_lifting(piece) {
            rule
        } else if to == from {
            "a move must end on another cell".into()
        } else if !piece.is_in(layout.raised) && site.is_empty() && site.ring() == to.bit_towards(from) {
            SPLIT.into()
        } else if piece.side() != self.side {
            self.rule_broken_by_throw(piece, to)
        } else {
            self.rule_of_bug(piece, to).into()
        }
    }

    fn rule_broken_by_throw(&self, piece: Piece, to: Hex) -> String {
        let layout = &self.layout;
        let is_thrower = |&thrower: &Piece| self.powers(thrower) & Bug::Pillbug.pieces() != 0;
        let mut throwers = members(layout.links(piece) & pieces_of(self.side)).filter(is_thrower);
        match throwers.find(|&thrower| layout.cell(thrower).bit_towards(to) != 0 && layout.at(to).is_empty()) {
            _ if piece.is_in(layout.raised) => "a piece on a stack cannot be thrown".into(),
            None => "a pillbug, or a mosquito beside one, throws a neighbour to an empty cell beside itself".into(),
            Some(thrower) if thrower == self.resting => {
                format!("{thrower} was moved in the last turn, so it must rest")
            }
            Some(_) => "the gap between two stacks is too narrow for the throw".into(),
        }
    }

    fn rule_of_bug(&self, piece: Piece, to: Hex) -> &'static str {
        let layout = &self.layout;
        let from = layout.cell(piece);
        let bug = if piece.is_in(layout.raised) { Bug::Beetle } else { piece.bug() };
        let is_one_step = from.bit_towards(to) != 0;
        let is_flanked = (0..6)
            .map(|direction| from.step(direction))
            .any(|flank| flank.bit_towards(to) != 0 && !layout.at(flank).is_empty());
        match bug {
            Bug::Mosquito => "a mosquito moves as one of the bugs that it touches, and none of them could go there",
            _ if bug != Bug::Beetle && !layout.at(to).is_empty() => "only a beetle can climb onto another piece",
            Bug::Queen | Bug::Beetle | Bug::Pillbug if is_one_step && is_flanked => NARROW_GAP,
            Bug::Queen | Bug::Beetle | Bug::Pillbug if is_one_step => "a sliding piece must keep touching the hive",
            Bug::Queen => "a queen moves one step",
            Bug::Beetle => "a beetle moves one step, and so does a mosquito on top of the hive",
            Bug::Pillbug => "a pillbug moves one step",
            Bug::Ant => "an ant slides round the hive, and every way there is too narrow to pass",
            Bug::Spider => SPIDER,
            Bug::Grasshopper => "a grasshopper jumps in a straight line over pieces, to the first empty cell",
            Bug::Ladybug => LADYBUG,
        }
    }
}
