//! The start positions of one size, up to the names of the colours.

use super::{MAX_COLOURS, MAX_TILES};

/// Each way to share the tiles among the colours, as rising counts, in dictionary order.
pub fn shares(tiles: u32, colours: u32) -> impl Iterator<Item = Vec<u32>> {
    let possible = (1..=tiles.min(MAX_COLOURS as u32)).contains(&colours) && tiles <= MAX_TILES as u32;
    let first = possible.then(|| filled(&[], 1, tiles, colours));
    std::iter::successors(first, move |counts| {
        let rest_from = |index: usize| counts[index..].iter().sum::<u32>();
        let can_rise = |&index: &usize| (counts[index] + 1) * (colours - index as u32) <= rest_from(index);
        let index = (0..counts.len()).rev().find(can_rise)?;
        Some(filled(&counts[..index], counts[index] + 1, tiles, colours))
    })
}

/// `start`, then `count` for every colour but the last, which gets what is left.
fn filled(start: &[u32], count: u32, tiles: u32, colours: u32) -> Vec<u32> {
    let mut counts = start.to_vec();
    counts.resize(colours as usize - 1, count);
    counts.push(tiles - counts.iter().sum::<u32>());
    counts
}
