//! Which rule an illegal move breaks, in the players' words.

use super::piece::{Bug, Piece, members, next_to_enter, pieces_of, throwers_of};
use super::torus::Hex;
use super::{Move, Position};

const NARROW_GAP: &str = "the gap between two pieces is too narrow to pass";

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

    fn rule_broken_by_placement(&self, piece: Piece, to: Hex) -> String {
        let side = self.side;
        let next_of_kind = members(next_to_enter(self.in_hand(side)) & piece.bug().pieces()).next();
        let site = self.layout.at(to);
        if piece.side() != side {
            format!("it is {side}'s turn, and {piece} is in {}'s hand", !side)
        } else if let Some(next) = next_of_kind.filter(|&next| next != piece) {
            format!("{next} must be placed before {piece}")
        } else if !piece.is_in(self.placeable_pieces()) && piece.bug() == Bug::Queen {
            "the queen may not be placed on the first turn".into()
        } else if !piece.is_in(self.placeable_pieces()) {
            "the queen must be placed by the fourth turn".into()
        } else if !site.is_empty() {
            "a piece must be placed on an empty cell".into()
        } else {
            "a placed piece must touch its own colour, and not the other".into()
        }
    }

    fn rule_broken_by_movement(&self, piece: Piece, to: Hex) -> String {
        let layout = &self.layout;
        let from = layout.cell(piece);
        let site = layout.at(to);
        let is_alone = !piece.is_in(layout.raised);
        let is_own = piece.is_in(pieces_of(self.side));
        let throwers = throwers_of(self.side);
        if !is_own && layout.links(piece) & throwers == 0 {
            format!("it is {}'s turn, and only a pillbug's throw moves a piece of the other side", self.side)
        } else if !self.has_queen_down(self.side) {
            "no piece may move until its side's queen is placed".into()
        } else if !piece.is_in(layout.tops) {
            format!("{piece} is covered by {}", layout.at(from).top())
        } else if to == from {
            "a move must end on another cell".into()
        } else if piece == self.resting {
            format!("{piece} was moved in the last turn, so it must rest")
        } else if piece.is_in(layout.pinned) || (is_alone && site.is_empty() && site.ring() == to.bit_towards(from)) {
            "that would split the hive".into()
        } else if !is_own {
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
            Bug::Spider => "a spider slides exactly three steps, without turning back or passing a narrow gap",
            Bug::Grasshopper => "a grasshopper jumps in a straight line over pieces, to the first empty cell",
            Bug::Ladybug => "a ladybug takes two steps on top of the hive and one down, and cannot pass a narrow gap",
        }
    }
}
