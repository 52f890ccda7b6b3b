//! The summary as one web page.

mod charts;
mod tables;

use super::figures::{Shown, counted, percent};
use super::{PairingSummary, Summary};
use crate::view::page::{self, card, tile, wide_card};
use maud::{Markup, html};

/// The words of the page that a newcomer may not know.
const GLOSSARY: [(&str, &str); 8] = [
    ("Elo", "The lead in strength that would give this score. A lead of 100 takes 64 % of the points."),
    ("Interval", "The range that holds the true value 19 times in 20. A perfect score gives only one end of it."),
    (
        "nElo",
        "Normalised Elo: the lead, measured against how much the results vary. It tells how hard the lead is to prove, \
         however many games are drawn. Half the nElo takes four times the games.",
    ),
    ("LOS", "The likelihood of superiority: how likely it is that the first engine is the stronger."),
    (
        "Pairs",
        "Each opening is played twice, with the colours swapped. Five counts, known as the pentanomial, say how often \
         the first engine took 0, ½, 1, 1½ and 2 points from a pair. So [0, 0, 3, 0, 0] is three level pairs.",
    ),
    (
        "SPRT",
        "A test that plays until it can choose between two leads for the first engine: the smaller, H0, and the \
         larger, H1. Alpha is the risk of accepting H1 wrongly, and beta that of accepting H0 wrongly.",
    ),
    (
        "LLR",
        "The log likelihood ratio: the test's evidence so far. Above zero it favours H1, and below zero H0. The test \
         ends when it reaches a bound.",
    ),
    ("Ply", "One move by one side."),
];

impl Summary {
    pub fn to_html(&self) -> String {
        let title = match &self.pairings[..] {
            [only] => only.engines.join(" vs "),
            _ => format!("Tournament of {} engines", self.ratings.len()),
        };
        let mut facts = vec![self.game.clone(), self.games_text()];
        facts.extend(self.info.date.as_ref().map(|date| date.replace('.', "-")));
        let content = html! {
            @if let [only] = &self.pairings[..] { dl.tiles { (tiles(only)) } }
            div.cards { @for card in self.cards() { (card) } }
            details.card.glossary open {
                summary { "What the figures mean" }
                dl { @for (word, meaning) in GLOSSARY { dt { (word) } dd { (meaning) } } }
            }
            (page::settings(&self.info.settings, &self.info.hashes))
        };
        page::page(&title, &facts, &self.notes(), content)
    }

    fn cards(&self) -> Vec<Markup> {
        if self.games == 0 {
            return vec![wide_card("No games yet", "No game of this match has ended.", html! {})];
        }
        let mut cards = match &self.pairings[..] {
            [only] => pairing_cards(only),
            _ => self.tournament_cards(),
        };
        let about = format!("Whichever engine sat there. Distinct: {}.", self.distinct_text());
        cards.push(card("Seats", &about, tables::seats(self)));
        if let Some(plies) = self.plies {
            let about =
                format!("Mean {:.1} plies, median {}, from {} to {}.", plies.mean, plies.median, plies.min, plies.max);
            cards.push(card("Game lengths", &about, charts::lengths(&self.by_length, plies)));
        }
        cards.push(card(
            "How games ended",
            "By the referee's reason, and in the game's own words.",
            tables::endings(self),
        ));
        cards.extend((!self.openings.is_empty()).then(|| tables::openings(&self.openings)));
        cards
    }

    fn tournament_cards(&self) -> Vec<Markup> {
        let mut cards = vec![
            wide_card("Ratings", &self.zero_text(), tables::ratings(&self.ratings)),
            wide_card("Pairings", "From the side of the first engine.", tables::pairings(&self.pairings)),
        ];
        let about = "The share of the points that the first engine of each pairing has won.";
        cards.extend(charts::scores(&self.pairings).map(|chart| card("Score over time", about, chart)));
        cards
    }
}

fn pairing_cards(pairing: &PairingSummary) -> Vec<Markup> {
    let first = &pairing.engines[0];
    let about = format!("The share of the points that {first} has won, with its interval.");
    let mut cards = Vec::from_iter(charts::score(pairing).map(|chart| card("Score over time", &about, chart)));
    let llr = pairing.sprt.and_then(|sprt| Some((sprt.hypotheses_text(), charts::llr(&pairing.history, &sprt)?)));
    cards.extend(llr.map(|(about, chart)| card("LLR over time", &about, chart)));
    let about = format!("The points that {first} took from each opening, played with both colours.");
    cards.push(card("Pairs", &about, tables::pairs(pairing)));
    cards
}

fn tiles(pairing: &PairingSummary) -> Markup {
    let PairingSummary { wins, draws, losses, .. } = pairing;
    let rating = |name, Shown { value, interval }| tile("", name, &value, &interval.unwrap_or_default());
    html! {
        (tile("", "Score", &percent(pairing.score), &format!("{wins} won, {draws} drawn, {losses} lost")))
        (rating("Elo", pairing.shown_elo()))
        (rating("nElo", pairing.shown_nelo()))
        (tile("", "LOS", &percent(pairing.superiority), "likelihood of superiority"))
        @if let Some(sprt) = pairing.sprt {
            @let detail = format!("LLR {:.2} after {}", sprt.rounded_llr(), counted(sprt.pairs, "pair"));
            (tile(&format!("{:?}", sprt.verdict).to_lowercase(), "SPRT", sprt.verdict_text(), &detail))
        }
    }
}
