//! Sprouts' drawing, judged by the curves of its picture alone, and its clicks.

use crate::clicks::on;
use crate::position;
use quintile::Play;
use quintile::internal::base::rng::Rng;
use quintile::internal::view::{Click, Picture, Spot};
use std::collections::{BTreeSet, HashMap};

type Point = [f64; 2];

/// Each line from spot to spot, in the order of the moves, cut into short pieces.
fn lines_of(picture: &Picture) -> Vec<Vec<Point>> {
    let figure = serde_json::to_value(&picture.sketch.as_ref().unwrap().figure).unwrap();
    let path: String = (0..2).map(|part| figure["parts"][part]["attributes"]["d"].as_str().unwrap()).collect();
    let flattened = |line: &str| {
        let mut points: Vec<Point> = Vec::new();
        for piece in line.split(['L', 'Q']) {
            let numbers: Vec<f64> = piece.split(' ').map(|number| number.parse().unwrap()).collect();
            if let (Some(&start), &[x, y, end_x, end_y]) = (points.last(), &numbers[..]) {
                let at = |t: f64, start: f64, pull: f64, end: f64| {
                    (1.0 - t) * ((1.0 - t) * start + 2.0 * t * pull) + t * t * end
                };
                points.extend([0.25, 0.5, 0.75].map(|t| [at(t, start[0], x, end_x), at(t, start[1], -y, -end_y)]));
            }
            points.push([numbers[numbers.len() - 2], -numbers[numbers.len() - 1]]);
        }
        points
    };
    path.split('M').skip(1).map(flattened).collect()
}

/// Positive if `point` lies to the left of the way from `start` to `end`.
fn turn(start: Point, end: Point, point: Point) -> f64 {
    (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])
}

fn any_cross(lines: &[Vec<Point>]) -> bool {
    let pieces = lines.iter().flat_map(|line| line.windows(2));
    let mut pieces: Vec<_> =
        pieces.map(|ends| if ends[0] < ends[1] { (ends[0], ends[1]) } else { (ends[1], ends[0]) }).collect();
    pieces.sort_by(|one, other| one.0[0].total_cmp(&other.0[0]));
    pieces.iter().enumerate().any(|(index, &(a, b))| {
        let mut overlapping = pieces[index + 1..].iter().take_while(|(c, _)| c[0] <= b[0]);
        overlapping.any(|&(c, d)| turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0)
    })
}

/// Sets of lines that are closed rings, from which all other rings can be made.
fn rings_of(lines: &[Vec<Point>]) -> Vec<u128> {
    let ends =
        |line: &Vec<Point>| [line[0], line[line.len() - 1]].map(|end| end.map(|value| (value * 10.0).round() as i64));
    // By spot: the first spot of its figure, and the lines that lead there.
    let mut ways: HashMap<_, _> = lines.iter().flat_map(ends).map(|spot| (spot, (spot, 0u128))).collect();
    let mut rings = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let [(root, way), (other_root, other_way)] = ends(line).map(|spot| ways[&spot]);
        let link = way ^ other_way ^ 1 << index;
        match root == other_root {
            true => rings.push(link),
            false => ways.values_mut().filter(|way| way.0 == other_root).for_each(|way| *way = (root, way.1 ^ link)),
        }
    }
    rings
}

/// A point just beside a site's spot: for `a` on the right of the latest line there, and otherwise on its left.
fn point_at(site: &str, picture: &Picture, lines: &[Vec<Point>]) -> Point {
    let Spot { x, y } = picture.cells.iter().find(|cell| cell.name == site.trim_end_matches(['a', 'b'])).unwrap().spot;
    let spot = [f64::from(x), f64::from(y)];
    let is_here = |point: Point| (point[0] - spot[0]).hypot(point[1] - spot[1]) < 1.0;
    let pieces = lines.iter().flat_map(|line| [[line[0], line[1]], [line[line.len() - 2], line[line.len() - 1]]]);
    let Some([start, end]) = pieces.rev().find(|piece| piece.iter().copied().any(is_here)) else { return spot };
    let aside = if site.ends_with('a') { -0.01 } else { 0.01 };
    [(start[0] + end[0]) / 2.0 - (end[1] - start[1]) * aside, (start[1] + end[1]) / 2.0 + (end[0] - start[0]) * aside]
}

/// Which rings go round a point. Two points are in one region just when that is the same for both.
fn region_of(point: Point, lines: &[Vec<Point>], rings: &[u128]) -> Vec<u32> {
    let is_met = |ends: &&[Point]| {
        (ends[0][1] > point[1]) != (ends[1][1] > point[1])
            && (turn(ends[0], ends[1], point) > 0.0) == (ends[1][1] > point[1])
    };
    let met =
        lines.iter().enumerate().map(|(index, line)| (line.windows(2).filter(is_met).count() as u128 % 2) << index);
    let met: u128 = met.sum();
    rings.iter().map(|ring| (ring & met).count_ones() % 2).collect()
}

/// The sites of each region, as the rules have them.
fn regions_of(picture: &Picture) -> Vec<Vec<&str>> {
    let words = picture.sketch.as_ref().unwrap().words.iter();
    words.map(|line| line.split([' ', '(', ')']).skip(1).filter(|site| !site.is_empty()).collect()).collect()
}

/// Often one that is not listed.
fn random_move(play: &Play, picture: &Picture, rng: &mut Rng) -> Option<String> {
    let regions = regions_of(picture);
    let sites = rng.choose(&regions)?;
    let mut name = format!("{}:{}", rng.choose(sites)?, rng.choose(sites)?);
    for site in sites {
        let longer =
            format!("{name}{}{}", if name.contains('=') { '+' } else { '=' }, site.trim_end_matches(['a', 'b']));
        name = if rng.below(2) == 0 && play.check_move(&longer).is_ok() { longer } else { name };
    }
    play.check_move(&name).ok().or_else(|| rng.choose(&play.legal_moves()).cloned())
}

#[test]
fn no_curves_cross_and_each_region_holds_the_sites_that_the_rules_say() {
    let mut rng = Rng::new(1);
    for spots in (1..=8).cycle().take(200).chain([15]) {
        let mut play = position(&format!("sprouts-{spots}"), "startpos");
        loop {
            let picture = play.drawable().scene().picture;
            let lines = lines_of(&picture);
            assert!(lines.len() == 2 * play.plies() && !any_cross(&lines), "{play:?}");
            let (rings, mut seen) = (rings_of(&lines), BTreeSet::new());
            for sites in regions_of(&picture) {
                let found = sites.iter().map(|site| region_of(point_at(site, &picture, &lines), &lines, &rings));
                let found: BTreeSet<_> = found.collect();
                assert!(found.len() == 1 && seen.insert(found), "{sites:?} in {play:?}");
            }
            for (index, cell) in picture.cells.iter().enumerate() {
                let mut gaps = picture.cells[..index].iter().map(|other| other.spot - cell.spot);
                assert!(gaps.all(|gap| gap.x.pow(2) + gap.y.pow(2) > 60 * 60), "no room at {} in {play:?}", cell.name);
            }
            let Some(name) = random_move(&play, &picture, &mut rng) else { break };
            play.play(&name).unwrap();
        }
    }
}

#[test]
fn a_move_is_its_ends_in_either_order_then_a_side_then_what_it_goes_round() {
    for (moves, cells, name) in [
        ("", "5 3", "3:5"),
        ("", "2 2 end", "2:2"),
        ("", "2 2 5 3 end", "2:2=3+5"),
        ("1:2", "3 3 2 end", "3:3=1"),
        ("1:2", "6 3 6b", "3:6b"),
        ("1:1", "6 1 6b", "1b:6b"),
        ("1:1=2", "2 6", "2:6b"),
    ] {
        let play = position("sprouts-5", &format!("startpos moves {moves}"));
        let (stage, mut clicks) = (play.drawable().stage(&[]), Vec::new());
        for cell in cells.split(' ') {
            clicks.push(if cell == "end" { Click::End } else { on(&stage.scene(&clicks).unwrap(), cell) });
        }
        let turn = stage.completed(&clicks).unwrap();
        assert!(turn.name == name && turn.effect.stroke.is_some(), "{cells}: {}", turn.name);
    }
}
