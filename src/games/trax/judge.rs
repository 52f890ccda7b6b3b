//! What the search is told: threats, the moves that attack, and how good each move looks.

use super::evaluation::{for_prospects, prospects, value};
use super::placement::Placement;
use super::reach::MoveSet;
use super::spot::{End, LANES};
use super::threats::{Replies, Threat, ThreatCache};
use super::{Direction, Move, Position};
use crate::game::Side;
use crate::grid::bits;
use crate::search::{Candidate, Candidates, Judge, Stage, Tuning};

const ATTACK_PRIOR: i32 = 2000;
/// For a reply that fills a cell of the winning move.
const PARRY_PRIOR: i32 = 8000;

impl Judge for Position {
    const TUNING: Tuning = Tuning { quiescence_depth: 1, ..Tuning::STANDARD };

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        value(prospects(&self.layout, self.rules, self.side))
    }

    #[inline(always)]
    fn move_code(&self, mv: Move) -> u32 {
        mv.number() as u32
    }

    #[inline(always)]
    fn wins_at_once(&self) -> bool {
        self.threat() == Threat::Win
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        matches!(self.threat(), Threat::Attack(_))
    }

    #[inline(always)]
    fn candidates(&self, stage: Stage, candidates: &mut Candidates<Move>) {
        match (stage, self.threat()) {
            (Stage::Replies, Threat::Attack(attack)) => self.offer_replies(attack, candidates),
            (Stage::Replies | Stage::Promising, _) => self.offer_all(candidates),
            (Stage::Forcing, _) => drop(self.offer_attacks(candidates)),
            (Stage::Rest, _) => {}
        }
    }

    #[inline(always)]
    fn after_pass(&self) -> Option<Self> {
        Some(Self { side: !self.side, threat_cache: ThreatCache::default(), ..self.clone() })
    }
}

impl Position {
    #[inline(always)]
    fn offer_replies(&self, attack: Move, candidates: &mut Candidates<Move>) {
        let mut replies = Replies::default();
        self.find_replies(attack, &mut replies);
        for &(spot, shapes) in replies.all.cells() {
            let direct = replies.direct.shapes_at(spot);
            for shape in bits(shapes) {
                let mv = Move::new(spot, shape);
                let prior =
                    PARRY_PRIOR * i32::from(direct >> shape & 1) - 500 * (self.forced_neighbours(mv) / 4) as i32;
                candidates.push(Candidate::quiet(mv, prior, [mv.number(), 2048 + self.kind(mv)]));
            }
        }
    }

    #[inline(always)]
    fn offer_all(&self, candidates: &mut Candidates<Move>) {
        let attacks = self.offer_attacks(candidates);
        // What the tracks at each end are worth to their owners, by the end's lane.
        let mut stakes = [0_i16; LANES];
        for_prospects(
            &self.layout,
            self.rules,
            #[inline(always)]
            |ends, prospect| {
                let stake = prospect.worth[0] * if ends[0].colour() == self.side { 2 } else { 4 };
                ends.into_iter().for_each(|end| stakes[end.lane()] = stake);
            },
        );
        self.for_open_cells(
            #[inline(always)]
            |spot, shapes| {
                let mut prior = 0;
                for edge in bits(self.layout.at(spot).index() as u8) {
                    prior +=
                        i32::from(stakes[End::new(spot, Direction::from_index(edge), Side::BOTH[edge / 4]).lane()]);
                }
                for shape in bits(shapes & !attacks.shapes_at(spot)) {
                    let mv = Move::new(spot, shape);
                    candidates.push(Candidate::quiet(mv, prior, [mv.number(), self.kind(mv)]));
                }
            },
        );
    }

    /// Offers the moves that leave an own track one move short of a loop or a line, and returns them.
    #[inline(always)]
    fn offer_attacks(&self, candidates: &mut Candidates<Move>) -> MoveSet {
        let layout = &self.layout;
        let mut tries = MoveSet::default();
        let mut ends = smallvec::SmallVec::<[_; 8]>::new();
        for_prospects(
            layout,
            self.rules,
            #[inline(always)]
            |track, prospect| {
                if (track[0].colour() == self.side) & (prospect.openings + prospect.attacks > 0) {
                    ends.push(track);
                }
            },
        );
        let mut attacks = MoveSet::default();
        for end in ends.iter().flatten() {
            layout.add_moves_filling(end.spot(), &mut tries);
        }
        for mv in tries.iter().filter(|mv| self.has_room_at(mv.spot())) {
            let mut after = layout.clone();
            if after.lay(mv).is_err() {
                continue;
            }
            let [other, own] = prospects(&after, self.rules, !self.side);
            if own.attacks > 0 && other.attacks == 0 {
                let prior = ATTACK_PRIOR * i32::from(own.attacks.min(2)) + 4000 * i32::from(own.attacks > 1)
                    - 4 * value([other, own]).clamp(-1000, 1000);
                attacks.insert(mv.spot(), 1 << mv.shape_index());
                candidates.push(Candidate::forcing(mv, prior, [mv.number(), 1024 + self.kind(mv)]));
            }
        }
        attacks
    }

    /// What a move has in common with others: whose tracks it extends and how, and whose it forces.
    #[inline(always)]
    fn kind(&self, mv: Move) -> usize {
        let edges = self.layout.at(mv.spot());
        let colours = usize::from(edges.sides(self.side) != 0) + 2 * usize::from(edges.sides(!self.side) != 0);
        (self.forced_neighbours(mv) * 4 + colours) * 2 + usize::from(mv.shape_index() == 0)
    }

    /// How many cells beside a move it forces with an own track, and four times those with one of the opponent's.
    #[inline(always)]
    fn forced_neighbours(&self, mv: Move) -> usize {
        let grid = self.layout.grid();
        let mut count = 0;
        for end in &Placement::chosen(grid.at(mv.spot()), mv.shape_index()).made[..3] {
            let end = end.moved_to(mv.spot());
            count += usize::from(grid.at(end.spot()).is_forced_by(end.edge()))
                << (2 * usize::from(end.colour() != self.side));
        }
        count
    }
}
