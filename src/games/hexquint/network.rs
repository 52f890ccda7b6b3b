//! What the networks of HexQuint, Quint and Quad see: the counters, the threats of both sides cell by cell, the hands,
//! and how near steps are to completing a line.

use super::completion::{self, MOST_WINDOWS};
use super::threats::Threats;
use super::{Geometry, Hexagon, Move, Position, Square};
use crate::think::nnue::{Design, Earlier, Inputs, Learning, MoveFeatures, Shipped, tables};

/// Hands of 15 or more look alike, so that a network serves every number of counters.
const HAND_SIZES: usize = 16;
const SHORT_HANDS: usize = 6;
const BALANCES: usize = 9;

tables!(INPUTS {
    /// By seat, whether the drop-all rule holds, and size.
    HAND = [2, 2, HAND_SIZES];
    BOTH_HANDS = [SHORT_HANDS, SHORT_HANDS];
    BALANCE = [BALANCES];
    COMPLETION = [2, completion::PHASES, completion::PATTERNS_OF_PHASE];
});

const HAND_SLOTS: usize = 4;

static SHIPPED_HEXQUINT: Shipped = Shipped::new(include_bytes!("hexquint.nnue"));
static SHIPPED_QUINT: Shipped = Shipped::new(include_bytes!("quint.nnue"));
static SHIPPED_QUAD: Shipped = Shipped::new(include_bytes!("quad.nnue"));
static HEXQUINT_FOR_SOLVER: Shipped = Shipped::new(include_bytes!("solver/hexquint.nnue"));
static QUINT_FOR_SOLVER: Shipped = Shipped::new(include_bytes!("solver/quint.nnue"));
static QUAD_FOR_SOLVER: Shipped = Shipped::new(include_bytes!("solver/quad.nnue"));

pub const HEXQUINT: Design = Design {
    name: "hexquint-2",
    planes: 16,
    slots: HAND_SLOTS + MOST_WINDOWS + 2,
    patterns: INPUTS,
    move_features: super::ordering::FEATURES,
    hidden: 128,
    symmetries: 12,
    image: |plane, symmetry| Hexagon::BOARD.image(plane, symmetry),
    shipped: Some(&SHIPPED_HEXQUINT),
    for_solver: Some(&HEXQUINT_FOR_SOLVER),
    extends: Some(Earlier { name: "hexquint-1", patterns: COMPLETION.first }),
};

pub const QUINT: Design = Design {
    name: "quint-2",
    hidden: 64,
    symmetries: 8,
    image: |plane, symmetry| Square::<5>::BOARD.image(plane, symmetry),
    shipped: Some(&SHIPPED_QUINT),
    for_solver: Some(&QUINT_FOR_SOLVER),
    extends: Some(Earlier { name: "quint-1", patterns: COMPLETION.first }),
    ..HEXQUINT
};

pub const QUAD: Design = Design {
    name: "quad-2",
    shipped: Some(&SHIPPED_QUAD),
    for_solver: Some(&QUAD_FOR_SOLVER),
    extends: Some(Earlier { name: "quad-1", patterns: COMPLETION.first }),
    ..QUINT
};

impl<B: Geometry> Learning for Position<B> {
    const NETWORK: Option<&'static Design> = Some(match (B::BOARD.is_hex, B::LINE) {
        (true, _) => &HEXQUINT,
        (false, 5) => &QUINT,
        (false, _) => &QUAD,
    });

    #[inline(always)]
    fn fill_inputs(&self, inputs: &mut Inputs) {
        let [own, enemy] = inputs.planes.as_chunks_mut().0 else { return };
        *own = self.planes();
        *enemy = self.flipped().planes();

        let (own_hand, enemy_hand) = (usize::from(self.own_hand), usize::from(self.enemy_hand));
        let (own_total, enemy_total) =
            (own_hand + self.own.count_ones() as usize, enemy_hand + self.enemy.count_ones() as usize);
        inputs.slots[..HAND_SLOTS].copy_from_slice(&[
            HAND.at([0, self.drop_all.into(), own_hand]),
            HAND.at([1, self.drop_all.into(), enemy_hand]),
            BOTH_HANDS.at([own_hand, enemy_hand]),
            BALANCE.at([(own_total + BALANCES / 2).saturating_sub(enemy_total)]),
        ]);
        self.write_completion(COMPLETION.first, &mut inputs.slots[HAND_SLOTS..]);
    }

    fn move_features(&self, mv: Move) -> MoveFeatures {
        self.describe(mv, &self.survey()).1
    }
}

impl<B: Geometry> Position<B> {
    /// The planes of the side to move. A cell appears only in the strongest of a kind, so that few bits change.
    #[inline(always)]
    fn planes(&self) -> [u64; 8] {
        let threats = Threats::find::<B>(self.own, self.enemy);

        let decisive = threats.double_four;
        [
            self.own,
            threats.in_use,
            self.catchable(),
            decisive,
            threats.four & !decisive,
            threats.fork & !decisive,
            threats.open_three & !threats.fork,
            threats.two_threes & !threats.fork,
        ]
    }
}
