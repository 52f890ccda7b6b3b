//! What a game on the kit may tell the engine beyond its rules.

use super::{Description, Move, Position, Rules, Sheet, Sight};
use crate::base::cpu;
use crate::rules::layout::{Area, Content, Pieces, Tiling, Window};
use crate::rules::{Game, Side};
use crate::think::nnue::{Shipped, Tables};
use crate::think::search::{Candidates, Chances, OwnSolver, Stage, Tactics, Tuning, hashed_tag};

/// A game needs only the name of its design. The rest makes it stronger. All methods see unfinished positions.
pub trait Mind: Rules {
    /// The name under which its networks are stored, such as `six-1`. A change to what they see needs a new one.
    const DESIGN: &str;
    const SHIPPED: Option<&'static Shipped> = None;
    const TUNING: Tuning = Tuning::STANDARD;
    const CHANCES: Chances = Chances::UNFITTED;
    /// Self-play gives up a game of this many plies.
    const LONG_GAME: usize = 200;

    /// Which of the standard inputs its networks get.
    const SIGHT: Sight = Sight::ALL;
    /// How many values [`Mind::kind`] and [`Move::kind`] have.
    const PIECE_KINDS: usize = 2;
    const MOVE_KINDS: usize = 2;
    /// The game's own tables, for [`Mind::add_inputs`] and for [`Mind::describer`].
    const INPUTS: Tables = Tables::NONE;
    const FEATURES: Tables = Tables::NONE;

    /// What the standard inputs take a piece for, when `mover` is to move.
    #[inline(always)]
    fn kind(content: Self::Content, mover: Side) -> usize {
        usize::from(content.owner() != Some(mover))
    }

    /// The empty cells that the next move could fill, in a game with shapes.
    #[inline(always)]
    fn open_cells(position: &Position<Self>) -> Area<Self::Tiling, Self::Word> {
        position.layout.frontier()
    }

    fn add_inputs(_position: &Position<Self>, _sheet: &mut Sheet) {}

    /// What is known of each move before it is searched. The first feature is left for one of the game's own.
    #[inline(always)]
    fn describer(position: &Position<Self>) -> impl FnMut(Move) -> Description {
        position.standard_describer()
    }

    /// See [`Tactics::evaluate`]. It serves until there is a network. By default it counts the open windows.
    #[inline(always)]
    fn evaluate(position: &Position<Self>) -> i32 {
        position.lead_in_windows()
    }

    /// See [`Tactics::wins_at_once`]. It may miss no win in a position that [`Mind::is_forced`].
    fn wins_at_once(_position: &Position<Self>) -> bool {
        false
    }

    /// See [`Tactics::is_forced`].
    fn is_forced(_position: &Position<Self>) -> bool {
        false
    }

    /// Calls `visit` with the moves of one stage of the search.
    #[inline(always)]
    fn for_stage(position: &Position<Self>, stage: Stage, visit: impl FnMut(Move)) {
        if matches!(stage, Stage::Promising | Stage::Replies) {
            Self::for_moves(position, visit);
        }
    }
}

/// Tactics for the games in which a piece from the hand may go on any cell of the frontier, and a filled shape wins.
impl<G: Rules> Position<G> {
    #[inline(always)]
    pub fn can_place_to_win(&self, side: Side) -> bool {
        self.hand(side) > 0 && self.windows.threats(side).next().is_some()
    }

    /// For [`Mind::for_stage`]: the block of a threat, the placements that make two threats, or all moves.
    #[inline(always)]
    pub fn for_placements(&self, stage: Stage, mut visit: impl FnMut(Move)) {
        match stage {
            Stage::Replies => self
                .windows
                .threats(!self.side)
                .map(|(_, gap)| Move::place(gap))
                .min_by_key(|mv| mv.to)
                .into_iter()
                .for_each(visit),
            Stage::Forcing => self.windows.for_forks(self.side, |site| {
                if !self.layout.around(site, G::Tiling::LINKS).is_empty() {
                    visit(Move::place(site));
                }
            }),
            Stage::Promising => G::for_moves(self, visit),
            Stage::Rest => {}
        }
    }

    /// So many of some own pieces, which seem the least use: those in no open window, and with few enemies to hold off.
    #[inline(always)]
    pub fn idlest(&self, pieces: Pieces<G::Word>, count: usize) -> Pieces<G::Word> {
        let layout = &self.layout;
        let busy = layout.on_any(self.windows.open_to(self.side).flat_map(Window::sites));
        let usefulness = |&piece: &usize| {
            let ring = layout.ring(piece);
            (
                2 * ring.of(!self.side).count_ones() + ring.filled().count_ones() + 6 * u32::from(busy.has(piece)),
                layout.site(piece),
            )
        };
        let next = |idle: Pieces<G::Word>, _| {
            (pieces - idle).min_by_key(usefulness).map_or(idle, |piece| idle | Pieces::only(piece))
        };
        (0..count).fold(Pieces::NONE, next)
    }

    #[inline(always)]
    pub fn lead_in_windows(&self) -> i32 {
        const WORTH: [i32; 4] = [0, 150, 45, 12];
        let worth = |side| self.windows.open_to(side).map(|window| WORTH[window.lacks() % 4]).sum::<i32>();
        // The side to move is a tempo ahead, so its windows count for more.
        worth(self.side) * 5 / 4 - worth(!self.side)
    }
}

impl<G: Mind> OwnSolver for Position<G> {}

impl<G: Mind> Tactics for Position<G> {
    const TUNING: Tuning = G::TUNING;

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        G::evaluate(self)
    }

    fn chances(&self) -> Chances {
        G::CHANCES
    }

    #[inline(always)]
    fn move_tag(&self, mv: Move) -> u32 {
        hashed_tag((mv.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32)
    }

    #[inline(always)]
    fn wins_at_once(&self) -> bool {
        G::wins_at_once(self)
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        G::is_forced(self)
    }

    #[inline(never)]
    fn candidates(&self, stage: Stage, candidates: &mut Candidates<Move>) {
        cpu::accelerated(
            #[inline(always)]
            || {
                let (moves, mut weighing) = candidates.scratch_and_weighing();
                G::for_stage(self, stage, |mv| moves.push(mv));
                if moves.is_empty() && stage == Stage::Promising && self.legal_moves() == [Move::PASS] {
                    moves.push(Move::PASS);
                }
                self.offer(moves, stage, &mut weighing);
            },
        );
    }

    #[inline(always)]
    fn after_pass(&self) -> Option<Self> {
        let mut passed = self.clone();
        passed.side = !self.side;
        Some(passed)
    }
}
