//! Weaker play. A lower level thinks less, and overlooks some of its moves, as people do.
//! Neither depends on a game's scale of scores, so the levels suit every game.

use super::{FULL_SKILL, Settings};
use crate::base::rng::Rng;

/// How many nodes a level may search.
pub fn node_limit(skill: u8) -> Option<u64> {
    (skill < FULL_SKILL).then(|| (0..skill).fold(20, |nodes, _| nodes * 3 / 2))
}

/// Drops the moves that the level overlooks in the position with this key, and keeps at least one.
pub fn overlook<M>(moves: &mut Vec<M>, settings: &Settings, key: u64) {
    let weakness = usize::from(FULL_SKILL.saturating_sub(settings.skill));
    if weakness == 0 {
        return;
    }
    // Nine moves in ten at level 0, one in nine at level 10, one in seventy at level 15.
    let (chance, of) = (9 * weakness.pow(3), 10 * usize::from(FULL_SKILL).pow(3));
    let mut rng = Rng::stream(settings.seed, key);
    rng.shuffle(moves);
    let seen = moves.iter().filter(|_| rng.below(of) >= chance).count();
    moves.truncate(seen.max(1));
}
