//! The parts of the web pages that the referee and the trainer write. A page is one file, which has no script and fetches nothing.

mod plot;
mod ranking;
mod table;

pub use plot::{Colour, Plot, legend};
pub use ranking::{Ranked, ranking};
pub use table::{bar, heading, row, settings, table, whisker};

use crate::base::text::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};

const STYLE: &str = include_str!("style.css");

/// A whole page. `facts` stand under the title, and `notes` are what a reader must know before trusting it.
pub fn page(title: &str, facts: &[String], notes: &[String], content: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (printable(title)) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header { h1 { (printable(title)) } p { (printable(&facts.join(" · "))) } }
                main {
                    @for note in notes { p.note { (printable(note)) } }
                    (content)
                }
                footer { "Written by Quintile " (env!("CARGO_PKG_VERSION")) "." }
            }
        }
    };
    page.into_string() + "\n"
}

/// A titled part of a page, which shares its row with others.
pub fn card(title: &str, about: &str, content: Markup) -> Markup {
    html! { section.card { h2 { (printable(title)) } p { (printable(about)) } (content) } }
}

/// A [`card`] with a row to itself.
pub fn wide_card(title: &str, about: &str, content: Markup) -> Markup {
    html! { section.card.wide { h2 { (printable(title)) } p { (printable(about)) } (content) } }
}

/// One large figure.
pub fn tile(class: &str, name: &str, value: &str, detail: &str) -> Markup {
    html! { div class={ "tile " (class) } { dt { (printable(name)) } dd { b { (value) } (detail) } } }
}
