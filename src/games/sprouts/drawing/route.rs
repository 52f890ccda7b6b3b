//! Finding a way for a new line.
//!
//! A short stub is drawn from each end into its site, and the shortest way between their tips is taken. While that
//! leaves some figure on the wrong side, the figure is tied by a passing wall to something that belongs on its own side.
//! Such a tie never cuts a region in two, so there is always a way.

use super::{Drawing, Point};
use crate::games::sprouts::rules::{Spots, members};
use crate::games::sprouts::{Move, Site, Sprouts};
use spade::handles::{DirectedEdgeHandle, FixedVertexHandle};
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, Point2, Triangulation};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::TAU;

/// How far the edge of the paper lies from the drawing, and into how many pieces each of its sides is cut.
const MARGIN: f64 = 170.0;
const FRAME_PIECES: usize = 6;

/// The corner of a triangle is known by the edge that leaves it with the triangle on its left.
type Corner<'a> = DirectedEdgeHandle<'a, Point2<f64>, (), CdtEdge<()>, ()>;

/// The drawing with a frame, the stubs and the ties, cut into triangles.
struct Plan {
    mesh: ConstrainedDelaunayTriangulation<Point2<f64>>,
    /// By vertex: the lowest vertex of its figure.
    figures: Vec<usize>,
    tips: [usize; 2],
}

/// The bends of a move's line, from the tip of one stub to that of the other.
pub fn curve(drawing: &Drawing, position: &Sprouts, Move { from, to, left }: Move) -> Vec<Point> {
    let mut plan = Plan::new(drawing, from, to);
    let mut curve = plan.shortest();
    let Some(shared_out) = position.shared_out(from, to) else { return curve };
    // What the move does not share out stays on the side where the shortest way has it.
    let (islands, natural) = (plan.islands(), plan.left_outline(&curve));
    let wanted = |&island: &usize| {
        let name = members(shared_out).find(|&name| plan.figures[usize::from(name) - 1] == island);
        (island, name.map_or_else(|| holds(&natural, plan.at(island)), |name| left >> name & 1 == 1))
    };
    let wanted: Vec<(usize, bool)> = islands.iter().map(wanted).collect();
    for _ in &wanted {
        let outline = plan.left_outline(&curve);
        let loose = wanted.iter().filter(|&&(island, _)| plan.figures[island] != plan.figures[plan.tips[0]]);
        let strays = loose.filter(|&&(island, is_left)| holds(&outline, plan.at(island)) != is_left);
        let ties = strays.filter_map(|&(island, is_left)| plan.tie(island, is_left, &wanted));
        let Some((ends, bends)) = ties.min_by_key(|(_, bends)| length(bends) as u64) else { break };
        plan.add_wall(ends[0], &bends[1..bends.len() - 1], Some(ends[1]));
        curve = plan.shortest();
    }
    curve
}

/// The names of the boundaries that the shortest line between two sites has on its left.
pub fn natural_left(drawing: &Drawing, position: &Sprouts, from: Site, to: Site) -> Spots {
    let plan = Plan::new(drawing, from, to);
    let outline = plan.left_outline(&plan.shortest());
    let names = members(position.shared_out(from, to).unwrap_or(0));
    names.filter(|&name| holds(&outline, drawing.spot(name))).map(|name| 1 << name).sum()
}

fn length(points: &[Point]) -> f64 {
    points.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum()
}

/// Whether a point lies to the left of a closed walk: inside it if that goes anticlockwise, and otherwise outside.
fn holds(outline: &[Point], point: Point) -> bool {
    let sides =
        || outline.iter().zip(outline.iter().cycle().skip(1)).map(|(&start, &end)| (start - point, end - point));
    let is_met = |&(start, end): &(Point, Point)| {
        (start.y > 0.0) != (end.y > 0.0) && (start.cross(end) > 0.0) == (end.y > start.y)
    };
    let area: f64 = sides().map(|(start, end)| start.cross(end)).sum();
    (sides().filter(is_met).count() % 2 == 1) == (area > 0.0)
}

fn point_of(Point2 { x, y }: Point2<f64>) -> Point {
    Point { x, y }
}

impl Plan {
    fn new(drawing: &Drawing, from: Site, to: Site) -> Self {
        let mut plan = Self { mesh: Default::default(), figures: Vec::new(), tips: [0; 2] };
        drawing.points.iter().for_each(|&point| _ = plan.add_vertex(point));
        drawing.segments().for_each(|[start, end]| plan.link(start, end));
        let [low, high] = Point::bounds(&drawing.points);
        let (low, high) = (low - Point { x: MARGIN, y: MARGIN }, high + Point { x: MARGIN, y: MARGIN });
        let corners = [low, Point { x: high.x, ..low }, high, Point { x: low.x, ..high }, low];
        let piece = |index: usize| {
            let (start, end) = (corners[index / FRAME_PIECES], corners[index / FRAME_PIECES + 1]);
            start + (end - start) * ((index % FRAME_PIECES) as f64 / FRAME_PIECES as f64)
        };
        let first = plan.add_vertex(low);
        plan.add_wall(first, &(1..4 * FRAME_PIECES).map(piece).collect::<Vec<_>>(), Some(first));

        let tips = [(from, to, 1.0), (to, from, 2.0)].map(|(site, other, third)| {
            let spot = usize::from(site.spot) - 1;
            // A lone spot's line heads for its other end, and its loop away from the middle.
            let heading = plan.at(spot) - if site == other { low.halfway_to(high) } else { drawing.spot(other.spot) };
            let lone = (heading.angle() + if site == other { TAU / 2.0 } else { 0.0 }, TAU);
            let (start, width) = drawing.corner(site).unwrap_or(lone);
            let angle = start + width * if from == to { third / 3.0 } else { 0.5 };
            (spot, plan.at(spot) + Point::towards(angle) * (plan.room_at(spot) / 3.0))
        });
        plan.tips = tips.map(|(spot, tip)| plan.add_wall(spot, &[tip], None));
        plan
    }

    fn add_vertex(&mut self, Point { x, y }: Point) -> usize {
        let point = spade::mitigate_underflow(Point2 { x, y });
        let index = self.mesh.insert(point).expect("a drawing is of a modest size").index();
        self.figures.extend(self.figures.len()..=index);
        index
    }

    fn link(&mut self, one: usize, other: usize) {
        self.mesh.try_add_constraint(FixedVertexHandle::from_index(one), FixedVertexHandle::from_index(other));
        let (one, other) = (self.figures[one], self.figures[other]);
        self.figures.iter_mut().filter(|own| **own == one.max(other)).for_each(|own| *own = one.min(other));
    }

    /// Returns the vertex of its last bend.
    fn add_wall(&mut self, start: usize, bends: &[Point], end: Option<usize>) -> usize {
        let last = bends.iter().fold(start, |before, &bend| {
            let vertex = self.add_vertex(bend);
            self.link(before, vertex);
            vertex
        });
        end.into_iter().for_each(|end| self.link(last, end));
        last
    }

    fn at(&self, vertex: usize) -> Point {
        point_of(self.mesh.vertex(FixedVertexHandle::from_index(vertex)).position())
    }

    fn corners_at(&self, vertex: usize) -> impl Iterator<Item = Corner<'_>> {
        self.mesh.vertex(FixedVertexHandle::from_index(vertex)).out_edges().filter(|edge| !edge.is_outer_edge())
    }

    /// How far one can go from a vertex in any direction, and stay in its own triangles.
    fn room_at(&self, vertex: usize) -> f64 {
        let across = self.corners_at(vertex).map(|corner| corner.next().positions().map(point_of));
        across.map(|[start, end]| self.at(vertex).off_segment(start, end).0.length()).fold(MARGIN, f64::min)
    }

    /// The shortest way from some corners to one that `is_goal`, through the middles of edges: its two vertices, and
    /// all its points.
    fn way<'a>(
        &'a self,
        starts: impl Iterator<Item = Corner<'a>>,
        mut is_goal: impl FnMut(Corner) -> bool,
    ) -> Option<([usize; 2], Vec<Point>)> {
        // Each step is a point on a triangle's rim, that triangle by one of its corners, and the step before.
        let mut steps: Vec<(Point, Corner, Option<usize>)> =
            starts.map(|corner| (point_of(corner.from().position()), corner, None)).collect();
        let mut open: BinaryHeap<_> = (0..steps.len()).map(|step| (Reverse(0), step)).collect();
        let mut is_reached = vec![false; self.mesh.num_all_faces()];
        while let Some((Reverse(gone), step)) = open.pop() {
            let (here, entry, _) = steps[step];
            if std::mem::replace(&mut is_reached[entry.face().index()], true) {
                continue;
            }
            let corners = [entry, entry.next(), entry.prev()];
            if let Some(goal) = corners.into_iter().find(|&corner| is_goal(corner)) {
                let back: Vec<usize> = std::iter::successors(Some(step), |&step| steps[step].2).collect();
                let mut points: Vec<Point> = back.iter().rev().map(|&step| steps[step].0).collect();
                if points.len() == 1 {
                    points.extend(entry.face().as_inner().map(|triangle| point_of(triangle.center())));
                }
                points.push(point_of(goal.from().position()));
                return Some(([steps[back[back.len() - 1]].1, goal].map(|corner| corner.from().index()), points));
            }
            for edge in corners.into_iter().filter(|edge| !edge.is_constraint_edge() && !edge.rev().is_outer_edge()) {
                let [start, end] = edge.positions().map(point_of);
                let middle = start.halfway_to(end);
                open.push((Reverse(gone + 1 + (middle - here).length() as u64), steps.len()));
                steps.push((middle, edge.rev(), Some(step)));
            }
        }
        None
    }

    fn shortest(&self) -> Vec<Point> {
        let way = self.way(self.corners_at(self.tips[0]), |corner| corner.from().index() == self.tips[1]);
        way.map_or_else(|| self.tips.map(|tip| self.at(tip)).to_vec(), |(_, points)| points)
    }

    /// The other figures that touch the line's region.
    fn islands(&self) -> Vec<usize> {
        let mut islands = Vec::new();
        self.way(self.corners_at(self.tips[0]), |corner| {
            islands.push(self.figures[corner.from().index()]);
            false
        });
        islands.sort_unstable();
        islands.dedup();
        islands.retain(|&island| island != self.figures[self.tips[0]]);
        islands
    }

    /// The corners between the tips on one side of a line that splits its region, in the order of their boundary.
    fn wall(&self, is_left: bool) -> Vec<Corner<'_>> {
        let (first, last) = (self.tips[usize::from(!is_left)], self.tips[usize::from(is_left)]);
        let stub = self.corners_at(first).find(|edge| edge.is_constraint_edge());
        let sweep = |corner: &Corner<'_>| {
            if corner.ccw().is_constraint_edge() { corner.ccw().rev() } else { corner.ccw() }.fix()
        };
        let corners =
            std::iter::successors(stub.map(|stub| stub.rev()), |corner| Some(self.mesh.directed_edge(sweep(corner))));
        corners.take(self.mesh.num_directed_edges()).take_while(|corner| corner.from().index() != last).collect()
    }

    /// The walk round the region that a curve leaves on its left.
    fn left_outline(&self, curve: &[Point]) -> Vec<Point> {
        let wall = self.wall(true).into_iter().rev().map(|corner| point_of(corner.from().position()));
        curve.iter().copied().chain(wall).collect()
    }

    /// The shortest way from a figure to the wall on its side, or to another figure that is wanted there.
    fn tie(&self, island: usize, is_left: bool, wanted: &[(usize, bool)]) -> Option<([usize; 2], Vec<Point>)> {
        let (wall, figure, own) = (self.wall(is_left), self.figures[island], self.figures[self.tips[0]]);
        let friends = wanted.iter().filter(|&&(_, side)| side == is_left).map(|&(friend, _)| self.figures[friend]);
        let friends: Vec<usize> = friends.filter(|&friend| friend != figure && friend != own).collect();
        let vertices = (0..self.figures.len()).filter(|&vertex| self.figures[vertex] == figure);
        self.way(vertices.flat_map(|vertex| self.corners_at(vertex)), |corner| {
            wall.contains(&corner) || friends.contains(&self.figures[corner.from().index()])
        })
    }
}
