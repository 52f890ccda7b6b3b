//! Dances are compulsory, so they are played out before a position is judged.

use super::place::Place;
use super::rules::{Exxit, Position};
use crate::games::kit::{Description, Mind, Move, Sheet, Sight};
use crate::rules::Side;
use crate::rules::layout::{Hexagons, Tiling};
use crate::think::nnue::{Shipped, Tables, tables};
use crate::think::search::{Chances, Tuning};

/// Leads of this many points or more look alike.
const GREAT_LEAD: usize = 14;
/// With more dances to choose from, following them all to their ends can take millions of nodes.
const MOST_FORCED: usize = 2;

static NETWORK: Shipped = Shipped::new(include_bytes!("network.nnue"));

tables!(INPUTS {
    /// The lead in points, by how many tiles are left.
    LEAD = [2 * GREAT_LEAD + 1, 10];
    PASSED = [2];
    /// A stack on a tile: its seat, its height, and in how many directions the edge lies next to it.
    STACK = [2, 5, 5];
    /// A prisoner: how many tiles it touches, and each seat's stones in it.
    PRISONER = [3, 4, 4];
});

tables!(FEATURES {
    /// The kind of move, and how many lone enemy stones and how many taller enemy stacks stand beside its cell.
    NEIGHBOURS = [4, 3, 3];
});

impl Position {
    #[inline(always)]
    fn lead(&self) -> i32 {
        self.score(self.side) as i32 - self.score(!self.side) as i32
    }
}

impl Mind for Exxit {
    const DESIGN: &str = "exxit-1";
    const SHIPPED: Option<&'static Shipped> = Some(&NETWORK);
    const TUNING: Tuning = Tuning { few_replies: 1, expected_moves: 40, ..Tuning::STANDARD };
    const LONG_GAME: usize = 400;
    const CHANCES: Chances = Chances {
        wins: [0, 0, 4, 21, 26, 32, 42, 37, 47, 4, 42, 42, 47, 52, 60, 65, 87, 92, 99],
        losses: [100, 92, 88, 67, 61, 56, 47, 47, 40, 4, 46, 42, 40, 35, 27, 23, 5, 1, 0],
    };
    const SIGHT: Sight = Sight { cuts: false, groups: false, rings: true };
    const PIECE_KINDS: usize = 12;
    const MOVE_KINDS: usize = 4;
    const INPUTS: Tables = INPUTS;
    const FEATURES: Tables = FEATURES;

    /// Whose the tile is and whose the stack, each of which may be no one's; and whether the stack is tall.
    #[inline(always)]
    fn kind(place: Place, mover: Side) -> usize {
        let seat = |owner: Option<Side>| owner.map_or(2, |owner| usize::from(owner != mover));
        let stack = if place.stack.height() > 1 { 3 } else { seat(place.stack.top()) };
        4 * seat(place.tile) + stack
    }

    #[inline(always)]
    fn add_inputs(position: &Position, sheet: &mut Sheet) {
        let (layout, stock) = (&position.layout, usize::from(position.state.stock));
        let lead = (position.lead() + GREAT_LEAD as i32).max(0) as usize;
        sheet.add(LEAD.at([lead, if stock < 5 { stock - 1 } else { 3 + stock / 5 }]));
        sheet.add(PASSED.at([position.state.passes.into()]));
        for piece in position.occupied() {
            let Place { tile, stack } = layout.content(piece);
            let tiles = (layout.links(piece) & position.tiles()).size();
            sheet.add(match tile {
                Some(_) => STACK.at([usize::from(stack.top() != Some(position.side)), stack.height() - 1, 6 - tiles]),
                None => PRISONER.at([tiles.max(1) - 1, stack.count(position.side), stack.count(!position.side)]),
            });
        }
    }

    #[inline(always)]
    fn describer(position: &Position) -> impl FnMut(Move) -> Description {
        let (layout, mut standard) = (&position.layout, position.standard_describer());
        let enemies = position.stacks(!position.side);
        let lone = enemies.keep(|tile| layout.content(tile).stack.height() == 1);
        #[inline(always)]
        move |mv| {
            let (mut description, beside) = (standard(mv), layout.around(mv.to, Hexagons::SIDES));
            description.features[0] =
                NEIGHBOURS.at([mv.kind.into(), (beside & lone).size(), (beside & (enemies - lone)).size()]);
            Description { prior: 1000 * mv.detail.count_ones() as i32, ..description }
        }
    }

    /// The score, and half a point for each stone in hand.
    #[inline(always)]
    fn evaluate(position: &Position) -> i32 {
        80 * position.lead() + 40 * (i32::from(position.hand(position.side)) - i32::from(position.hand(!position.side)))
    }

    #[inline(always)]
    fn is_forced(position: &Position) -> bool {
        (1..=MOST_FORCED).contains(&position.dances().len())
    }
}
