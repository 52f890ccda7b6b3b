//! A plot with a row for each name. It is made of HTML, so that it fits any width and its names wrap.

use super::plot::tick;
use super::table::span;
use crate::base::text::printable;
use maud::{Markup, html};
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

const MOST_TICKS: usize = 5;

/// A value with its interval. If an end is missing, an arrow leads that way from the other.
pub struct Ranked<'a> {
    pub name: &'a str,
    pub value: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

pub fn ranking(rows: &[Ranked], unit: &str) -> Markup {
    let ends = || rows.iter().flat_map(|row| row.low.into_iter().chain(row.high));
    let Some((low, high)) = ends().reduce(f64::min).zip(ends().reduce(f64::max)) else { return html! {} };
    let margin = 1.0 + (high - low) / 10.0;
    let along = |value: f64| (value - low + margin) / (high - low + 2.0 * margin);
    let at = |value: f64| span(along(value), along(value));
    let ticks = RangedCoordf64::from(low - margin / 2.0..high + margin / 2.0).key_points(MOST_TICKS);
    html! {
        div.ranking {
            @for row in rows {
                span { (printable(row.name)) }
                div {
                    @for &value in &ticks { i.tick style=(at(value)) {} }
                    i.range.down[row.low.is_none()].up[row.high.is_none()]
                        style=(span(row.low.map_or(0.0, along), row.high.map_or(1.0, along))) {}
                    @if row.low.is_some() && row.high.is_some() { i.dot style=(at(row.value)) {} }
                }
            }
            span { (unit) }
            div { @for &value in &ticks { i.label style=(at(value)) { (tick(value)) } } }
        }
    }
}
