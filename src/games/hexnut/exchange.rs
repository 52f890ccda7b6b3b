//! What the swap rule needs to know.

use super::{Move, Position};
use crate::games::swap::Swappable;
use crate::rules::layout::Site;

impl Swappable for Position {
    /// It lies beside no layout.
    const SWAP: Move = Move::Drop(Site::new(i8::MIN, i8::MIN));
    const EXAMPLE: Option<&str> = Some("startpos moves d4 swap");

    /// A ko that bound one side now binds the other.
    fn exchanged(&self) -> Self {
        let tiles = self.tiles().map(|(cell, owner)| (cell, !owner));
        let free = Self::new(tiles, [self.hands[1], self.hands[0]], !self.side).with_ko_rule(self.has_ko_rule);
        let ko = self.banned_slides().next().and_then(|slide| free.ko_banning(&self.write_move(slide)).ok());
        Self { ko: ko.unwrap_or(free.ko), ..free }
    }
}
