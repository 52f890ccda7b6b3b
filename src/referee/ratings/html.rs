//! The rating list as a web page.

use super::list::List;
use super::text::{COLUMNS, facts, figures};
use crate::base::text::printable;
use crate::referee::report::Document;
use crate::referee::report::figures::ranking;
use crate::view::page::{self, heading, row, table, wide_card};
use maud::{Markup, html};

const MAX_PLOTTED: usize = 60;

pub fn html(list: &List) -> String {
    let content = html! {
        div.cards {
            @if !list.ratings.is_empty() { (plot(list)) (ratings(list)) }
            @if !list.unrated.is_empty() { (unrated(list)) }
            (cross_table(list))
        }
    };
    page::page("Ratings", &facts(list), &list.notes(), content)
}

fn plot(list: &List) -> Markup {
    let rows: Vec<_> = list.ratings.iter().take(MAX_PLOTTED).map(|it| (it.name.as_str(), it.rating())).collect();
    let scope =
        if rows.len() < list.ratings.len() { format!(" The best {MAX_PLOTTED} are shown.") } else { String::new() };
    let about = format!("Each line is a 95 % interval; {}.{scope}", list.zero_text());
    wide_card("Strength", &about, ranking(rows.into_iter()))
}

fn ratings(list: &List) -> Markup {
    let rows = (1..).zip(&list.ratings).map(|(rank, it)| row(&format!("{rank} {}", it.name), None, &figures(it)));
    let about = "An engine that is 100 Elo above another is expected to take 64 % of the points from it.";
    wide_card("The list", about, table([heading(&COLUMNS)].into_iter().chain(rows)))
}

fn unrated(list: &List) -> Markup {
    let items = html! { ul { @for it in &list.unrated { li { b { (printable(&it.name)) } ": " (it.reason) "." } } } };
    wide_card("Not rated", "The games give these engines no place in the list.", items)
}

fn cross_table(list: &List) -> Markup {
    let crossed = list.cross_rows();
    let ranks: Vec<String> = (1..=crossed.len()).map(|rank| rank.to_string()).collect();
    let names: Vec<&str> = ["Engine"].into_iter().chain(ranks.iter().map(String::as_str)).collect();
    let rows = crossed.iter().map(|(name, cells)| row(name, None, cells));
    wide_card("Cross table", &list.cross_text(), table([heading(&names)].into_iter().chain(rows)))
}
