//! The FEN: `board side`, then both hands, the game's own fields, and the name of the board's lower left cell if
//! names are fixed.

use super::names::read_fixed;
use super::{Names, Position, Rules};
use crate::base::text::excerpt;
use crate::rules::Side;
use crate::rules::grid::{Cell, read_count, read_layout_of, write_layout, wrong_field_count};
use crate::rules::layout::{Content, Site, Word};

const EMPTY_BOARD: &str = "-";

impl<G: Rules> Position<G> {
    pub(super) fn write_fen(&self) -> String {
        let text = |content: G::Content| match content.text() {
            letter if letter.len() == 1 => letter,
            several => format!("({several})"),
        };
        let cells = self.layout.cells().map(|(site, content)| (Cell::new(site.x.into(), site.y.into()), text(content)));
        let board =
            if self.layout.pieces().is_empty() { EMPTY_BOARD.into() } else { write_layout(&cells.collect::<Vec<_>>()) };
        let mut fields = vec![board, self.side.letter().into()];
        fields.extend(G::HAND.iter().flat_map(|_| self.hands.map(|hand| hand.to_string())));
        fields.extend(self.state.write_fields());
        fields.extend((G::NAMES == Names::Fixed).then(|| self.name(Site::ZERO)));
        fields.join(" ")
    }

    pub(super) fn read_fen(&self, fields: &[&str]) -> Result<Self, String> {
        let hand_fields: &[&str] = if G::HAND.is_some() { &["white-hand", "black-hand"] } else { &[] };
        let corner_field: &[&str] = if G::NAMES == Names::Fixed { &["corner"] } else { &[] };
        let form = [&["board", "side"], hand_fields, G::FIELDS, corner_field].concat();
        if fields.len() != form.len() {
            return Err(wrong_field_count(fields.len(), &form.join(" ")));
        }
        let (hand_fields, rest) = fields[2..].split_at(hand_fields.len());
        let (own_fields, corner_field) = rest.split_at(G::FIELDS.len());

        let content =
            |text: &str| G::Content::parse(text).ok_or_else(|| format!("'{}' is no piece of this game", excerpt(text)));
        let longest_side = G::MOST_PIECES.min(G::Word::BITS - 4);
        let cells =
            if fields[0] == EMPTY_BOARD { Vec::new() } else { read_layout_of(fields[0], longest_side, content)? };
        let mut hands = [0; 2];
        for ((hand, field), side) in hands.iter_mut().zip(hand_fields).zip(Side::BOTH) {
            *hand = read_count(field, &format!("{side}'s hand"), G::MOST_PIECES as u8)?;
        }
        let total = cells.len() + usize::from(hands[0]) + usize::from(hands[1]);
        if total > G::MOST_PIECES {
            return Err(format!("there are {total} pieces in all, and the most is {}", G::MOST_PIECES));
        }
        let mut state = self.state.clone();
        state.read_fields(own_fields)?;
        let cells =
            cells.into_iter().map(|(cell, content)| (Site::new(cell.file as i8 - 2, cell.rank as i8 - 2), content));
        let mut position = Self::unjudged(state, hands, Side::from_field(fields[1])?, cells);
        if let [field] = corner_field {
            let Some((corner, "")) = read_fixed::<G::Tiling>(field) else {
                return Err(format!("the corner must be a cell such as -1,2, not '{}'", excerpt(field)));
            };
            position.layout.corner = corner;
        }
        if !position.layout.is_one_group(position.layout.pieces()) {
            return Err("the pieces must be connected".into());
        }
        G::check(&position)?;
        Ok(position.judged())
    }
}
