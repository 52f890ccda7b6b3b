//! The ratings of one tournament, from its pairs. Unlike a [rating list](super::rating_list), they exist from the first pair on.

use super::bradley_terry::{Fit, Meeting};
use super::{ELO_SCALE, Pentanomial, Z_95};

/// The pairs between two engines, from the side of the first.
#[derive(Clone, Copy, Debug)]
pub struct Encounter {
    pub engines: [usize; 2],
    pub pairs: Pentanomial,
}

/// Elo above the mean of all rated engines.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Rating {
    pub elo: f64,
    /// Half the 95 % interval.
    pub error: f64,
}

/// Rates engines `0..count`. One that no chain of encounters links to the first encounter has no rating.
///
/// Each encounter gets one extra drawn game, which keeps the rating of an engine that won everything finite.
pub fn ratings(count: usize, encounters: &[Encounter]) -> Vec<Option<Rating>> {
    let played: Vec<&Encounter> = encounters.iter().filter(|encounter| encounter.pairs.pairs() > 0).collect();
    let rated = linked_engines(&played);
    let place = |engine: usize| rated.iter().position(|&other| other == engine);
    let renumbered = |old: &&Encounter| {
        Some(Encounter { engines: [place(old.engines[0])?, place(old.engines[1])?], pairs: old.pairs })
    };
    let fitted = fit(rated.len(), &played.iter().filter_map(renumbered).collect::<Vec<_>>());
    (0..count).map(|engine| place(engine).map(|place| fitted[place])).collect()
}

fn linked_engines(played: &[&Encounter]) -> Vec<usize> {
    let mut linked: Vec<usize> = played.first().map(|first| first.engines[0]).into_iter().collect();
    let mut visited = 0;
    while let Some(&engine) = linked.get(visited) {
        for other in played.iter().filter(|one| one.engines.contains(&engine)).flat_map(|one| one.engines) {
            if !linked.contains(&other) {
                linked.push(other);
            }
        }
        visited += 1;
    }
    linked
}

fn fit(count: usize, encounters: &[Encounter]) -> Vec<Rating> {
    let meeting = |one: &Encounter| {
        let games = 2.0 * one.pairs.pairs() as f64;
        Meeting { engines: one.engines, games: games + 1.0, points: one.pairs.score().unwrap_or(0.5) * games + 0.5 }
    };
    let meetings: Vec<Meeting> = encounters.iter().map(meeting).collect();
    let fit = Fit::new(count, &meetings);
    // The variance of each encounter's points is measured on its pairs, so draws and paired openings narrow the interval.
    // The extra game counts as a toss of a coin, so that a perfect score gets a wide one.
    let variance_through = |row: &[f64], one: &Encounter| {
        let effect = row[one.engines[0]] - row[one.engines[1]];
        effect * effect * (4.0 * one.pairs.squares_about(fit.expected(one.engines)) + 0.25)
    };
    let error = |row: &[f64]| encounters.iter().map(|one| variance_through(row, one)).sum::<f64>().sqrt();
    fit.elo
        .iter()
        .zip(&fit.sensitivity())
        .map(|(&elo, row)| Rating { elo, error: Z_95 * ELO_SCALE * error(row) })
        .collect()
}
