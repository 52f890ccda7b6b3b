//! Where the spots and lines of a game lie. Each move is routed through its region, and then the whole drawing is
//! spread out, so it depends on the moves alone.
//!
//! Routing through a triangulation and spreading by forces follow Tomáš Čížek and Martin Balko, *Implementation of
//! Sprouts: a graph drawing game*.

mod point;
mod route;
mod spread;

pub use point::Point;
pub use route::natural_left;

use super::rules::Flank;
use super::{Move, Site, Sprouts};
use crate::rules::Game;
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::f64::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

/// Between neighbours at the start. The unit is that of a [`Figure`](crate::view::Figure).
const FIRST_GAP: f64 = 230.0;
/// A board asks for the same game again at every click, so this many drawings are kept.
const KEPT: usize = 256;

#[derive(Clone)]
pub struct Drawing {
    /// The spots in the order of their numbers, and then the bends of the lines.
    pub points: Vec<Point>,
    pub spots: usize,
    /// Each line's points, from spot to spot. A move adds two lines, which meet at its new spot.
    pub lines: Vec<Vec<usize>>,
}

impl Drawing {
    pub fn of(position: &Sprouts) -> Arc<Self> {
        static RECENT: Mutex<VecDeque<(u64, Arc<Drawing>)>> = Mutex::new(VecDeque::new());
        let mut before = Sprouts::start(position.first_spots, false);
        let mut drawing = Arc::new(Self::start(position.first_spots));
        for mv in position.past() {
            let after = before.play(mv);
            let known = RECENT.lock().iter().find(|(key, _)| *key == after.key()).map(|(_, known)| known.clone());
            drawing = known.unwrap_or_else(|| {
                let mut next = drawing.with_line(&before, mv);
                next.spread(true);
                let (next, mut recent) = (Arc::new(next), RECENT.lock());
                recent.truncate(KEPT - 1);
                recent.push_front((after.key(), next.clone()));
                next
            });
            before = after;
        }
        drawing
    }

    /// A ring of spots, clockwise from the top.
    fn start(spots: u8) -> Self {
        let step = TAU / f64::from(spots);
        let radius = if spots == 1 { 0.0 } else { FIRST_GAP / 2.0 / libm::sin(step / 2.0) };
        let first = FRAC_PI_2 + if spots.is_multiple_of(2) { step / 2.0 } else { 0.0 };
        let points = (0..spots).map(|index| Point::towards(first - step * f64::from(index)) * radius).collect();
        Self { points, spots: spots.into(), lines: Vec::new() }
    }

    /// The drawing with a move's line, for which nothing has made room yet. `position` is the one drawn so far.
    pub fn with_line(&self, position: &Sprouts, mv: Move) -> Self {
        let curve = route::curve(self, position, mv);
        let mut next = self.clone();
        next.add_curve(mv, &curve);
        next.spread(false);
        next
    }

    /// Adds the bends between a move's ends, and its spot halfway along.
    fn add_curve(&mut self, mv: Move, bends: &[Point]) {
        let lengths = || bends.windows(2).map(|pair| (pair[1] - pair[0]).length());
        let mut left = lengths().sum::<f64>() / 2.0;
        let is_past_half = |length: f64| {
            left -= length;
            left <= 0.0
        };
        let middle = lengths().position(is_past_half).unwrap_or(0);
        let spot = self.spots;
        self.points.insert(spot, bends[middle].halfway_to(bends[middle + 1]));
        self.spots += 1;
        self.lines.iter_mut().flatten().filter(|point| **point >= spot).for_each(|point| *point += 1);
        let (first, end) = (self.points.len(), |site: Site| usize::from(site.spot) - 1);
        self.points.extend(bends);
        self.lines.push([end(mv.from)].into_iter().chain(first..=first + middle).chain([spot]).collect());
        self.lines.push([spot].into_iter().chain(first + middle + 1..self.points.len()).chain([end(mv.to)]).collect());
    }

    pub fn spot(&self, number: u8) -> Point {
        self.points[usize::from(number) - 1]
    }

    fn segments(&self) -> impl Iterator<Item = [usize; 2]> {
        self.lines.iter().flat_map(|line| line.windows(2).map(|pair| [pair[0], pair[1]]))
    }

    /// The angle at which a site's corner begins, and how wide it is anticlockwise. `None` for a lone spot.
    pub fn corner(&self, Site { spot, flank }: Site) -> Option<(f64, f64)> {
        let here = usize::from(spot) - 1;
        let leaving = |[start, end]: [usize; 2]| {
            let other = if start == here { end } else { start };
            (start == here || end == here).then(|| ((self.points[other] - self.points[here]).angle(), start == here))
        };
        let mut lines = self.segments().filter_map(leaving);
        let (first, _) = lines.next()?;
        let Some((latest, is_outward)) = lines.next() else { return Some((first, TAU)) };
        let (start, end) = if (flank == Flank::Left) == is_outward { (latest, first) } else { (first, latest) };
        Some((start, (end - start).rem_euclid(TAU)))
    }
}
