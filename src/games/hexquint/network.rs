//! What the networks of HexQuint, Quint and Quad see: the counters, the threats of both sides cell by cell, the hands,
//! and how near steps are to completing a line.

use super::completion::{self, MOST_WINDOWS};
use super::threats::Threats;
use super::{Geometry, Hexagon, Position, Square};
use crate::think::nnue::{Design, Earlier, Inputs, Shipped};

/// Hands of this size or more look alike, so that a network serves every number of counters.
const LARGE_HAND: usize = 15;
const HAND_SIZES: usize = LARGE_HAND + 1;
const SHORT_HANDS: usize = 6;
const BALANCES: usize = 9;

const OWN_HAND: usize = 1;
const ENEMY_HAND: usize = OWN_HAND + 2 * HAND_SIZES;
const BOTH_HANDS: usize = ENEMY_HAND + 2 * HAND_SIZES;
const BALANCE: usize = BOTH_HANDS + SHORT_HANDS * SHORT_HANDS;
const COMPLETION: usize = BALANCE + BALANCES;

const HAND_SLOTS: usize = 4;
/// The hands are of four kinds: either side's, with and without the drop-all rule.
const HAND_KINSHIPS: usize = 4;

static SHIPPED_HEXQUINT: Shipped = Shipped::new(include_bytes!("hexquint.nnue"));
static SHIPPED_QUINT: Shipped = Shipped::new(include_bytes!("quint.nnue"));
static SHIPPED_QUAD: Shipped = Shipped::new(include_bytes!("quad.nnue"));

pub const HEXQUINT: Design = Design {
    name: "hexquint-2",
    planes: 16,
    slots: HAND_SLOTS + MOST_WINDOWS + 2,
    patterns: COMPLETION + completion::PATTERNS,
    move_features: super::ordering::FEATURES,
    hidden: 128,
    kinships: |pattern| match pattern {
        OWN_HAND..BOTH_HANDS => [1 + (pattern - OWN_HAND) / HAND_SIZES, 0],
        COMPLETION.. => completion::kinships(pattern - COMPLETION).map(|kin| 1 + HAND_KINSHIPS + kin),
        _ => [0, 0],
    },
    symmetries: 12,
    image: |plane, symmetry| Hexagon::BOARD.image(plane, symmetry),
    shipped: Some(&SHIPPED_HEXQUINT),
    extends: Some(Earlier { name: "hexquint-1", patterns: COMPLETION }),
};

pub const QUINT: Design = Design {
    name: "quint-2",
    hidden: 64,
    symmetries: 8,
    image: |plane, symmetry| Square::<5>::BOARD.image(plane, symmetry),
    shipped: Some(&SHIPPED_QUINT),
    extends: Some(Earlier { name: "quint-1", patterns: COMPLETION }),
    ..HEXQUINT
};

pub const QUAD: Design = Design {
    name: "quad-2",
    shipped: Some(&SHIPPED_QUAD),
    extends: Some(Earlier { name: "quad-1", patterns: COMPLETION }),
    ..QUINT
};

impl<B: Geometry> Position<B> {
    #[inline(always)]
    pub(super) fn write_inputs(&self, inputs: &mut Inputs) {
        let [own, enemy] = inputs.planes.as_chunks_mut().0 else { return };
        *own = self.planes();
        *enemy = self.flipped().planes();

        let (own_hand, enemy_hand) = (usize::from(self.own_hand), usize::from(self.enemy_hand));
        let hand = |size: usize| size.min(LARGE_HAND) + HAND_SIZES * usize::from(self.drop_all);
        let (own_total, enemy_total) =
            (own_hand + self.own.count_ones() as usize, enemy_hand + self.enemy.count_ones() as usize);
        let patterns = [
            OWN_HAND + hand(own_hand),
            ENEMY_HAND + hand(enemy_hand),
            BOTH_HANDS + own_hand.min(SHORT_HANDS - 1) * SHORT_HANDS + enemy_hand.min(SHORT_HANDS - 1),
            BALANCE + (own_total + BALANCES / 2).saturating_sub(enemy_total).min(BALANCES - 1),
        ];
        inputs.slots[..HAND_SLOTS].copy_from_slice(&patterns.map(|pattern| pattern as u16));
        self.write_completion(COMPLETION, &mut inputs.slots[HAND_SLOTS..]);
    }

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
