//! A rating list from any games: who can be rated, and how exactly.

use super::bradley_terry::{Fit, Meeting};
use super::{ELO_SCALE, Rating, Z_95};

/// The games between two engines.
#[derive(Clone, Copy, Debug)]
pub struct HeadToHead {
    pub engines: [usize; 2],
    /// The first engine's losses, draws and wins.
    pub games: [u64; 3],
}

/// Why an engine has no rating. For all but the first, a better fit is always found further from the rest.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Unrated {
    /// No chain of games says whether it is above or below the rated engines.
    Unlinked,
    /// Every chain of games from it to the rated engines has a perfect score in its favour.
    Above,
    Below,
}

/// Rates the largest group of engines that all took points from each other, directly or through others.
///
/// With an `anchor`, it is that engine's group, and ratings and errors are relative to it. Otherwise the mean is 0.
pub fn rating_list(count: usize, results: &[HeadToHead], anchor: Option<usize>) -> Vec<Result<Rating, Unrated>> {
    let scoring = Scoring::new(count, results);
    let standings = scoring.standings_around(anchor.unwrap_or_else(|| scoring.member_of_largest_group()));
    let mut rated = 0..;
    let places: Vec<Result<usize, Unrated>> =
        standings.into_iter().map(|standing| standing.map(|()| rated.next().unwrap_or_default())).collect();
    let among_rated = |result: &HeadToHead| {
        Some(HeadToHead { engines: [places[result.engines[0]].ok()?, places[result.engines[1]].ok()?], ..*result })
    };
    let results: Vec<HeadToHead> = results.iter().filter_map(among_rated).collect();
    if results.is_empty() {
        return places.into_iter().map(|place| place.and(Err(Unrated::Unlinked))).collect();
    }
    let ratings = rate(rated.start, &results, anchor.and_then(|anchor| places[anchor].ok()));
    places.into_iter().map(|place| place.map(|place| ratings[place])).collect()
}

fn rate(count: usize, results: &[HeadToHead], anchor: Option<usize>) -> Vec<Rating> {
    let meeting = |result: &HeadToHead| {
        let [losses, draws, wins] = result.games.map(|games| games as f64);
        Meeting { engines: result.engines, games: losses + draws + wins, points: wins + draws / 2.0 }
    };
    let meetings: Vec<Meeting> = results.iter().map(meeting).collect();
    let fit = Fit::new(count, &meetings);
    // Draws make results vary less than the model says. One toss of a coin for each engine keeps this above zero.
    let tosses = 0.25 * count as f64;
    let squares = |result: &HeadToHead| {
        let chance = fit.expected(result.engines);
        [0.0, 0.5, 1.0]
            .iter()
            .zip(result.games)
            .map(|(score, games)| games as f64 * (score - chance).powi(2))
            .sum::<f64>()
    };
    let seen = tosses + results.iter().map(squares).sum::<f64>();
    let modelled = tosses + meetings.iter().map(|meeting| fit.weight(meeting)).sum::<f64>();
    let covariance = fit.sensitivity();
    let rating = |engine: usize| {
        let variance = match anchor {
            Some(anchor) => covariance[engine][engine] + covariance[anchor][anchor] - 2.0 * covariance[engine][anchor],
            None => covariance[engine][engine] - 1.0 / (count * count) as f64,
        };
        let elo = fit.elo[engine] - anchor.map_or(0.0, |anchor| fit.elo[anchor]);
        Rating { elo, error: Z_95 * ELO_SCALE * (variance.max(0.0) * seen / modelled).sqrt() }
    };
    (0..count).map(rating).collect()
}

/// Who took a point, or half of one, from whom.
struct Scoring {
    took_from: Vec<Vec<usize>>,
    gave_to: Vec<Vec<usize>>,
}

impl Scoring {
    fn new(count: usize, results: &[HeadToHead]) -> Self {
        let mut scoring = Self { took_from: vec![Vec::new(); count], gave_to: vec![Vec::new(); count] };
        for &HeadToHead { engines: [first, second], games: [losses, draws, wins] } in results {
            for (taker, giver, games) in [(first, second, wins + draws), (second, first, losses + draws)] {
                if games > 0 {
                    scoring.took_from[taker].push(giver);
                    scoring.gave_to[giver].push(taker);
                }
            }
        }
        scoring
    }

    /// For each engine, whether it is in the group of this one.
    fn standings_around(&self, engine: usize) -> Vec<Result<(), Unrated>> {
        let standing = |reach| match reach {
            (true, true) => Ok(()),
            (true, false) => Err(Unrated::Below),
            (false, true) => Err(Unrated::Above),
            (false, false) => Err(Unrated::Unlinked),
        };
        reachable(&self.took_from, engine).into_iter().zip(reachable(&self.gave_to, engine)).map(standing).collect()
    }

    fn member_of_largest_group(&self) -> usize {
        let mut is_placed = vec![false; self.took_from.len()];
        let mut best = (0, 0);
        for engine in 0..is_placed.len() {
            if is_placed[engine] {
                continue;
            }
            let standings = self.standings_around(engine);
            is_placed.iter_mut().zip(&standings).for_each(|(is_placed, standing)| *is_placed |= standing.is_ok());
            let size = standings.iter().flatten().count();
            if size > best.0 {
                best = (size, engine);
            }
        }
        best.1
    }
}

fn reachable(neighbours: &[Vec<usize>], start: usize) -> Vec<bool> {
    let mut is_reached = vec![false; neighbours.len()];
    let mut frontier = vec![start];
    while let Some(engine) = frontier.pop() {
        if !std::mem::replace(&mut is_reached[engine], true) {
            frontier.extend(neighbours[engine].iter().filter(|&&next| !is_reached[next]));
        }
    }
    is_reached
}
