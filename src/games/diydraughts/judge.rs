//! Captures, the choice among hundreds of placements, and the hand evaluation, for the search.
//!
//! A turn is searched whole. Its tile and its piece are judged apart, and only the likely pairs are tried first.

use super::exposure::{Map, PAIRS, by_pair};
use super::layout::{NO_TILE, Spot};
use super::{Move, Position, network};
use crate::game::Side;
use crate::grid::bits;
use crate::nnue::{Design, Inputs};
use crate::search::{Candidate, Candidates, Judge, Stage, Tuning};

/// What the state of a line is worth to a piece of the side to move, and to one of the other side.
const MOVER_SAFETY: [i16; PAIRS] = by_pair([0, 5, -10, -16, -24, -60, -150, -5]);
const WAITER_SAFETY: [i16; PAIRS] = by_pair([0, 5, -10, -16, -24, -200, -250, -5]);
/// How it ranks a placement.
const PLACEMENT_PRIOR: [i16; PAIRS] = by_pair([0, 900, -250, -400, -500, -3000, -3500, 700]);

/// The traits of moves: places first, then kinds.
const STEP_PLACES: usize = 1024;
const PIECE_KINDS: usize = 256;

impl Judge for Position {
    const TUNING: Tuning = Tuning {
        rfp_margin: 110,
        futility_margin: 110,
        lmp_base: 10,
        lmp_scale: 12,
        null_move: true,
        expected_moves: 28,
        ..Tuning::STANDARD
    };
    const NETWORK: Option<&'static Design> = Some(&network::DESIGN);

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        let map = Map::new(self);
        self.holdings(self.side) - self.holdings(!self.side) + self.exposure_worth(&map, 0, &MOVER_SAFETY)
            - self.exposure_worth(&map, 1, &WAITER_SAFETY)
    }

    /// By spots, since the numbers of tiles depend on the order in which they were laid.
    #[inline(always)]
    fn move_code(&self, mv: Move) -> u32 {
        let from = self.layout.spot_or_none(mv.from).0.wrapping_mul(mv.path.0 as u16);
        let to = self.layout.spot_or_none(mv.to).0 + u16::from(mv.to == NO_TILE);
        u32::from(mv.tile.0 ^ from) << 16 | u32::from(to)
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.can_jump()
    }

    #[inline(always)]
    fn candidates(&self, stage: Stage, candidates: &mut Candidates<Move>) {
        let capture = |mv: Move| {
            let jumps = mv.path.directions().count() as i32;
            Candidate::forcing(mv, 8000 + 1500 * jumps, [place(mv.tile), 0])
        };
        if stage != Stage::Rest {
            candidates.push_generated(
                #[inline(always)]
                |moves| _ = self.push_captures(moves),
                capture,
            );
        }
        if matches!(stage, Stage::Promising | Stage::Rest) {
            self.add_quiet_moves(stage, candidates);
        }
    }

    #[inline(always)]
    fn after_pass(&self) -> Option<Self> {
        self.is_first_phase().then(|| {
            let mut passed = *self;
            passed.side = !self.side;
            passed
        })
    }

    #[inline(always)]
    fn fill_inputs(&self, inputs: &mut Inputs) {
        self.write_inputs(inputs);
    }
}

#[inline(always)]
fn place(spot: Spot) -> usize {
    spot.y() % 16 * 16 + spot.x() % 16
}

/// One way to place a piece.
#[derive(Clone, Copy)]
struct Placement {
    tile: usize,
    prior: i32,
    kind: usize,
}

impl Placement {
    #[inline(always)]
    fn new(map: &Map, spot: Spot, tile: usize) -> Self {
        let [straight, diagonal] = map.exposure(spot, 0);
        let prior = i32::from(PLACEMENT_PRIOR[straight]) + i32::from(PLACEMENT_PRIOR[diagonal]);
        Self { tile, prior, kind: PIECE_KINDS + straight * PAIRS + diagonal }
    }
}

impl Position {
    /// Pieces count, and those that the final count would include count more as it nears.
    #[inline(always)]
    fn holdings(&self, side: Side) -> i32 {
        let (hand, pieces) = (self.hand(side), self.pieces_of(side));
        let shut_in = (pieces & !self.open_tiles(side)).count_ones() as i32;
        let nearness =
            if hand.tiles > 0 { (200 - 30 * i32::from(hand.tiles)).max(40) } else { 250 + 2 * i32::from(self.steps) };
        350 * (pieces.count_ones() as i32 + i32::from(hand.pieces)) - nearness * shut_in
    }

    #[inline(always)]
    fn add_quiet_moves(&self, stage: Stage, candidates: &mut Candidates<Move>) {
        let (layout, hand) = (&self.layout, self.hand(self.side));
        if hand.tiles == 0 && hand.pieces == 0 {
            if stage == Stage::Promising {
                let traits = |mv: Move| {
                    [STEP_PLACES + usize::from(mv.from % 40) * 64 + usize::from(mv.to), 1 + usize::from(mv.to)]
                };
                self.for_quiet_moves(|mv| candidates.push(Candidate::quiet(mv, 0, traits(mv))));
            }
            return;
        }
        let map = Map::new(self);
        let mut old_tiles = [Placement { tile: 0, prior: 0, kind: 0 }; super::MOST_TILES as usize];
        let old_tiles = &mut old_tiles[..self.placements().count_ones() as usize];
        for (placement, tile) in old_tiles.iter_mut().zip(bits(self.placements())) {
            *placement = Placement::new(&map, layout.spot(tile), tile);
            if stage == Stage::Promising {
                let traits = [256 + place(layout.spot(tile)), placement.kind];
                candidates.push(Candidate::quiet(Move::placing(Spot::NONE, tile), placement.prior, traits));
            }
        }
        // With a tile laid elsewhere, only the best of the old tiles is tried early.
        if let Some(best) = (0..old_tiles.len()).max_by_key(|&index| old_tiles[index].prior) {
            old_tiles.swap(0, best);
        }
        let (early, late) = old_tiles.split_at(old_tiles.len().min(1));

        let dangers = self.openings(!self.side);
        self.for_quiet_spots(
            #[inline(always)]
            |spot| {
                let ([own, enemy], saves_piece) =
                    (self.pieces_near(spot), usize::from(dangers.spots().contains(&spot)));
                let prior = (5000 * saves_piece + 500 * own.min(3) + 300 * enemy.min(2)) as i32;
                for old in if stage == Stage::Promising { early } else { late } {
                    candidates.push(Candidate::quiet(
                        Move::placing(spot, old.tile),
                        prior + old.prior - 200,
                        [place(spot), old.kind],
                    ));
                }
                if stage == Stage::Promising {
                    let kind = 128 + saves_piece * 16 + own.min(3) * 4 + enemy.min(3);
                    candidates.push(Candidate::quiet(
                        Move::placing(spot, NO_TILE.into()),
                        prior - 700,
                        [place(spot), kind],
                    ));
                    if hand.pieces > 0 {
                        let new = Placement::new(&map, spot, layout.count());
                        let traits = [512 + place(spot), PAIRS * PAIRS + new.kind];
                        candidates.push(Candidate::quiet(Move::placing(spot, new.tile), prior + new.prior, traits));
                    }
                }
            },
        );
    }

    /// How many pieces of the side to move, and how many of its opponent, stand round a free cell.
    #[inline(always)]
    fn pieces_near(&self, spot: Spot) -> [usize; 2] {
        let near = self.layout.near(spot);
        [
            (near & self.pieces_of(self.side)).count_ones() as usize,
            (near & self.pieces_of(!self.side)).count_ones() as usize,
        ]
    }
}
