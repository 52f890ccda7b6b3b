//! Which rule an illegal move breaks, in the players' words.

use super::{Move, MoveCells, Position};
use crate::rules::grid::{Cell, HEX_DIRECTIONS};
use crate::rules::{Game, Side};

const KO: &str = "by the ko rule, no slide may bring back the position before the last move";
const LOCKED: &str = "a tile cannot squeeze between two tiles of the clump that stays";

fn touch(one: Cell, other: Cell) -> bool {
    HEX_DIRECTIONS.iter().any(|&step| one.offset(step) == other)
}

impl Position {
    /// `None` unless `name` has the form of a move.
    pub(super) fn rule_broken_by(&self, name: &str) -> Option<String> {
        if name == "pass" {
            return Some("a player may pass only when there is no other move".into());
        }
        let (from, rest) = Cell::parse_prefix(name)?;
        let side = self.side;
        Some(match (self.owner_at(from), rest) {
            (Some(owner), _) if owner != side => format!("{from} holds {owner}'s tile, and it is {side}'s turn"),
            (Some(_), "") => format!("{from} is taken{}", self.why_stuck(from)),
            (None, "") if self.hand(side) == 0 => format!("{side} has no tile left to drop"),
            (None, "") => "a dropped tile must touch more enemy tiles than tiles of its own side".into(),
            (None, _) => format!("there is no tile on {from}"),
            (Some(_), _) => {
                let (to, rest) = Cell::parse_prefix(rest)?;
                let pivot = if rest.is_empty() { None } else { Some(Cell::parse(rest.trim_start_matches(':'))?) };
                self.rule_broken_by_slide(from, to, pivot)
            }
        })
    }

    fn why_stuck(&self, from: Cell) -> String {
        let starts_here = |position: &Self| position.slides_from(from).next().is_some();
        match (starts_here(self), starts_here(&self.without_ko())) {
            (true, _) => String::new(),
            (false, true) => format!(", and its tile cannot slide: {KO}"),
            (false, false) => format!(", and its tile is locked in: {LOCKED}"),
        }
    }

    fn rule_broken_by_slide(&self, from: Cell, to: Cell, named: Option<Cell>) -> String {
        let is_pivot = |cell: Cell| touch(cell, from) && touch(cell, to) && self.owner_at(cell).is_some();
        let meant = |position: &Self| -> Vec<String> {
            let slides = position.slides_from(from);
            let fitting = slides.filter(|&(_, end, pivot)| end == to && named.is_none_or(|named| named == pivot));
            fitting.map(|(mv, ..)| position.move_name(mv)).collect()
        };
        if !touch(from, to) {
            "a tile slides by one cell only".into()
        } else if self.owner_at(to).is_some() {
            "a slide must end on an empty cell".into()
        } else if !self.tiles().any(|(cell, _)| is_pivot(cell) && named.is_none_or(|named| named == cell)) {
            "a tile slides round a pivot, which is a tile that touches both its old cell and its new one".into()
        } else if meant(&self.without_ko()).is_empty() {
            LOCKED.into()
        } else if meant(self).is_empty() {
            KO.into()
        } else {
            format!("a slide names its pivot only if it carries tiles, so write {}", meant(self).join(" or "))
        }
    }

    /// Each legal slide of a tile, with its new cell and its pivot.
    fn slides_from(&self, cell: Cell) -> impl Iterator<Item = (Move, Cell, Cell)> {
        self.legal_moves().into_iter().filter_map(move |mv| match self.move_cells(mv) {
            MoveCells::Slide { from, to, pivot, .. } if from == cell => Some((mv, to, pivot)),
            _ => None,
        })
    }

    fn owner_at(&self, cell: Cell) -> Option<Side> {
        self.tiles().find(|&(other, _)| other == cell).map(|(_, owner)| owner)
    }
}
