//! The names of cells, and of the moves that only name cells.

use super::{Move, Position, Rules};
use crate::rules::grid::Cell;
use crate::rules::layout::{Site, Tiling};
use crate::rules::{Refusal, folded_name};
use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Names {
    /// A file's letters and a rank's number, with so many empty files and ranks before the layout. They shift as it does.
    FromMargin(i8),
    /// `x,y`, which never shift. `x` grows to the right; `y` grows upwards among squares, and downwards among hexagons.
    Fixed,
}

impl Names {
    /// How far beyond the layout a move can reach.
    pub(super) const fn margin(self) -> i8 {
        match self {
            Names::FromMargin(margin) => margin,
            Names::Fixed => 1,
        }
    }

    /// A hyphen means nothing, unless it may be a minus sign.
    pub(super) fn folded(self, text: &str) -> Cow<'_, str> {
        if self == Names::Fixed { text.to_ascii_lowercase().into() } else { folded_name(text) }
    }
}

/// Reads `x,y` from the front of `text`, as a place on the table.
pub(super) fn read_fixed<T: Tiling>(text: &str) -> Option<([i64; 2], &str)> {
    let number = nom::character::complete::i32::<_, ()>;
    let (rest, x) = number(text).ok()?;
    let (rest, y) = number(rest.strip_prefix(',')?).ok()?;
    Some(([x.into(), if T::IS_HEX { -i64::from(y) } else { y.into() }], rest))
}

impl<G: Rules> Position<G> {
    pub fn name(&self, site: Site) -> String {
        let [x, y] = self.layout.corner;
        let (x, y) = (x + i64::from(site.x), y + i64::from(site.y));
        match G::NAMES {
            Names::FromMargin(margin) => {
                Cell::new((site.x + margin + 1).into(), (site.y + margin + 1).into()).to_string()
            }
            Names::Fixed => format!("{x},{}", if G::Tiling::IS_HEX { -y } else { y }),
        }
    }

    /// Reads a cell's name from the front of `text`, and moves `text` past it.
    pub fn read_site(&self, text: &mut &str) -> Result<Site, Refusal> {
        let (margin, [left, bottom]) = (i64::from(G::NAMES.margin()), self.layout.corner);
        let read = match G::NAMES {
            Names::FromMargin(_) => Cell::parse_prefix(text)
                .map(|(cell, rest)| ([cell.file, cell.rank].map(|number| i64::from(number) - margin - 1), rest)),
            Names::Fixed => read_fixed::<G::Tiling>(text).map(|([x, y], rest)| ([x - left, y - bottom], rest)),
        };
        let ([x, y], rest) = read.ok_or(Refusal::Unknown)?;
        let is_near = |place: i64, last: i8| (-margin..=i64::from(last) + margin).contains(&place);
        if !is_near(x, self.layout.high().x) || !is_near(y, self.layout.high().y) {
            return Err(format!("{} is too far from the layout", &text[..text.len() - rest.len()]).into());
        }
        *text = rest;
        Ok(Site::new(x as i8, y as i8))
    }

    /// Reads a text that is one cell's name and nothing else.
    pub fn read_last_site(&self, mut text: &str) -> Result<Site, Refusal> {
        let site = self.read_site(&mut text)?;
        if text.is_empty() { Ok(site) } else { Err(Refusal::Unknown) }
    }

    /// `d3` for a move that touches one cell, and `b2e5` for one that touches two.
    pub fn plain_move_name(&self, mv: Move) -> String {
        if mv.from == mv.to { self.name(mv.to) } else { self.name(mv.from) + &self.name(mv.to) }
    }

    pub fn read_plain_move(&self, mut name: &str) -> Result<Move, Refusal> {
        let first = self.read_site(&mut name)?;
        Ok(if name.is_empty() { Move::place(first) } else { Move::travel(first, self.read_last_site(name)?) })
    }
}
