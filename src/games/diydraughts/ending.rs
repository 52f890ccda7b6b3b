//! How a game ends: no pieces, no move, no interaction, or the limit on steps.

use super::Position;
use super::layout::Tiles;
use crate::rules::grid::bits;
use crate::rules::{Outcome, Side};

pub const STEP_LIMIT: u8 = 50;

impl Position {
    /// Applies the four checks in their order. A step moves no piece out of its region, so after one
    /// the sides can interact if they could before.
    #[inline(always)]
    pub(super) fn find_outcome(&self, after_step: bool) -> Option<Outcome> {
        for side in [self.side, !self.side] {
            if self.pieces_of(side) == 0 && self.hand(side).pieces == 0 {
                return Some(Outcome::win(!side, "no-pieces"));
            }
        }
        if self.is_first_phase() {
            return None;
        }
        let empty = self.empty_tiles(self.side);
        let can_step = bits(self.pieces_of(self.side)).any(|piece| self.layout.around(piece) & empty != 0);
        if !can_step && !self.can_jump() {
            return Some(Outcome::win(!self.side, "stalemate"));
        }
        if !after_step && !Side::BOTH.into_iter().any(|side| self.could_ever_jump(side)) {
            return Some(self.count_decides("no-interaction"));
        }
        (self.steps >= STEP_LIMIT).then(|| match self.strict {
            true => Outcome::draw("fifty-steps"),
            false => self.count_decides("fifty-steps"),
        })
    }

    /// The tiles of a side's regions that have an empty one.
    #[inline(always)]
    pub(super) fn open_tiles(&self, side: Side) -> Tiles {
        let (empty, pieces) = (self.empty_tiles(side), self.pieces_of(side));
        let can_step =
            bits(pieces).fold(0, |set, piece| set | Tiles::from(self.layout.around(piece) & empty != 0) << piece);
        empty | if can_step == pieces { pieces } else { self.layout.reach(can_step, pieces) }
    }

    fn count_decides(&self, ending: &'static str) -> Outcome {
        let [white, black] = Side::BOTH.map(|side| (self.open_tiles(side) & self.pieces).count_ones());
        Outcome::by_lead(white.cmp(&black), ending)
    }

    /// Whether some line holds a tile that a piece of `side` can reach, enemy tiles that enemy pieces could
    /// fill, and a tile to land on.
    fn could_ever_jump(&self, side: Side) -> bool {
        let layout = &self.layout;
        let manned = layout.reach(self.pieces_of(side), layout.tiles_of(side));
        let landings = self.open_tiles(side);
        layout.regions(!side).any(|region| {
            let garrison = (region & self.pieces).count_ones();
            bits(manned).any(|from| {
                bits(layout.around(from) & region).any(|first| {
                    let leap = layout.leap(layout.spot(from), first, region);
                    landings & leap.behind != 0 && leap.over.count_ones() <= garrison
                })
            })
        })
    }
}
