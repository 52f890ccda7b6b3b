//! The ko rule, which is ours: no slide may bring back the position that stood before the opponent's last move.
//!
//! A position keeps the slides that this bans, and not the earlier layout. Mostly there are none, and it is then the
//! same position however it arose.

use super::layout::TILES;
use super::{Move, Position};
use crate::base::rng::mix;
use crate::base::text::excerpt;
use crate::rules::Game;
use crate::rules::grid::wrong_field_count;
use crate::rules::layout::{Hexagons, Tiling};

const NO_KO: &str = "-";

#[derive(Clone, Copy)]
pub struct Ko {
    /// By tile, in the form of [`Position::slide_directions`].
    banned: [[u8; 2]; TILES],
    /// Stands for the layout that they would bring back; 0 if nothing is banned.
    pub key: u64,
}

impl Ko {
    pub const NONE: Ko = Ko { banned: [[0; 2]; TILES], key: 0 };

    #[inline(always)]
    pub fn banned_directions(&self, tile: usize) -> [u8; 2] {
        self.banned[tile]
    }
}

impl Position {
    pub fn with_ko_rule(self, has_ko_rule: bool) -> Self {
        Self { has_ko_rule, ..self }
    }

    #[inline(always)]
    pub(super) fn without_ko(&self) -> Self {
        Self { ko: Ko::NONE, ..*self }
    }

    /// The ko of a position that has none yet, and that arose from `earlier` by a move.
    ///
    /// Two slides leave the layout as it was only if together they move all tiles alike. So the second moves as many
    /// tiles back as the first moved, or as many onwards as the first left behind.
    #[inline(never)]
    pub(super) fn ko_after(&self, earlier: &Self, first: Move) -> Ko {
        let Move::Slide { tile, direction: first_direction, pivot } = first else { return Ko::NONE };
        let layout = &self.layout;
        let moved = (earlier.layout.pieces() - earlier.anchor(tile.into(), pivot)).size();
        let has_hole = layout.has_hole();
        let mut ko = Ko::NONE;
        for slide in layout.of(self.side).flat_map(|tile| self.slides(tile, has_hole)) {
            let Move::Slide { tile, direction, pivot } = slide else { continue };
            let staying = match direction {
                _ if direction == first_direction => moved,
                back if back == (first_direction + 3) % 6 => layout.pieces().size() - moved,
                _ => continue,
            };
            let anchor = self.anchor(tile.into(), pivot);
            if anchor.size() != staying {
                continue;
            }
            let mut after = *layout;
            after.shift(layout.pieces() - anchor, Hexagons::STEPS[usize::from(direction)]);
            after.rebase();
            if after.is_alike(&earlier.layout) {
                ko.banned[usize::from(tile)][usize::from(pivot == (direction + 1) % 6)] |= 1 << direction;
                ko.key = mix(earlier.key() ^ earlier.ko.key);
            }
        }
        ko
    }

    pub(super) fn banned_slides(&self) -> impl Iterator<Item = Move> {
        let legal = self.legal_moves();
        let is_banned = move |mv: &Move| matches!(mv, Move::Slide { .. }) && !legal.contains(mv);
        self.without_ko().legal_moves().into_iter().filter(is_banned)
    }

    /// The FEN's last field: the banned slides.
    pub(super) fn ko_field(&self) -> String {
        if self.ko.key == 0 {
            return NO_KO.into();
        }
        let mut names: Vec<String> = self.banned_slides().map(|slide| self.write_move(slide)).collect();
        names.sort();
        names.join(",")
    }

    /// Reads a FEN whose last field may be left out. One banned slide is enough to name, as it implies the others.
    pub(super) fn read_ko_fen(fields: &[&str]) -> Result<Self, String> {
        let (plain, field) = match fields {
            [_, _, _, _] => (fields, NO_KO),
            [_, _, _, _, field] => (&fields[..4], *field),
            _ => return Err(wrong_field_count(fields.len(), "board side white-hand black-hand ko")),
        };
        let free = Self::read_fen(plain)?.with_ko_rule(true);
        if field == NO_KO {
            return Ok(free);
        }
        let mut kos = field.split(',').map(|name| {
            free.ko_banning(&name.to_ascii_lowercase())
                .map_err(|cause| format!("the ko names '{}', {cause}", excerpt(name)))
        });
        let ko = kos.next().unwrap_or(Ok(Ko::NONE))?;
        for other in kos {
            if other?.banned != ko.banned {
                return Err("the slides of the ko must all bring back the same position".into());
            }
        }
        Ok(Self { ko, ..free })
    }

    pub(super) fn ko_banning(&self, name: &str) -> Result<Ko, &'static str> {
        let slide = self.read_move(name).filter(|mv| matches!(mv, Move::Slide { .. }) && self.winner.is_none());
        let earlier = self.play(slide.ok_or("which is no slide of the side to move; write - for no ko")?).without_ko();
        let is_last_move =
            |&mv: &Move| matches!(mv, Move::Slide { .. }) && earlier.play(mv).layout.is_alike(&self.layout);
        match earlier.legal_moves().into_iter().find(is_last_move) {
            Some(last) => Ok(self.ko_after(&earlier, last)),
            None => Err("but no move of the opponent can have led here from the position that it gives"),
        }
    }
}
