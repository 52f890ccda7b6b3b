//! Tables, whose rows may each hold a small picture.

use super::Colour;
use crate::base::text::printable;
use maud::{Markup, html};
use serde_json::Value;
use std::collections::BTreeMap;

pub fn table(rows: impl IntoIterator<Item = Markup>) -> Markup {
    html! { div.scroll { p.more { "Scroll for more columns →" } table { @for row in rows { (row) } } } }
}

/// An empty name stands over the pictures.
pub fn heading(names: &[&str]) -> Markup {
    html! {
        tr.heading {
            @for name in names {
                @if name.is_empty() { td {} } @else { th scope="col" { (printable(name)) } }
            }
        }
    }
}

pub fn row(name: &str, picture: Option<Markup>, figures: &[String]) -> Markup {
    html! {
        tr {
            th scope="row" { (printable(name)) }
            @if let Some(marks) = picture { td.picture { div { (marks) } } }
            @for figure in figures { td { (printable(figure)) } }
        }
    }
}

/// A bar that spans these fractions of its cell.
pub fn bar(colour: Colour, from: f64, to: f64) -> Markup {
    html! { i.bar style={ (span(from, to)) ";background:" (colour.css()) } {} }
}

/// An interval that spans these fractions of its cell.
pub fn whisker(from: f64, to: f64) -> Markup {
    html! { i.whisker style=(span(from, to)) {} }
}

pub(super) fn span(from: f64, to: f64) -> String {
    format!("left:{:.2}%;width:{:.2}%", 100.0 * from, 100.0 * (to - from))
}

/// A folded table of a folder's settings and hashes.
pub fn settings(settings: &Value, hashes: &BTreeMap<String, String>) -> Markup {
    let mut rows = Vec::new();
    setting_rows("", settings, &mut rows);
    rows.extend(hashes.iter().map(|(role, hash)| row(&format!("SHA-256 of {role}"), None, std::slice::from_ref(hash))));
    html! { @if !rows.is_empty() { details.card { summary { "Settings" } (table(rows)) } } }
}

fn setting_rows(path: &str, value: &Value, rows: &mut Vec<Markup>) {
    match value {
        Value::Null => {}
        Value::Array(items) if items.is_empty() => {}
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| setting_rows(&format!("{path} {key}"), field, rows))
        }
        Value::Array(items) if items.iter().all(Value::is_object) => {
            (1..).zip(items).for_each(|(place, item)| setting_rows(&format!("{path} {place}"), item, rows));
        }
        Value::String(text) => rows.push(row(path.trim(), None, std::slice::from_ref(text))),
        _ => rows.push(row(path.trim(), None, &[value.to_string()])),
    }
}
