//! What the search is told about a position.

use super::lines::Windows;
use super::{Geometry, Move, Position};
use crate::search::Judge;

impl<B: Geometry> Judge for Position<B> {
    fn evaluate(&self) -> i32 {
        let worth = |own, enemy| -> u32 {
            let value = |w: &Windows| {
                5 * w.lack_three.count_ones()
                    + 30 * w.lack_two.count_ones()
                    + 90 * (w.lack_one | w.nearly_full).count_ones()
            };
            Windows::find::<B>(own, enemy).iter().map(value).sum()
        };
        worth(self.own, self.enemy) as i32 - worth(self.enemy, self.own) as i32
    }

    fn move_code(&self, mv: Move) -> u32 {
        u32::from(mv.from) << 6 | u32::from(mv.to)
    }
}
