//! The page of a training folder: the curves of loss and Elo, and a table of the rounds.

use super::{Epoch, Recipe, Round};
use crate::referee::report::figures::Shown;
use crate::referee::stats::{Rating, Scores};
use crate::view::page::{self, Colour, Plot, card, heading, legend, row, table, wide_card};
use maud::{Markup, html};

const TRAINING: Colour = Colour::BLUE;
const HELD_OUT: Colour = Colour::SERIES[1];

pub fn page(recipe: &Recipe, rounds: &[Round]) -> String {
    let facts = [format!("{} games a round", recipe.games), format!("{} nodes a move", recipe.nodes)];
    let content = html! { div.cards { (strength(rounds)) (loss(rounds)) (list(rounds)) } };
    // A variant may be listed several times, to be played more often.
    let mut variants = recipe.variants.clone();
    variants.sort();
    variants.dedup();
    page::page(&format!("Training for {}", variants.join(", ")), &facts, &[], content)
}

/// The lead over the network that was best before.
fn gain(round: &Round) -> Option<Rating> {
    Scores::from(round.pairs()).lead().map(|lead| lead.elo)
}

fn strength(rounds: &[Round]) -> Markup {
    let first = rounds.first().map_or(0.0, |round| f64::from(round.round - 1));
    let mut best = vec![(first, 0.0)];
    for round in rounds {
        let gain = gain(round).filter(|_| round.promoted).map_or(0.0, |gain| gain.elo);
        best.push((round.round.into(), best[best.len() - 1].1 + gain));
    }
    let (last, highest) = best[best.len() - 1];
    let mut plot = Plot::new(first..last, "round", 0.0..highest * 1.1, "");
    plot.line(TRAINING, best);
    let about = "The Elo of the best network over the first evaluation, as the sum of the matches that it won. \
                 Self-play flatters, so expect less against other engines.";
    card("Strength", about, plot.finish("Elo by round"))
}

fn loss(rounds: &[Round]) -> Markup {
    let curve = |round: &Round, loss: fn(&Epoch) -> Option<f32>| -> Vec<(f64, f64)> {
        let along = |epoch: u32| f64::from(round.round - 1) + f64::from(epoch) / round.epochs.len() as f64;
        (1..).zip(&round.epochs).filter_map(|(number, epoch)| Some((along(number), loss(epoch)?.into()))).collect()
    };
    let mut curves = Vec::new();
    for round in rounds {
        curves.push((TRAINING, curve(round, |epoch| Some(epoch.loss))));
        curves.push((HELD_OUT, curve(round, |epoch| epoch.held_out_loss)));
    }
    let points = || curves.iter().flat_map(|(_, points)| points);
    let first = rounds.first().map_or(0.0, |round| f64::from(round.round - 1));
    let last = points().map(|point| point.0).fold(first, f64::max);
    let highest = points().map(|point| point.1).fold(0.0, f64::max);
    let mut plot = Plot::new(first..last, "round", 0.0..highest * 1.1, "");
    curves.into_iter().for_each(|(colour, points)| plot.line(colour, points));
    let about = "Each round fits a new network, epoch by epoch. A wide gap between the curves calls for more games.";
    let keys = legend([(TRAINING, "training games".into()), (HELD_OUT, "held-out games".into())]);
    card("Loss", about, html! { (plot.finish("Loss by epoch")) (keys) })
}

fn list(rounds: &[Round]) -> Markup {
    let or_dash = |figure: Option<String>| figure.unwrap_or("–".into());
    let rows = rounds.iter().map(|round| {
        let kept = round.kept_epoch();
        let figures = [
            round.positions.to_string(),
            or_dash(kept.map(|epoch| format!("{:.4}", epoch.loss))),
            or_dash(kept.and_then(|epoch| epoch.held_out_loss).map(|loss| format!("{loss:.4}"))),
            or_dash(gain(round).map(|gain| Shown::lead(Some(gain)).to_string())),
            if round.promoted { "yes" } else { "no" }.into(),
        ];
        row(&round.round.to_string(), None, &figures)
    });
    let names = heading(&["Round", "Positions", "Loss", "Held-out loss", "Elo (95 % interval)", "Promoted"]);
    wide_card("Rounds", "Each network plays the best one before it.", table([names].into_iter().chain(rows)))
}
