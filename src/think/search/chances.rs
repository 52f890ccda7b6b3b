//! The chances of a win, a draw and a loss that a score stands for.

use super::Score;

/// They are close together near 0, where the draws gather: 0 itself mostly stands for a certain one.
const SCORES: [i32; 19] =
    [-3000, -1500, -800, -400, -200, -100, -50, -20, -1, 0, 1, 20, 50, 100, 200, 400, 800, 1500, 3000];

/// Of a hundred games, at each of [`SCORES`].
type Shares = [u8; SCORES.len()];

/// What `scripts/fit-chances.py` finds in the engine's games against itself. Losses do not mirror wins, since a
/// search is hopeful for the side to move.
#[derive(Clone, Copy)]
pub struct Chances {
    pub wins: Shares,
    pub losses: Shares,
}

impl Chances {
    /// What a network's scores are trained to mean, in a game with no draws.
    pub const UNFITTED: Chances = Chances {
        wins: [0, 2, 12, 27, 38, 44, 47, 49, 50, 50, 50, 51, 53, 56, 62, 73, 88, 98, 100],
        losses: [100, 98, 88, 73, 62, 56, 53, 51, 50, 50, 50, 49, 47, 44, 38, 27, 12, 2, 0],
    };

    /// A win, a draw and a loss, in thousandths that sum to 1000.
    pub fn of(self, score: Score) -> [u32; 3] {
        let [win, loss] = match score {
            Score::Cp(cp) => [self.wins, self.losses].map(|shares| thousandths(shares, cp)),
            Score::Mate(plies) => [plies > 0, plies <= 0].map(|is_sure| 1000 * u32::from(is_sure)),
        };
        [win, 1000 - win - loss, loss]
    }
}

/// It is rounded down, so that the two sides' chances never come to more than the whole.
fn thousandths(shares: Shares, cp: i32) -> u32 {
    let cp = cp.clamp(SCORES[0], SCORES[SCORES.len() - 1]);
    let above = SCORES.partition_point(|&score| score < cp).max(1);
    let share = |knot: usize| i32::from(shares[knot]);
    let (from_low, to_high) = (cp - SCORES[above - 1], SCORES[above] - cp);
    (10 * (share(above - 1) * to_high + share(above) * from_low) / (from_low + to_high)) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chances_lie_on_lines_between_those_that_are_given() {
        let chances = Chances {
            wins: [0, 0, 1, 4, 10, 15, 18, 19, 20, 20, 20, 21, 25, 30, 40, 60, 80, 90, 98],
            losses: [98, 90, 80, 60, 40, 35, 30, 28, 25, 25, 25, 19, 18, 15, 10, 4, 1, 0, 0],
        };
        assert_eq!(
            [0, 300, -3400].map(|cp| chances.of(Score::Cp(cp))),
            [[200, 550, 250], [500, 430, 70], [0, 20, 980]]
        );
        assert_eq!([3, -4].map(|plies| chances.of(Score::Mate(plies))), [[1000, 0, 0], [0, 0, 1000]]);
    }
}
