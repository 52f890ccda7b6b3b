//! What the search is told about a position.

use super::{Move, Position};
use crate::search::Judge;

impl Judge for Position {
    fn evaluate(&self) -> i32 {
        let worth = |side| -> u32 {
            self.layout.clumps(self.layout.tiles_of(side)).map(|group| group.count_ones().pow(2)).sum()
        };
        10 * (worth(self.side) as i32 - worth(!self.side) as i32)
    }

    fn move_code(&self, mv: Move) -> u32 {
        let (spot, kind) = match mv {
            Move::Drop(spot) => (spot, 12),
            Move::Slide { tile, direction, pivot } => {
                (self.layout.spot(tile.into()), 2 * direction + u8::from(pivot == (direction + 1) % 6))
            }
            Move::Pass => (self.layout.origin, 13),
        };
        let (file, rank) = spot.beyond(self.layout.origin);
        (32 * rank + file) as u32 * 16 + u32::from(kind)
    }
}
