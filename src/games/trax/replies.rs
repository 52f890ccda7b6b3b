//! The replies to an attack.

use super::frame::LINE_LENGTH;
use super::reach::MoveSet;
use super::rules::{Position, SIZE_LIMIT};
use super::spot::{End, Move, Spot};
use super::tips::{Tip, Vector};
use smallvec::SmallVec;

/// The legal moves after which an attack may no longer win.
#[derive(Default)]
pub struct Replies {
    /// Those that fill a cell of the winning move, or move an edge that it needs.
    pub direct: MoveSet,
    /// These, and the others.
    pub all: MoveSet,
}

impl Position {
    /// A reply must lay a tile on or beside a cell that the attack would fill, or move an edge of the box. From two
    /// steps away it can only make the attack illegal, and for that the attack must have a wall on its other side.
    #[inline(always)]
    pub(super) fn find_replies(&self, attack: Move, replies: &mut Replies) {
        let layout = &self.layout;
        let frame = layout.frame;
        let mut filled = SmallVec::<[Spot; 16]>::new();
        let _ = layout.preview(attack, |spot, _| filled.push(spot));
        let mut has_wall = layout.has_cave();
        let mut cells = SmallVec::<[Vector; 16]>::new();
        for &spot in &filled {
            let (column, row) = spot.beyond(frame.origin);
            cells.push(Vector { columns: column as i16, rows: row as i16 });
            has_wall |= layout.at(spot).has_both_colours();
            if layout.at(spot).is_open() {
                layout.add_moves_filling(spot, &mut replies.direct);
            }
        }
        let needed_edges = self.edges_needed_by(attack);
        layout.add_cave_moves(&mut replies.all);
        let illegal = layout.illegal_among(&replies.all);
        for &end in layout.ends() {
            let tip = Tip::new(end, frame);
            let distance = cells.iter().fold(i16::MAX, |least, cell| least.min(cell.to(tip.cell).steps()));
            if (1..=1 + i16::from(has_wall)).contains(&distance) {
                layout.add_moves_filling(end.spot(), &mut replies.all);
            }
            if needed_edges >> end.heading() as u8 & 1 == 1 && tip.is_at_edge(frame) {
                replies.direct.insert(end.spot(), layout.at(end.spot()).shapes());
            }
        }
        for &(spot, shapes) in replies.direct.cells() {
            replies.all.insert(spot, shapes);
        }
        replies.all.retain(|spot| if self.has_room_at(spot) { !illegal.shapes_at(spot) } else { 0 });
    }

    /// The sides on which growth of the box can spoil an attack: a bit for each direction.
    #[inline(always)]
    fn edges_needed_by(&self, attack: Move) -> u8 {
        let frame = self.layout.frame;
        if frame.extent() + 1 >= SIZE_LIMIT {
            return 0b1111;
        }
        let grown = frame.holding(attack.spot().beyond(frame.origin));
        let mut edges = 0;
        if self.rules.is_eight_by_eight() {
            edges = u8::from(grown.width > frame.width) * 0b1010 + u8::from(grown.height > frame.height) * 0b0101;
        }
        if self.rules.has_lines() && grown.extent() >= LINE_LENGTH {
            let mut after = self.layout.clone();
            if after.lay(attack).is_ok_and(|completed| completed.loops == 0) {
                let line = after.tracks().iter().find(|&&track| grown.is_spanned_by(track));
                // Where the attack itself moves the edge, another tile in that margin changes nothing.
                let is_moved =
                    |end: &End| frame.is_outside(attack.spot()) && end.spot() == attack.spot().step(end.heading());
                for end in line.into_iter().flatten().filter(|end| !is_moved(end)) {
                    edges |= 1 << end.heading() as u8;
                }
            }
        }
        edges
    }
}
