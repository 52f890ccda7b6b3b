//! What the search needs to know about Sprouts. All the strength is the solver's.

use super::solver::{self, BOUNDARY_END, FIRST_LETTER, REGION_END, Solver, TIP};
use super::{MOST_PLAYED_SPOTS, Move, Sprouts};
use crate::rules::{Game, Verdict};
use crate::think::nnue::Learning;
use crate::think::search::{Budget, OwnSolver, Proof, Tactics, hashed_tag};

impl Sprouts {
    /// The position as the solver reads it.
    pub(super) fn spelling(&self) -> Vec<u8> {
        let (mut text, mut letters, mut unused) = (Vec::new(), [None; 128], FIRST_LETTER..);
        for region in self.regions() {
            let drawn = || region.iter().filter(|first| self.lives(first.spot) < 3);
            for &first in drawn() {
                text.extend(self.boundary(first).map(|site| match self.lives(site.spot) {
                    1 => *letters[usize::from(site.spot)].get_or_insert_with(|| unused.next().unwrap_or_default()),
                    _ => TIP,
                }));
                text.push(BOUNDARY_END);
            }
            text.push(REGION_END + (region.len() - drawn().count()) as u8);
        }
        text
    }
}

impl Learning for Sprouts {}

impl Tactics for Sprouts {
    /// No useful evaluation is known. With none, the search keeps to the order that the solver gave the moves.
    fn evaluate(&self) -> i32 {
        0
    }

    fn move_tag(&self, mv: Move) -> u32 {
        hashed_tag(mv.hash() as u32)
    }
}

impl OwnSolver for Sprouts {
    const HAS_SOLVER: bool = true;
    const IMPARTIAL: bool = true;
    const LEAST_NODES: u64 = 2_000;
    const NODES_PER_WORD: u64 = 32;

    fn is_misere(&self) -> bool {
        self.is_misere
    }

    fn is_too_large_to_play(&self) -> bool {
        self.first_spots > MOST_PLAYED_SPOTS
    }

    fn order(&self, moves: &mut [Move], budget: &mut Budget) {
        let children = moves.iter().map(|&mv| self.play(mv).spelling());
        let promises = Solver::new(self.is_misere, budget).promises(children);
        let mut ranked: Vec<(f32, Move)> = promises.into_iter().zip(moves.iter().copied()).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        moves.iter_mut().zip(ranked).for_each(|(place, (_, mv))| *place = mv);
    }

    fn solve(&self, budget: &mut Budget) -> Option<Proof> {
        let spelling = self.spelling();
        let wins = Solver::new(self.is_misere, budget).wins(&spelling, 0)?;
        let winner = if wins { self.side_to_move() } else { !self.side_to_move() };
        let (most, moves_last) = (solver::most_plies(&spelling), wins != self.is_misere);
        Some(Proof { verdict: Verdict::Win(winner), within_plies: most - u32::from((most % 2 == 1) != moves_last) })
    }

    fn grundy_value(&self, budget: &mut Budget) -> Option<u32> {
        let (spelling, mut solver, mut heap) = (self.spelling(), Solver::new(false, budget), 0);
        while solver.wins(&spelling, heap)? {
            heap += 1;
        }
        Some(heap.into())
    }
}
