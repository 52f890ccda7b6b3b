//! The page's tables, most of them with a bar in each row.

use super::escape;
use super::plot::Axis;
use crate::record::MatchInfo;
use crate::report::figures::{UNDEFINED, by_frequency, elo, interval, percent};
use crate::report::{EngineSummary, PairingSummary, Summary};
use serde_json::Value;

/// A row headed by `name`, which is text, as are the `figures`. `picture` is markup.
fn row(name: &str, picture: Option<String>, figures: &[String]) -> String {
    let picture = picture.map(|marks| format!("<td class=\"picture\"><div>{marks}</div></td>")).unwrap_or_default();
    let figures: String = figures.iter().map(|figure| format!("<td>{}</td>", escape(figure))).collect();
    format!("<tr><th scope=\"row\">{}</th>{picture}{figures}</tr>\n", escape(name))
}

fn heading(names: &[&str]) -> String {
    let cell =
        |name: &&str| if name.is_empty() { "<td></td>".into() } else { format!("<th scope=\"col\">{name}</th>") };
    format!("<tr class=\"heading\">{}</tr>\n", names.iter().map(cell).collect::<String>())
}

fn table(rows: impl IntoIterator<Item = String>) -> String {
    format!("<div class=\"scroll\"><table>\n{}</table></div>\n", rows.into_iter().collect::<String>())
}

/// A mark that spans these fractions of its cell.
fn mark(class: &str, from: f64, to: f64) -> String {
    format!("<i class=\"{class}\" style=\"left:{:.2}%;width:{:.2}%\"></i>", 100.0 * from, 100.0 * (to - from))
}

fn count_row(name: &str, class: &str, count: u64, total: u64, full_bar: u64) -> String {
    let bar =
        if count == 0 { String::new() } else { mark(&format!("bar {class}"), 0.0, count as f64 / full_bar as f64) };
    row(name, Some(bar), &[count.to_string(), percent((total > 0).then(|| count as f64 / total as f64))])
}

pub fn pairs(pairing: &PairingSummary) -> String {
    let kinds =
        [("Two losses", "h0"), ("Loss and draw", "h0"), ("Level", "draw"), ("Win and draw", "h1"), ("Two wins", "h1")];
    let (pairs, most) = (pairing.pentanomial, pairing.pentanomial.0.into_iter().max().unwrap_or(0));
    let rows =
        kinds.into_iter().zip(pairs.0).map(|((name, class), count)| count_row(name, class, count, pairs.pairs(), most));
    table([heading(&["Result", "", "Pairs", "Share"])].into_iter().chain(rows.rev()))
}

pub fn seats(summary: &Summary) -> String {
    let rows = summary.seat_rows().into_iter().zip(["white", "draw", "black"]).map(|((name, count, share), class)| {
        let marks = share.map(|it| mark(&format!("bar {class}"), 0.0, it.share) + &mark("whisker", it.low, it.high));
        let range = share.as_ref().map_or(UNDEFINED.into(), interval);
        row(name, Some(marks.unwrap_or_default()), &[count.to_string(), percent(share.map(|it| it.share)), range])
    });
    table([heading(&["Result", "", "Games", "Share", "Interval"])].into_iter().chain(rows))
}

pub fn endings(summary: &Summary) -> String {
    let reasons = summary.reasons.iter().map(|(reason, &count)| (reason.word(), reason.is_forfeit(), count));
    let endings = summary.endings.iter().map(|(ending, &count)| (ending.as_str(), false, count));
    let mut rows = Vec::new();
    for (title, mut counts) in [("Reason", reasons.collect::<Vec<_>>()), ("Ending", endings.collect())] {
        counts.sort_by_key(|&(_, _, count)| std::cmp::Reverse(count));
        rows.extend((!counts.is_empty()).then(|| heading(&[title, "", "Games", "Share"])));
        rows.extend(counts.into_iter().map(|(name, is_forfeit, count)| {
            count_row(name, if is_forfeit { "h0" } else { "c0" }, count, summary.games, summary.games)
        }));
    }
    let forfeits =
        summary.ratings.iter().filter(|engine| !engine.forfeits.is_empty()).map(|engine| {
            format!("<p>Forfeited by {}: {}.</p>\n", escape(&engine.name), by_frequency(&engine.forfeits))
        });
    table(rows) + &forfeits.collect::<String>()
}

pub fn ratings(engines: &[EngineSummary]) -> String {
    let range =
        |engine: &EngineSummary| engine.elo.zip(engine.elo_error).map(|(elo, error)| [elo - error, elo, elo + error]);
    let reach = engines.iter().filter_map(range).flatten().fold(1.0, |reach: f64, elo| reach.max(elo.abs()));
    let axis = Axis::new(-reach, reach, 1.0, "");
    let rows = engines.iter().map(|engine| {
        let marks = range(engine)
            .map(|range| range.map(|elo| axis.fraction(elo)))
            .map(|[low, elo, high]| mark("bar c0", elo.min(0.5), elo.max(0.5)) + &mark("whisker", low, high));
        let mut figures = vec![elo(engine.elo, engine.elo_error), percent(engine.score)];
        figures.extend([engine.wins, engine.draws, engine.losses].map(|count| count.to_string()));
        row(&engine.name, Some(marks.unwrap_or_default()), &figures)
    });
    table([heading(&["Engine", "", "Elo", "Score", "Wins", "Draws", "Losses"])].into_iter().chain(rows))
}

pub fn pairings(pairings: &[PairingSummary]) -> String {
    let rows = pairings.iter().map(|pairing| {
        let estimate = pairing.estimate;
        let mut figures = vec![elo(estimate.elo, estimate.elo_error), percent(estimate.los), percent(pairing.score)];
        figures.extend([pairing.wins, pairing.draws, pairing.losses].map(|count| count.to_string()));
        figures.push(format!("{:?}", pairing.pentanomial.0));
        row(&pairing.engines.join(" vs "), None, &figures)
    });
    table([heading(&["Engines", "Elo", "LOS", "Score", "Wins", "Draws", "Losses", "Pairs"])].into_iter().chain(rows))
}

pub fn settings(info: &MatchInfo) -> String {
    let mut rows = Vec::new();
    setting_rows("", &info.settings, &mut rows);
    rows.extend(
        info.hashes.iter().map(|(role, hash)| row(&format!("SHA-256 of {role}"), None, std::slice::from_ref(hash))),
    );
    if rows.is_empty() {
        return String::new();
    }
    format!("<details class=\"card\"><summary>Settings</summary>\n{}</details>\n", table(rows))
}

fn setting_rows(path: &str, value: &Value, rows: &mut Vec<String>) {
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
