//! Spreading a drawing out. Lines pull themselves smooth, and push away whatever is near them.
//!
//! No point moves by as much as half its distance from a segment, and neither do that segment's ends. So nothing can
//! cross, as in François Bertault's PrEd.

use super::{Drawing, Point};

/// How far lines push, and spots push each other.
const LINE_REACH: f64 = 100.0;
const SPOT_REACH: f64 = 190.0;
/// The bends of a line are kept between these distances apart.
const SHORTEST: f64 = 36.0;
const LONGEST: f64 = 80.0;
const FEWEST_POINTS: usize = 4;
const TENSION: f64 = 0.05;
const STIFFNESS: f64 = 0.07;
const PUSH: f64 = 7.0;
const MOMENTUM: f64 = 0.75;

const ROUNDS: usize = 9;
const STEPS_PER_ROUND: usize = 6;
const LONGEST_STEP: f64 = 10.0;
/// What is further apart than this when a round begins cannot meet during it.
const NEAR: f64 = 2.0 * LONGEST_STEP * STEPS_PER_ROUND as f64 + 1.0;

impl Drawing {
    /// Moves everything, or only the last move's lines and its new spot.
    pub(super) fn spread(&mut self, is_all_free: bool) {
        let first_line = if is_all_free { 0 } else { self.lines.len() - 2 };
        for _ in 0..ROUNDS {
            self.respace(first_line);
            let mut is_free = vec![is_all_free; self.points.len()];
            self.lines[first_line..].iter().flatten().for_each(|&point| is_free[point] |= point + 1 >= self.spots);
            let pairs = self.near_pairs(&is_free);
            let mut speeds = vec![Point::default(); self.points.len()];
            for _ in 0..STEPS_PER_ROUND {
                speeds.iter_mut().for_each(|speed| *speed = *speed * MOMENTUM);
                self.pull(first_line, &mut speeds);
                let limits = self.push(&pairs, &mut speeds);
                for index in (0..self.points.len()).filter(|&index| is_free[index]) {
                    speeds[index] = speeds[index] * (limits[index] / speeds[index].length()).min(1.0);
                    self.points[index] += speeds[index];
                }
            }
        }
    }

    /// Halves the long segments, and drops each crowded bend that goes round nothing.
    fn respace(&mut self, first_line: usize) {
        for line in &mut self.lines[first_line..] {
            let mut index = 1;
            while index < line.len() {
                let [start, here] = [line[index - 1], line[index]].map(|point| self.points[point]);
                let end = line.get(index + 1).map(|&point| self.points[point]).filter(|_| line.len() > FEWEST_POINTS);
                let is_crowded = |end: Point| (end - start).length() < 2.0 * SHORTEST;
                if (here - start).length() > LONGEST || (index == 2 && line.len() < FEWEST_POINTS) {
                    line.insert(index, self.points.len());
                    self.points.push(start.halfway_to(here));
                    continue;
                } else if end.is_some_and(|end| is_crowded(end) && is_clear([start, here, end], &self.points)) {
                    line.remove(index);
                }
                index += 1;
            }
        }
        let old = self.points.split_off(self.spots);
        for bend in self.lines.iter_mut().flatten().filter(|point| **point >= self.spots) {
            self.points.push(old[*bend - self.spots]);
            *bend = self.points.len() - 1;
        }
    }

    /// Each point with each segment that is near it, and is not its own.
    fn near_pairs(&self, is_free: &[bool]) -> Vec<[usize; 3]> {
        let mut pairs = Vec::new();
        for [start, end] in self.segments() {
            let middle = self.points[start].halfway_to(self.points[end]);
            let reach = NEAR + (self.points[start] - middle).length();
            for (index, &point) in self.points.iter().enumerate() {
                let is_near = (point - middle).dot(point - middle) < reach * reach;
                if is_near && index != start && index != end && (is_free[index] || is_free[start] || is_free[end]) {
                    pairs.push([index, start, end]);
                }
            }
        }
        pairs
    }

    fn pull(&self, first_line: usize, forces: &mut [Point]) {
        let at = |point: usize| self.points[point];
        let mut straighten = |[before, here, after]: [usize; 3], stiffness: f64| {
            let bend = (at(before) + at(after) - at(here) * 2.0) * stiffness;
            forces[before] += bend * -1.0;
            forces[here] += bend * 2.0;
            forces[after] += bend * -1.0;
        };
        let mut neighbours = vec![smallvec::SmallVec::<[usize; 3]>::new(); self.spots];
        for line in &self.lines {
            neighbours[line[0]].push(line[1]);
            neighbours[line[line.len() - 1]].push(line[line.len() - 2]);
        }
        let bends = self.lines[first_line..].iter().flat_map(|line| line.windows(3));
        bends.for_each(|bend| straighten([bend[0], bend[1], bend[2]], STIFFNESS));
        for (spot, around) in neighbours.iter().enumerate() {
            // The first two lines at a spot run on into each other, so a move stays one stroke.
            if let [before, after, ..] = around[..] {
                straighten([before, spot, after], STIFFNESS);
            }
        }
        for pair in self.lines[first_line..].iter().flat_map(|line| line.windows(2)) {
            let pull = (at(pair[1]) - at(pair[0])) * TENSION;
            forces[pair[0]] += pull;
            forces[pair[1]] += pull * -1.0;
        }
    }

    /// Returns how far each point may move.
    fn push(&self, pairs: &[[usize; 3]], forces: &mut [Point]) -> Vec<f64> {
        let push = |away: Point, distance: f64, reach: f64| {
            let depth = (1.0 - distance / reach).max(0.0);
            away * (PUSH * depth * depth * reach / (distance * distance))
        };
        let mut limits = vec![LONGEST_STEP; self.points.len()];
        for &[point, start, end] in pairs {
            let (away, share) = self.points[point].off_segment(self.points[start], self.points[end]);
            if away.dot(away) < LINE_REACH * LINE_REACH {
                let distance = away.length();
                // A segment pushes only sideways, or each line would stretch itself.
                let along = self.points[end] - self.points[start];
                let sideways = along.cross(away).powi(2) / (along.dot(along) * away.dot(away));
                let force = push(away, distance, LINE_REACH) * (sideways * sideways);
                for (index, part) in [(point, 1.0), (start, share - 1.0), (end, -share)] {
                    forces[index] += force * part;
                    limits[index] = limits[index].min(distance / 3.0);
                }
            }
        }
        for (one, other) in (0..self.spots).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let away = self.points[one] - self.points[other];
            let force = push(away, away.length(), SPOT_REACH) * 2.5;
            forces[one] += force;
            forces[other] += force * -1.0;
        }
        limits
    }
}

/// Whether no other point lies in a triangle, or close to the side that would replace the other two.
fn is_clear(corners @ [start, _, end]: [Point; 3], points: &[Point]) -> bool {
    let reach = (corners[1] - start).length().max((end - start).length()) + 1.0;
    let others = points.iter().filter(|&&point| (point - start).dot(point - start) < reach * reach);
    others.filter(|point| !corners.contains(point)).all(|&point| {
        let sides = [0, 1, 2].map(|side| (corners[(side + 1) % 3] - corners[side]).cross(point - corners[side]) > 0.0);
        sides != [sides[0]; 3] && point.off_segment(start, end).0.length() > 1.0
    })
}
