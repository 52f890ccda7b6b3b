//! Ratings from any games. Every Elo and interval that the programs show comes from here.

use super::bradley_terry::{self, Meeting, Unsettled};
use super::{Z_95, expected_score, groups};
use std::cmp::Ordering;

/// Elo, with the ends of its 95 % interval. A perfect score leaves one end open.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Rating {
    /// With an open end, what it would be after one more game, drawn.
    pub elo: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Rating {
    pub fn is_bound(self) -> bool {
        self.low.is_none() || self.high.is_none()
    }

    /// How far the interval reaches from `elo`.
    pub fn error(self) -> f64 {
        self.low.or(self.high).map_or(0.0, |end| (end - self.elo).abs())
    }

    /// `change` must keep the order of values.
    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self { elo: change(self.elo), low: self.low.map(&change), high: self.high.map(&change) }
    }

    /// The order of a list: the best first, those with no upper end above all others, and the unrated last.
    pub fn best_first(one: Option<Self>, other: Option<Self>) -> Ordering {
        // Ratings that differ by rounding alone are equal.
        let rank = |rating: Option<Self>| {
            rating.map(|it| (it.high.is_none(), it.low.is_some(), (it.elo * 1e4).round() as i64))
        };
        rank(other).cmp(&rank(one))
    }

    fn negated(self) -> Self {
        Self { elo: -self.elo, low: self.high.map(|end| -end), high: self.low.map(|end| -end) }
    }
}

/// Rates engines `0..count`, of which each two may have one meeting.
///
/// The largest group that all took points from each other has a mean of 0; with an `anchor`, it is that engine which has 0.
/// An engine with a chain of perfect scores to that group gets a bound, and any other gets nothing.
pub fn ratings(count: usize, meetings: &[Meeting], anchor: Option<usize>) -> Result<Vec<Option<Rating>>, Unsettled> {
    let groups = Groups::new(count, meetings);
    let mut ratings = vec![None; count];
    let size = |&group: &usize| {
        let games = groups.meetings[group].iter().map(|meeting| meeting.scores.games() as u64).sum::<u64>();
        (groups.members[group].len(), games)
    };
    let largest = (0..groups.members.len()).rev().max_by_key(size);
    let main = anchor.map(|anchor| groups.places[anchor].0).or(largest);
    let Some(main) = main.filter(|&main| !groups.meetings[main].is_empty()) else { return Ok(ratings) };
    for (&engine, [elo, error]) in groups.members[main].iter().zip(groups.fit(main, anchor)?) {
        ratings[engine] = Some(Rating { elo, low: Some(elo - error), high: Some(elo + error) });
    }
    let below = (0..main).rev().map(|group| (group, Rating::negated as fn(Rating) -> Rating));
    let above = (main + 1..groups.members.len()).map(|group| (group, std::convert::identity as fn(Rating) -> Rating));
    for (group, upright) in below.chain(above) {
        groups.bound(group, upright, &mut ratings)?;
    }
    Ok(ratings)
}

struct Groups<'a> {
    /// The weakest group first.
    members: Vec<Vec<usize>>,
    /// Each engine's group, and its place there.
    places: Vec<(usize, usize)>,
    /// Those in which each group played.
    meetings: Vec<Vec<&'a Meeting>>,
}

impl<'a> Groups<'a> {
    fn new(count: usize, all: &'a [Meeting]) -> Self {
        let members = groups::weakest_first(count, all);
        let mut places = vec![(0, 0); count];
        for (group, engines) in members.iter().enumerate() {
            engines.iter().enumerate().for_each(|(place, &engine)| places[engine] = (group, place));
        }
        let mut meetings = vec![Vec::new(); members.len()];
        for meeting in all.iter().filter(|meeting| meeting.scores.games() > 0.0) {
            let [first, second] = meeting.engines.map(|engine| places[engine].0);
            meetings[first].push(meeting);
            meetings[second].extend((second != first).then_some(meeting));
        }
        Self { members, places, meetings }
    }

    /// The Elo of a group's members from their games with each other, each with its error.
    fn fit(&self, group: usize, anchor: Option<usize>) -> Result<Vec<[f64; 2]>, Unsettled> {
        let inner = self.meetings[group].iter().filter(|it| it.engines.iter().all(|&at| self.places[at].0 == group));
        let inner: Vec<_> =
            inner.map(|it| Meeting { engines: it.engines.map(|at| self.places[at].1), ..**it }).collect();
        match inner.is_empty() {
            true => Ok(vec![[0.0; 2]]),
            false => bradley_terry::fit(self.members[group].len(), &inner, anchor.map(|anchor| self.places[anchor].1)),
        }
    }

    /// Bounds a group by its perfect scores against rated engines. `upright` turns ratings so that those are wins.
    fn bound(
        &self,
        group: usize,
        upright: fn(Rating) -> Rating,
        ratings: &mut [Option<Rating>],
    ) -> Result<(), Unsettled> {
        let sweep = |meeting: &&Meeting| {
            let [first, second] = meeting.engines;
            let [own, other] = if self.places[first].0 == group { [first, second] } else { [second, first] };
            let opponent = upright(ratings[other]?);
            Some((self.places[own].1, [opponent.elo, opponent.low?], meeting.scores.games()))
        };
        let sweeps: Vec<_> = self.meetings[group].iter().filter_map(sweep).collect();
        if sweeps.is_empty() {
            return Ok(());
        }
        let rating = |[elo, error]: [f64; 2]| upright(Rating { elo, low: Some(elo - error), high: Some(elo + error) });
        let inner: Vec<Rating> = self.fit(group, None)?.into_iter().map(rating).collect();
        let against = |which: usize| {
            sweeps.iter().map(|&(own, opponent, games)| (opponent[which] - inner[own].elo, games)).collect::<Vec<_>>()
        };
        let games: f64 = sweeps.iter().map(|&(.., games)| games).sum();
        let middle = lowest_rating(&against(0), |losses, _| losses <= games / (games + 1.0) / 2.0);
        // Wilson's test, against the opponents' ratings and then against the low ends of their intervals.
        let [least, doubted] = [0, 1]
            .map(|which| lowest_rating(&against(which), |losses, variance| losses * losses <= Z_95 * Z_95 * variance));
        for (&engine, own) in self.members[group].iter().zip(inner) {
            let doubts = [middle - least, least - doubted, own.error()];
            let low = Some(middle + own.elo - doubts.iter().map(|doubt| doubt * doubt).sum::<f64>().sqrt());
            ratings[engine] = Some(upright(Rating { elo: middle + own.elo, low, high: None }));
        }
        Ok(())
    }
}

/// The lowest rating at which the losses to be expected, and their variance, are few enough. Each opponent is its rating
/// and its games.
fn lowest_rating(opponents: &[(f64, f64)], are_few: impl Fn(f64, f64) -> bool) -> f64 {
    /// No count of games shows a wider gap.
    const REACH: f64 = 10_000.0;
    let best = opponents.iter().map(|&(elo, _)| elo).fold(f64::MIN, f64::max);
    let (mut low, mut high) = (best - REACH, best + REACH);
    for _ in 0..50 {
        let rating = f64::midpoint(low, high);
        let (mut losses, mut variance) = (0.0, 0.0);
        for &(elo, games) in opponents {
            let chance = expected_score(elo - rating);
            losses += games * chance;
            variance += games * chance * (1.0 - chance);
        }
        *(if are_few(losses, variance) { &mut high } else { &mut low }) = rating;
    }
    high
}
