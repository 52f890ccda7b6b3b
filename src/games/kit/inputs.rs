//! What a network sees of any position on the kit. No input changes when the layout is turned, mirrored or shifted.

use super::{Mind, Move, Position};
use crate::base::cpu;
use crate::rules::Side;
use crate::rules::layout::{Prospect, Prospects, Tiling, Window};
use crate::think::nnue::{Design, Inputs, Learning, MoveFeatures, Table, Tables};

/// The standard inputs that a game may do without. Every network sees the hands and the open windows.
pub struct Sight {
    /// Each piece by its kind and its ring of neighbours; and the rings round the cells of a move.
    pub rings: bool,
    /// The size of each group of one side's pieces.
    pub groups: bool,
    /// Each piece that holds the layout together.
    pub cuts: bool,
}

impl Sight {
    pub const ALL: Sight = Sight { rings: true, groups: true, cuts: true };
    pub const NONE: Sight = Sight { rings: false, groups: false, cuts: false };
}

/// A position's inputs, as they are written.
pub struct Sheet<'a> {
    slots: &'a mut [u16; Design::PLAIN.slots],
    used: usize,
}

impl Sheet<'_> {
    /// Adds an entry of a table. Only freak positions have more than fit, and the rest is then not seen.
    #[inline(always)]
    pub fn add(&mut self, entry: u16) {
        if let Some(slot) = self.slots.get_mut(self.used) {
            *slot = entry;
            self.used += 1;
        }
    }
}

/// The first factor of a table that is left out unless `is_used`.
pub(super) const fn if_used(is_used: bool, values: usize) -> usize {
    if is_used { values } else { 0 }
}

impl<G: Mind> Position<G> {
    const RING: Table<2> = G::INPUTS.next([if_used(G::SIGHT.rings, G::PIECE_KINDS), G::Tiling::RING_CLASSES]);
    const WITH_RING: Tables = G::INPUTS.with(Self::RING);
    const GROUP: Table<2> = Self::WITH_RING.next([if_used(G::SIGHT.groups, 2), 16]);
    const WITH_GROUP: Tables = Self::WITH_RING.with(Self::GROUP);
    const CUT: Table<1> = Self::WITH_GROUP.next([if_used(G::SIGHT.cuts, G::PIECE_KINDS)]);
    const WITH_CUT: Tables = Self::WITH_GROUP.with(Self::CUT);
    const HANDS: Table<2> = Self::WITH_CUT.next([if_used(G::HAND.is_some(), 12), 12]);
    const WITH_HANDS: Tables = Self::WITH_CUT.with(Self::HANDS);
    /// A gap in some windows: whether it is out of reach, open or filled, and both sides' prospects there.
    const GAP: Table<3> = Self::WITH_HANDS.next([if_used(G::SHAPES.is_some(), 3), Prospect::LEVELS, Prospect::LEVELS]);

    /// The pieces come first. Their numbers seldom change, so neither do their slots, and updates stay small.
    #[inline(always)]
    fn write_inputs(&self, sheet: &mut Sheet) {
        let layout = &self.layout;
        let kind = |piece| G::kind(layout.content(piece), self.side);
        if G::HAND.is_some() {
            sheet.add(Self::HANDS.at([self.hand(self.side).into(), self.hand(!self.side).into()]));
        }
        if G::SIGHT.rings {
            for piece in layout.pieces() {
                sheet.add(Self::RING.at([kind(piece), layout.ring(piece).class::<G::Tiling>(self.side)]));
            }
        }
        G::add_inputs(self, sheet);
        if G::SIGHT.cuts {
            for piece in layout.cut_pieces() {
                sheet.add(Self::CUT.at([kind(piece)]));
            }
        }
        if G::SIGHT.groups {
            for side in Side::BOTH {
                for group in layout.groups(layout.of(side)) {
                    sheet.add(Self::GROUP.at([self.seat(side), group.size() - 1]));
                }
            }
        }
        if G::SHAPES.is_some() {
            let (open, mut prospects) = (G::open_cells(self), Prospects::default());
            prospects.count(&self.windows, self.side, Window::gaps);
            for &site in &prospects.sites {
                let [own, enemy] = prospects.at(site);
                let access = usize::from(open.has(site)) + 2 * usize::from(!layout.on(site).is_empty());
                sheet.add(Self::GAP.at([access, own.level(), enemy.level()]));
            }
        }
    }
}

impl<G: Mind> Learning for Position<G> {
    const NETWORK: Option<&'static Design> = Some(&Design {
        name: G::DESIGN,
        patterns: Self::WITH_HANDS.with(Self::GAP),
        move_features: Self::FEATURES.size(),
        shipped: G::SHIPPED,
        ..Design::PLAIN
    });
    const LONG_GAME: usize = G::LONG_GAME;

    #[inline(never)]
    fn fill_inputs(&self, inputs: &mut Inputs) {
        cpu::accelerated(
            #[inline(always)]
            || self.write_inputs(&mut Sheet { slots: &mut inputs.slots.as_chunks_mut().0[0], used: 0 }),
        );
    }

    fn move_features(&self, mv: Move) -> MoveFeatures {
        if mv == Move::PASS { MoveFeatures::default() } else { G::describer(self)(mv).features }
    }
}
