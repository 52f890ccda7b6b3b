//! The page's tables, most of them with a bar in each row.

use crate::base::text::printable;
use crate::referee::report::figures::{RATING_COLUMNS, Shown, UNDEFINED, by_frequency, interval, percent, ranking};
use crate::referee::report::openings::{OpeningSummary, most_one_sided};
use crate::referee::report::{EngineSummary, PairingSummary, Summary};
use crate::view::page::{Colour, bar, heading, row, table, whisker, wide_card};
use maud::{Markup, html};

const MAX_OPENINGS: usize = 200;

fn count_row(name: &str, colour: Colour, count: u64, total: u64, full_bar: u64) -> Markup {
    let picture = html! { @if count > 0 { (bar(colour, 0.0, count as f64 / full_bar as f64)) } };
    row(name, Some(picture), &[count.to_string(), percent((total > 0).then(|| count as f64 / total as f64))])
}

pub fn pairs(pairing: &PairingSummary) -> Markup {
    let names = ["Two losses", "Loss and draw", "Level", "Win and draw", "Two wins"];
    let colours = [Colour::BAD, Colour::BAD, Colour::GREY, Colour::GOOD, Colour::GOOD];
    let pairs = pairing.pentanomial;
    let most = pairs.0.into_iter().max().unwrap_or(0);
    let rows = (0..names.len()).rev().map(|at| count_row(names[at], colours[at], pairs.0[at], pairs.pairs(), most));
    table([heading(&["Result", "", "Pairs", "Share"])].into_iter().chain(rows))
}

pub fn seats(summary: &Summary) -> Markup {
    let colours = [Colour::WHITE_SEAT, Colour::GREY, Colour::BLACK_SEAT];
    let rows = summary.seat_rows().into_iter().zip(colours).map(|((name, count, share), colour)| {
        let picture = html! { @if let Some(it) = share { (bar(colour, 0.0, it.share)) (whisker(it.low, it.high)) } };
        let range = share.as_ref().map_or(UNDEFINED.into(), interval);
        row(name, Some(picture), &[count.to_string(), percent(share.map(|it| it.share)), range])
    });
    table([heading(&["Result", "", "Games", "Share", "Interval"])].into_iter().chain(rows))
}

pub fn endings(summary: &Summary) -> Markup {
    let reasons = summary.reasons.iter().map(|(reason, &count)| (reason.word(), reason.is_forfeit(), count));
    let endings = summary.endings.iter().map(|(ending, &count)| (ending.as_str(), false, count));
    let mut rows = Vec::new();
    for (title, mut counts) in [("Reason", reasons.collect::<Vec<_>>()), ("Ending", endings.collect())] {
        counts.sort_by_key(|&(_, _, count)| std::cmp::Reverse(count));
        rows.extend((!counts.is_empty()).then(|| heading(&[title, "", "Games", "Share"])));
        rows.extend(counts.into_iter().map(|(name, is_forfeit, count)| {
            count_row(name, if is_forfeit { Colour::BAD } else { Colour::BLUE }, count, summary.games, summary.games)
        }));
    }
    html! {
        (table(rows))
        @for engine in summary.ratings.iter().filter(|engine| !engine.forfeits.is_empty()) {
            p { "Forfeited by " (printable(&engine.name)) ": " (by_frequency(&engine.forfeits)) "." }
        }
    }
}

pub fn ratings(engines: &[EngineSummary]) -> Markup {
    let rows = engines.iter().map(|engine| {
        let mut figures = Shown::lead(engine.rating()).cells().to_vec();
        figures.push(percent(engine.score));
        figures.extend([engine.wins, engine.draws, engine.losses].map(|count| count.to_string()));
        row(&engine.name, None, &figures)
    });
    let names = [&["Engine"][..], &RATING_COLUMNS, &["Score", "Wins", "Draws", "Losses"]].concat();
    html! {
        (ranking(engines.iter().filter_map(|engine| Some((engine.name.as_str(), engine.rating()?)))))
        (table([heading(&names)].into_iter().chain(rows)))
    }
}

pub fn pairings(pairings: &[PairingSummary]) -> Markup {
    let rows = pairings.iter().map(|pairing| {
        let mut figures = pairing.shown_elo().cells().to_vec();
        figures.extend([percent(pairing.superiority), percent(pairing.score)]);
        figures.extend([pairing.wins, pairing.draws, pairing.losses].map(|count| count.to_string()));
        figures.push(format!("{:?}", pairing.pentanomial.0));
        row(&pairing.engines.join(" vs "), None, &figures)
    });
    let names = [&["Engines"][..], &RATING_COLUMNS, &["LOS", "Score", "Wins", "Draws", "Losses", "Pairs"]].concat();
    table([heading(&names)].into_iter().chain(rows))
}

pub fn openings(openings: &[OpeningSummary]) -> Markup {
    let (shown, about) = most_one_sided(openings, MAX_OPENINGS);
    let rows = shown.into_iter().map(|(label, opening)| {
        let [wins, unbeaten] = [opening.p1win, opening.p1win + opening.draw].map(|count| count as f64 / opening.games() as f64);
        let picture =
            html! { (bar(Colour::WHITE_SEAT, 0.0, wins)) (bar(Colour::GREY, wins, unbeaten)) (bar(Colour::BLACK_SEAT, unbeaten, 1.0)) };
        let mut figures = [opening.p1win, opening.draw, opening.p2win].map(|count| count.to_string()).to_vec();
        figures.push(percent(Some(opening.white_score())));
        row(&label, Some(picture), &figures)
    });
    let names = ["Opening", "", "White wins", "Draws", "Black wins", "White's score"];
    wide_card("Openings", &about, table([heading(&names)].into_iter().chain(rows)))
}
