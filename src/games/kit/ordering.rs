//! What is known of a move before it is searched, from the cells that it touches.

use super::inputs::if_used;
use super::{Mind, Move, Position};
use crate::rules::layout::{Chart, Prospect, Prospects, Site, Tiling, Window};
use crate::think::nnue::{MoveFeatures, Table, Tables};
use crate::think::search::{Candidate, Stage, Weighing};

pub struct Description {
    /// How good the move looks, until a network has learnt what its features are worth. 1,000 is a clear preference.
    pub prior: i32,
    pub features: MoveFeatures,
}

impl<G: Mind> Position<G> {
    /// By the kind of move with whether the cell is its `from`: the ring round a cell, and both sides' prospects there.
    const AROUND: Table<2> = G::FEATURES.next([if_used(G::SIGHT.rings, 2 * G::MOVE_KINDS), G::Tiling::RING_CLASSES]);
    const WITH_AROUND: Tables = G::FEATURES.with(Self::AROUND);
    const PROSPECTS: Table<3> =
        Self::WITH_AROUND.next([if_used(G::SHAPES.is_some(), 2 * G::MOVE_KINDS), Prospect::LEVELS, Prospect::LEVELS]);
    pub(super) const FEATURES: Tables = Self::WITH_AROUND.with(Self::PROSPECTS);

    #[inline(always)]
    pub fn standard_describer(&self) -> impl FnMut(Move) -> Description {
        let mut prospects = Prospects::default();
        prospects.count(&self.windows, self.side, Window::sites);
        // One more than the class of each ring that was looked at, since many moves share a cell.
        let mut classes = Chart::<u16, 32>::default();
        // The moves from one cell come together.
        let mut last = (Move::PASS, [0; 2]);
        #[inline(always)]
        move |mv| {
            let end = 2 * usize::from(mv.kind);
            if (mv.kind, mv.from) != (last.0.kind, last.0.from) {
                last = (mv, self.features_at(mv.from, end + 1, &prospects, &mut classes));
            }
            let [around, ahead] = self.features_at(mv.to, end, &prospects, &mut classes);
            let [own, enemy] = prospects.at(mv.to);
            let prior = (300 * own.level() + 200 * enemy.level()) as i32;
            Description { prior, features: [0, around, ahead, last.1[0], last.1[1]] }
        }
    }

    #[inline(always)]
    fn features_at(&self, site: Site, end: usize, prospects: &Prospects, classes: &mut Chart<u16, 32>) -> [u16; 2] {
        let mut features = [0; 2];
        if G::SIGHT.rings {
            if classes[site] == 0 {
                classes[site] = 1 + self.layout.ring_at(site).class::<G::Tiling>(self.side) as u16;
            }
            features[0] = Self::AROUND.at([end, usize::from(classes[site]) - 1]);
        }
        if G::SHAPES.is_some() {
            let [own, enemy] = prospects.at(site);
            features[1] = Self::PROSPECTS.at([end, own.level(), enemy.level()]);
        }
        features
    }

    /// Moves `moves` into the search's candidates.
    #[inline(always)]
    pub(super) fn offer(&self, moves: &mut Vec<Move>, stage: Stage, weighing: &mut Weighing<Move>) {
        let is_forcing = matches!(stage, Stage::Forcing | Stage::Replies);
        let candidate = |mv: Move, prior| {
            let place = |site| self.layout.place_on_table(site);
            let kind = 256 * usize::from(mv.kind);
            Candidate {
                is_forcing,
                ..Candidate::quiet(
                    mv,
                    prior,
                    [kind + place(mv.to), kind + place(mv.from) + 1021 * usize::from(mv.detail)],
                )
            }
        };
        match moves[..] {
            [] => {}
            [only] => weighing.push((candidate(only, 0), MoveFeatures::default())),
            _ => {
                let mut describe = G::describer(self);
                for &mv in &*moves {
                    let Description { prior, features } = describe(mv);
                    weighing.push((candidate(mv, prior), features));
                }
            }
        }
        moves.clear();
    }
}
