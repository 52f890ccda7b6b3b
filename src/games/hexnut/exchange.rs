//! What the swap rule needs to know.

use super::layout::Spot;
use super::{Move, Position};
use crate::games::swap::Swappable;

impl Swappable for Position {
    /// It lies on no torus.
    const SWAP: Move = Move::Drop(Spot { x: u8::MAX, y: u8::MAX });
    const EXAMPLE: Option<&str> = Some("startpos moves d4 swap");

    /// A ko that bound one side now binds the other.
    fn exchanged(&self) -> Self {
        let tiles = self.tiles().map(|(cell, owner)| (cell, !owner));
        let free = Self::new(tiles, [self.hands[1], self.hands[0]], !self.side).with_ko_rule(self.has_ko_rule);
        let ko = self.banned_slides().next().and_then(|slide| free.ko_banning(&self.write_move(slide)).ok());
        Self { ko: ko.unwrap_or(free.ko), ..free }
    }
}
