//! The summary as one web page, which has no script and fetches nothing.

mod charts;
mod plot;
mod tables;

use super::figures::{counted, elo, percent};
use super::{PairingSummary, Summary};
use crate::text::printable;

const STYLE: &str = include_str!("style.css");

impl Summary {
    pub fn to_html(&self) -> String {
        let title = match &self.pairings[..] {
            [only] => only.engines.join(" vs "),
            _ => format!("Tournament of {} engines", self.ratings.len()),
        };
        let mut facts = vec![self.game.clone(), self.games_text()];
        facts.extend(self.info.date.as_ref().map(|date| date.replace('.', "-")));
        let (title, facts) = (escape(&title), escape(&facts.join(" · ")));
        let notes: String =
            self.notes().iter().map(|note| format!("<p class=\"note\">{}</p>\n", escape(note))).collect();
        let (cards, settings) = (self.cards().concat(), tables::settings(&self.info));
        let tiles = match &self.pairings[..] {
            [only] => format!("<dl class=\"tiles\">\n{}</dl>\n", tiles(only).concat()),
            _ => String::new(),
        };
        format!(
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<header><h1>{title}</h1><p>{facts}</p></header>
<main>
{notes}{tiles}<div class="cards">
{cards}</div>
{settings}</main>
<footer>Intervals are 95 %. Written by quintile-referee {version}.</footer>
</body>
</html>
"#,
            version = env!("CARGO_PKG_VERSION")
        )
    }

    fn cards(&self) -> Vec<String> {
        if self.games == 0 {
            return vec![card("wide", "No games yet", "No game of this match has ended.", "")];
        }
        let mut cards = Vec::new();
        if let [only] = &self.pairings[..] {
            let about = format!("The share of the points that {} has won, with its interval.", only.engines[0]);
            cards.extend(charts::score(only).map(|chart| card("", "Score over time", &about, &chart)));
            let llr = only.sprt.and_then(|sprt| Some((sprt.hypotheses_text(), charts::llr(&only.history, &sprt)?)));
            cards.extend(llr.map(|(about, chart)| card("", "LLR over time", &about, &chart)));
            let about =
                format!("The points that {} took from each opening, played with both colours.", only.engines[0]);
            cards.push(card("", "Pairs", &about, &tables::pairs(only)));
        } else {
            cards.push(card("wide", "Ratings", "Elo above the mean of the engines.", &tables::ratings(&self.ratings)));
            let about = "From the side of the first engine.";
            cards.push(card("wide", "Pairings", about, &tables::pairings(&self.pairings)));
            let about = "The share of the points that the first engine of each pairing has won.";
            cards.extend(charts::scores(&self.pairings).map(|chart| card("", "Score over time", about, &chart)));
        }
        let about = format!("Whichever engine sat there. Distinct: {}.", self.distinct_text());
        cards.push(card("", "Seats", &about, &tables::seats(self)));
        if let Some(plies) = self.plies {
            let about =
                format!("Mean {:.1} plies, median {}, from {} to {}.", plies.mean, plies.median, plies.min, plies.max);
            cards.push(card("", "Game lengths", &about, &charts::lengths(&self.by_length, plies)));
        }
        cards.push(card(
            "",
            "How games ended",
            "By the referee's reason, and in the game's own words.",
            &tables::endings(self),
        ));
        cards
    }
}

/// Text that is safe in an element or in a quoted attribute.
fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(printable(text).into_owned(), |text, (letter, entity)| text.replace(*letter, entity))
}

/// `content` is markup; the rest is text.
fn card(class: &str, title: &str, about: &str, content: &str) -> String {
    format!("<section class=\"card {class}\"><h2>{}</h2><p>{}</p>\n{content}</section>\n", escape(title), escape(about))
}

fn tiles(pairing: &PairingSummary) -> Vec<String> {
    let tile = |class: &str, name: &str, value: &str, detail: &str| {
        format!("<div class=\"tile {class}\"><dt>{name}</dt><dd><b>{value}</b>{detail}</dd></div>\n")
    };
    let PairingSummary { wins, draws, losses, estimate, .. } = pairing;
    let mut tiles = vec![
        tile("", "Score", &percent(pairing.score), &format!("{wins} won, {draws} drawn, {losses} lost")),
        tile(
            "",
            "Elo",
            &elo(estimate.elo, estimate.elo_error),
            &format!("nElo {}", elo(estimate.nelo, estimate.nelo_error)),
        ),
        tile("", "LOS", &percent(estimate.los), "likelihood of superiority"),
    ];
    tiles.extend(pairing.sprt.map(|sprt| {
        let detail = format!("LLR {:.2} after {}", sprt.rounded_llr(), counted(sprt.pairs, "pair"));
        tile(&format!("{:?}", sprt.verdict).to_lowercase(), "SPRT", sprt.verdict_text(), &detail)
    }));
    tiles
}
