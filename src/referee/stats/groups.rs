//! The groups of engines that all took points from each other, directly or through others.

use super::Meeting;

/// The groups, each after all that it took points from. This is Kosaraju's algorithm.
pub fn weakest_first(count: usize, meetings: &[Meeting]) -> Vec<Vec<usize>> {
    let (mut took_from, mut gave_to) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    for &Meeting { engines: [first, second], scores } in meetings {
        let points = scores.points();
        for (taker, giver, points) in [(first, second, points), (second, first, scores.games() - points)] {
            if points > 0.0 {
                took_from[taker].push(giver);
                gave_to[giver].push(taker);
            }
        }
    }
    let mut is_seen = vec![false; count];
    let finished: Vec<usize> = (0..count).flat_map(|engine| walk(engine, &mut gave_to, &mut is_seen)).collect();
    is_seen.fill(false);
    let groups = finished.into_iter().rev().map(|engine| walk(engine, &mut took_from, &mut is_seen));
    groups.filter(|group| !group.is_empty()).collect()
}

/// The unseen engines that `start` leads to, each after all that it led to. The links are used up.
fn walk(start: usize, links: &mut [Vec<usize>], is_seen: &mut [bool]) -> Vec<usize> {
    let mut is_new = |engine: usize| !std::mem::replace(&mut is_seen[engine], true);
    let mut path = Vec::from_iter(is_new(start).then_some(start));
    let mut finished = Vec::new();
    while let Some(&engine) = path.last() {
        match links[engine].pop() {
            Some(next) => path.extend(is_new(next).then_some(next)),
            None => finished.extend(path.pop()),
        }
    }
    finished
}
