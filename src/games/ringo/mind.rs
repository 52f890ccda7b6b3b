//! Wins in one with a disc or a ring, and how near the rings are to a row.

use super::rules::{Filling, Pieces, Position, Ringo};
use crate::games::kit::{Description, Mind, Move, Rules, Sheet, Sight};
use crate::rules::Side;
use crate::rules::layout::{Area, Site, SquaresWithCorners, Tiling};
use crate::think::nnue::{Shipped, Tables, tables};
use crate::think::search::{Chances, Stage, Tuning};

/// How many of the discs on the table are tried first.
const IDLE_DISCS: usize = 2;

static NETWORK: Shipped = Shipped::new(include_bytes!("network.nnue"));

tables!(INPUTS {
    /// Two rings of one seat, by their greater and their lesser distance in files and ranks.
    PAIR = [2, 5, 5];
    /// The cell that three rings of one seat lack: filled, out of reach, or open to the fourth.
    RING_GAP = [2, 3];
    SPARE_DISCS = [2, 4];
});

tables!(FEATURES {
    /// The seat of the ring that moves, and with how many of its fellows it is in line before and after.
    LINING = [2, 4, 4];
});

/// The axis on which two sites could share a row of four, as one of four bits; 0 if there is none.
#[inline(always)]
fn axis(one: Site, other: Site) -> u8 {
    /// By the step between them, from -3 each way. Longer steps share the last row and column.
    const AXES: [[u8; 8]; 8] = {
        let (mut axes, mut index) = ([[0; 8]; 8], 0);
        while index < 49 {
            let (x, y) = (index % 7, index / 7);
            axes[y][x] = (x == 3) as u8 | ((y == 3) as u8) << 1 | ((x == y) as u8) << 2 | ((x + y == 6) as u8) << 3;
            index += 1;
        }
        axes[3][3] = 0;
        axes
    };
    let step = one - other + Site::new(3, 3);
    AXES[usize::from((step.y as u8).min(7))][usize::from((step.x as u8).min(7))]
}

/// With how many of three rings a site lies on one axis.
#[inline(always)]
fn lined_up(rings: [Site; 3], site: Site) -> usize {
    let (first, second, third) = (axis(rings[0], site), axis(rings[1], site), axis(rings[2], site));
    let twice = (first & second) | (third & (first | second));
    usize::from(first | second | third != 0) + usize::from(twice != 0) + usize::from(first & second & third != 0)
}

/// The three other rings, in their order.
#[inline(always)]
fn fellows(rings: [Site; 4], ring: usize) -> [Site; 3] {
    [rings[usize::from(ring < 1)], rings[1 + usize::from(ring < 2)], rings[2 + usize::from(ring < 3)]]
}

/// Calls `visit` with each of some sorted rings, and each cell on which it would complete their row.
#[inline(always)]
fn for_ring_gaps(rings: [Site; 4], mut visit: impl FnMut(Site, Site)) {
    for mover in 0..4 {
        let [first, second, last] = fellows(rings, mover);
        if axis(first, second) & axis(first, last) != 0 {
            let step = Site::new((last.x - first.x).signum(), (last.y - first.y).signum());
            if first + step * 2 == last {
                visit(rings[mover], first - step);
                visit(rings[mover], last + step);
            } else {
                visit(rings[mover], first + step * if second == first + step { 2 } else { 1 });
            }
        }
    }
}

impl Position {
    /// Whether a cell shares a side with a ring other than the one that moves.
    #[inline(always)]
    fn is_in_reach(&self, mover: Site, site: Site) -> bool {
        self.layout.around(site, SquaresWithCorners::SIDES).meets(self.layout.neutral() - self.layout.on(mover))
    }
}

impl Mind for Ringo {
    const DESIGN: &str = "ringo-1";
    const SHIPPED: Option<&'static Shipped> = Some(&NETWORK);
    const TUNING: Tuning = Tuning::FOR_SHAPES;
    const LONG_GAME: usize = 70;
    const CHANCES: Chances = Chances {
        wins: [0, 1, 5, 12, 18, 19, 19, 19, 19, 21, 21, 21, 21, 23, 25, 38, 80, 96, 100],
        losses: [100, 97, 90, 51, 31, 29, 26, 25, 24, 26, 25, 22, 22, 20, 19, 13, 7, 4, 0],
    };
    const SIGHT: Sight = Sight { rings: true, ..Sight::NONE };
    const PIECE_KINDS: usize = 3;
    const INPUTS: Tables = INPUTS;
    const FEATURES: Tables = FEATURES;

    #[inline(always)]
    fn kind(filling: Filling, mover: Side) -> usize {
        filling.disc.map_or(2, |owner| usize::from(owner != mover))
    }

    #[inline(always)]
    fn open_cells(position: &Position) -> Area<SquaresWithCorners, u32> {
        position.destinations(Pieces::NONE, Pieces::NONE)
    }

    #[inline(always)]
    fn add_inputs(position: &Position, sheet: &mut Sheet) {
        for (side, rings) in Side::BOTH.into_iter().zip(position.state.rings.0) {
            let seat = position.seat(side);
            for [one, other] in [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]] {
                let Site { x, y } = rings[one] - rings[other];
                let (files, ranks) = (usize::from(x.unsigned_abs()), usize::from(y.unsigned_abs()));
                sheet.add(PAIR.at([seat, files.max(ranks), files.min(ranks)]));
            }
            for_ring_gaps(rings, |mover, gap| {
                let is_empty = position.layout.on(gap).is_empty();
                sheet.add(
                    RING_GAP.at([seat, usize::from(is_empty) * (1 + usize::from(position.is_in_reach(mover, gap)))]),
                );
            });
        }
        if position.hands == [0; 2] {
            let cuts = position.layout.cut_pieces();
            for side in Side::BOTH {
                sheet.add(SPARE_DISCS.at([position.seat(side), (position.layout.of(side) - cuts).size()]));
            }
        }
    }

    #[inline(always)]
    fn describer(position: &Position) -> impl FnMut(Move) -> Description {
        let (mut standard, rings) = (position.standard_describer(), position.state.rings.0);
        // The moves of one ring come together: its site, its fellows, and its feature if it ends in line with none.
        let mut last = (None, [Site::ZERO; 3], 0);
        #[inline(always)]
        move |mv| {
            if last.0 != Some(mv.from) {
                let index = rings.as_flattened().iter().position(|&ring| ring == mv.from).unwrap_or(0);
                let others = fellows(rings[index / 4], index % 4);
                let seat = position.seat(Side::BOTH[index / 4]);
                last = (Some(mv.from), others, LINING.at([seat, lined_up(others, mv.from), 0]));
            }
            let mut description = standard(mv);
            description.features[0] = last.2 + lined_up(last.1, mv.to) as u16;
            description
        }
    }

    #[inline(always)]
    fn wins_at_once(position: &Position) -> bool {
        let (layout, side) = (&position.layout, position.side);
        let has_hand = position.hand(side) > 0;
        let has_disc = |besides: Pieces| has_hand || !(position.spare_discs(side) - besides).is_empty();
        let mut wins = (position.windows.threats(side))
            .any(|(row, gap)| !layout.on(gap).is_empty() && has_disc(layout.on_any(row.sites())));
        for_ring_gaps(position.state.rings[side.index()], |mover, gap| {
            wins |= layout.on(gap).is_empty() && position.is_in_reach(mover, gap) && has_disc(Pieces::NONE);
        });
        wins
    }

    /// Once discs come from the table, taking one can meet a threat too, and the search is left to find that out.
    #[inline(always)]
    fn is_forced(position: &Position) -> bool {
        position.hands.iter().all(|&hand| hand > 0) && !position.winning_rings(!position.side, Pieces::NONE).is_empty()
    }

    #[inline(always)]
    fn for_stage(position: &Position, stage: Stage, mut visit: impl FnMut(Move)) {
        let side = position.side;
        match stage {
            Stage::Forcing => {}
            Stage::Replies => position.for_turns(Pieces::NONE, position.winning_rings(!side, Pieces::NONE), visit),
            Stage::Promising if position.hand(side) > 0 => Self::for_moves(position, visit),
            Stage::Rest if position.hand(side) > 0 => {}
            Stage::Promising | Stage::Rest => {
                let spare = position.spare_discs(side);
                let idle = position.idlest(spare, IDLE_DISCS);
                for disc in if stage == Stage::Rest { spare - idle } else { idle } {
                    position.for_turns(Pieces::only(disc), position.layout.neutral(), &mut visit);
                }
            }
        }
    }
}
