//! The page's plots. Time is the order of the schedule, in games.

use crate::referee::report::figures::counted;
use crate::referee::report::summary::{Lengths, PairingSummary, SprtSummary};
use crate::referee::stats::{Pentanomial, Scores, expected_score};
use crate::view::page::{Colour, Plot, legend};
use maud::{Markup, html};
use std::collections::BTreeMap;

const MAX_BARS: usize = 36;
const MIN_BARS: usize = 12;
/// The colour and name of each result, by White's half points.
const RESULTS: [(Colour, &str); 3] =
    [(Colour::BLACK_SEAT, "Black wins"), (Colour::GREY, "Draws"), (Colour::WHITE_SEAT, "White wins")];

fn games(pairs: &Pentanomial) -> f64 {
    2.0 * pairs.pairs() as f64
}

fn score_line(history: &[Pentanomial]) -> Vec<(f64, f64)> {
    history.iter().filter_map(|pairs| Some((games(pairs), 100.0 * pairs.score()?))).collect()
}

/// Axes for percentages. The first games swing widely, so they do not set the scale.
fn score_plot<'a>(points: impl Iterator<Item = &'a (f64, f64)> + Clone) -> Option<Plot> {
    let last = points.clone().map(|point| point.0).reduce(f64::max)?;
    let scores = points.filter(|point| point.0 >= last / 10.0).map(|point| point.1.clamp(0.0, 100.0));
    let (low, high) = scores.fold((49.5f64, 50.5f64), |(low, high), score| (low.min(score), high.max(score)));
    let mut plot = Plot::new(0.0..last, "games", (low - 1.0).max(0.0)..(high + 1.0).min(100.0), " %");
    plot.level(Colour::GREY, 50.0, "");
    Some(plot)
}

pub fn score(pairing: &PairingSummary) -> Option<Markup> {
    let line = score_line(&pairing.history);
    let interval = |&pairs: &Pentanomial| {
        let elo = Scores::from(pairs).lead()?.elo;
        Some((games(&pairs), (elo.low.map_or(0.0, expected_score), elo.high.map_or(1.0, expected_score))))
    };
    let intervals = pairing.history.iter().filter_map(interval);
    let lower = intervals.clone().map(|(games, (low, _))| (games, 100.0 * low));
    let band: Vec<_> = lower.chain(intervals.rev().map(|(games, (_, high))| (games, 100.0 * high))).collect();
    let mut plot = score_plot(line.iter().chain(&band))?;
    plot.area(Colour::BLUE, band);
    plot.line(Colour::BLUE, line);
    Some(plot.finish("Score over time"))
}

pub fn scores(pairings: &[PairingSummary]) -> Option<Markup> {
    let shown = Colour::SERIES.into_iter().zip(pairings);
    let lines: Vec<_> = shown.clone().map(|(_, pairing)| score_line(&pairing.history)).collect();
    let left_out = (pairings.len() - lines.len()) as u64;
    let mut plot = score_plot(lines.iter().flatten())?;
    Colour::SERIES.into_iter().zip(lines).for_each(|(colour, line)| plot.line(colour, line));
    Some(html! {
        (plot.finish("Score over time"))
        (legend(shown.map(|(colour, pairing)| (colour, pairing.engines.join(" vs ")))))
        @if left_out > 0 { p { (counted(left_out, "pairing")) " not shown." } }
    })
}

pub fn llr(history: &[Pentanomial], sprt: &SprtSummary) -> Option<Markup> {
    let last = (sprt.pairs > 0).then_some((2.0 * sprt.pairs as f64, sprt.llr))?;
    let tested = history.iter().filter(|pairs| pairs.pairs() < sprt.pairs);
    let points = tested.map(|pairs| (games(pairs), sprt.test.llr(pairs)));
    let range = 1.1 * sprt.lower_bound.min(sprt.llr)..1.1 * sprt.upper_bound.max(sprt.llr);
    let mut plot = Plot::new(0.0..last.0, "games", range, "");
    plot.level(Colour::GOOD, sprt.upper_bound, &format!("accept H1 at {:.2}", sprt.upper_bound));
    plot.level(Colour::BAD, sprt.lower_bound, &format!("accept H0 at {:.2}", sprt.lower_bound));
    plot.line(Colour::BLUE, [(0.0, 0.0)].into_iter().chain(points).chain([last]).collect());
    Some(plot.finish("Log likelihood ratio over time"))
}

pub fn lengths(by_length: &BTreeMap<usize, [u64; 3]>, plies: Lengths) -> Markup {
    // Each side wins on plies of its own parity, so wide bars of an odd width would make a saw.
    let width = match (plies.max - plies.min).div_ceil(MAX_BARS) {
        0 | 1 => 1,
        least => least.next_multiple_of(2),
    };
    let mut bars: BTreeMap<usize, [u64; 3]> = BTreeMap::new();
    for (length, counts) in by_length {
        bars.entry(length / width * width).or_default().iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
    }
    let tallest = bars.values().map(|counts| counts.iter().sum::<u64>()).max().unwrap_or(1).max(5);
    let first = plies.min / width * width;
    let end = plies.max / width * width + width;
    let margin = (MIN_BARS * width).saturating_sub(end - first) as f64 / 2.0 + 0.5;
    let mut plot = Plot::new((first as f64 - margin).max(-0.5)..end as f64 + margin, "plies", 0.0..tallest as f64, "");
    for (start, counts) in bars {
        let left = start as f64 - 0.5;
        let mut below = 0.0;
        for ((colour, _), count) in RESULTS.into_iter().zip(counts).filter(|&(_, count)| count > 0) {
            plot.block(colour, [(left, below + count as f64), (left + width as f64, below)]);
            below += count as f64;
        }
    }
    html! { (plot.finish("Games by length")) (legend(RESULTS.iter().rev().map(|&(colour, name)| (colour, name.into())))) }
}
