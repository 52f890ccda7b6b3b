//! The page's plots. Time is the order of the schedule, in games.

use super::escape;
use super::plot::{Axis, Plot, round_step};
use crate::report::figures::counted;
use crate::report::summary::{Lengths, PairingSummary, SprtSummary};
use crate::stats::Pentanomial;
use std::collections::BTreeMap;

/// The style sheet has this many colours for lines.
const MAX_LINES: usize = 10;
const MAX_BARS: f64 = 36.0;
/// The class and name of each result, by White's half points.
const RESULTS: [(&str, &str); 3] = [("black", "Black wins"), ("draw", "Draws"), ("white", "White wins")];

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
    let mut plot = Plot::new(Axis::new(0.0, last, 1.0, ""), "games", Axis::new(low, high, 1.0, " %").rounded());
    plot.level("", 50.0, "");
    Some(plot)
}

pub fn score(pairing: &PairingSummary) -> Option<String> {
    let line = score_line(&pairing.history);
    let intervals = pairing.history.iter().filter_map(|pairs| Some((games(pairs), pairs.score_interval()?)));
    let lower = intervals.clone().map(|(games, (low, _))| (games, 100.0 * low));
    let band: Vec<_> = lower.chain(intervals.rev().map(|(games, (_, high))| (games, 100.0 * high))).collect();
    let mut plot = score_plot(line.iter().chain(&band))?;
    plot.area("c0", &band);
    plot.line("c0", &line);
    Some(plot.finish("Score over time"))
}

pub fn scores(pairings: &[PairingSummary]) -> Option<String> {
    let shown = &pairings[..pairings.len().min(MAX_LINES)];
    let lines: Vec<_> = shown.iter().map(|pairing| score_line(&pairing.history)).collect();
    let mut plot = score_plot(lines.iter().flatten())?;
    lines.iter().enumerate().for_each(|(at, line)| plot.line(&format!("c{at}"), line));
    let mut keys: Vec<_> =
        shown.iter().enumerate().map(|(at, one)| (format!("c{at}"), one.engines.join(" vs "))).collect();
    let left_out = (pairings.len() - shown.len()) as u64;
    keys.extend((left_out > 0).then(|| ("unseen".to_owned(), format!("{} not shown", counted(left_out, "pairing")))));
    Some(plot.finish("Score over time") + &legend(keys))
}

pub fn llr(history: &[Pentanomial], sprt: &SprtSummary) -> Option<String> {
    let last = (sprt.pairs > 0).then_some((2.0 * sprt.pairs as f64, sprt.llr))?;
    let tested = history.iter().filter(|pairs| pairs.pairs() < sprt.pairs);
    let points = tested.map(|pairs| (games(pairs), sprt.test.llr(pairs)));
    let line: Vec<_> = [(0.0, 0.0)].into_iter().chain(points).chain([last]).collect();
    let y = Axis::new(sprt.lower_bound.min(sprt.llr), sprt.upper_bound.max(sprt.llr), 0.1, "").rounded();
    let mut plot = Plot::new(Axis::new(0.0, last.0, 1.0, ""), "games", y);
    plot.level("h1", sprt.upper_bound, &format!("accept H1 at {:.2}", sprt.upper_bound));
    plot.level("h0", sprt.lower_bound, &format!("accept H0 at {:.2}", sprt.lower_bound));
    plot.line("c0", &line);
    Some(plot.finish("Log likelihood ratio over time"))
}

pub fn lengths(by_length: &BTreeMap<usize, [u64; 3]>, plies: Lengths) -> String {
    let mut width = round_step(((plies.max - plies.min) as f64 / MAX_BARS).max(1.0)) as usize;
    // Each side wins on plies of its own parity, so bars of an odd width would make a saw.
    width += usize::from(width == 5);
    let mut bars: BTreeMap<usize, [u64; 3]> = BTreeMap::new();
    for (length, counts) in by_length {
        bars.entry(length / width * width).or_default().iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
    }
    let tallest = bars.values().map(|counts| counts.iter().sum::<u64>()).max().unwrap_or(1);
    let (first, end) = (plies.min / width * width, plies.max / width * width + width);
    let margin = (12 * width).saturating_sub(end - first) as f64 / 2.0 + 0.5;
    let x = Axis::new((first as f64 - margin).max(-0.5), end as f64 + margin, 1.0, "");
    let mut plot = Plot::new(x, "plies", Axis::new(0.0, tallest as f64, 1.0, "").rounded());
    for (start, counts) in bars {
        let span = if width == 1 { start.to_string() } else { format!("{start} to {}", start + width - 1) };
        let (left, mut below) = (start as f64 - 0.5, 0.0);
        for ((class, name), count) in RESULTS.into_iter().zip(counts).filter(|&(_, count)| count > 0) {
            let tip = format!("{name} in {span} plies: {count}");
            plot.block(class, (left, below), (left + width as f64, below + count as f64), &tip);
            below += count as f64;
        }
    }
    plot.finish("Games by length") + &legend(RESULTS.iter().rev().map(|&(class, name)| (class.into(), name.into())))
}

fn legend(keys: impl IntoIterator<Item = (String, String)>) -> String {
    let item = |(class, name): (String, String)| format!("<li><i class=\"{class}\"></i>{}</li>", escape(&name));
    format!("<ul class=\"legend\">{}</ul>\n", keys.into_iter().map(item).collect::<String>())
}
