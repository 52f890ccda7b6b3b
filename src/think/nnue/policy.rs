//! The part of a network that orders moves.
//!
//! A move's features are summed into a few units with a ReLU. The position, through the hidden layer that judges it,
//! sets both the biases of those units and their weights in the move's prior. So what a kind of move is worth depends
//! on the state of the game, and each move still costs only a few vector instructions.

use super::{BLOCK, Block};
use wide::{i16x8, i32x4};

pub const MOVE_UNITS: usize = 16;
/// Every parameter's 1.0. A prior that is so much higher makes a move e times as likely to be the best.
pub const POLICY_ONE: i16 = 1024;
/// A hidden value of 1.0, as the policy takes it.
pub const CONTEXT_ONE: i32 = 256;

/// What a network sees of a move.
pub type MoveFeatures = [u16; 5];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(align(32))]
pub struct MoveUnits([i16x8; 2]);

/// What a position gives to all of its moves.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Context {
    pub biases: MoveUnits,
    weights: MoveUnits,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Policy {
    features: Vec<MoveUnits>,
    /// The context of a position that is not looked at.
    blank: [i16; 2 * MOVE_UNITS],
    /// For each number of a context, what each hidden unit adds to it. It is empty if they all add nothing.
    from_hidden: Vec<Block>,
}

impl MoveUnits {
    #[inline(always)]
    fn new(values: [i16; MOVE_UNITS]) -> Self {
        Self(bytemuck::cast(values))
    }
}

impl Context {
    #[inline(always)]
    fn new(values: [i16; 2 * MOVE_UNITS]) -> Self {
        let [biases, weights] = bytemuck::cast(values);
        Self { biases: MoveUnits::new(biases), weights: MoveUnits::new(weights) }
    }

    #[inline(always)]
    pub fn prior(&self, units: MoveUnits) -> i16 {
        let half = |index: usize| -> i32x4 { units.0[index].max(i16x8::ZERO).dot(self.weights.0[index]) };
        ((half(0) + half(1)).reduce_add() >> POLICY_ONE.ilog2()).clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }
}

impl Policy {
    pub const fn size(features: usize, hidden: usize) -> usize {
        MOVE_UNITS * (features + 2 + 2 * hidden)
    }

    /// From [`Policy::size`] numbers: the features' rows, the blank context, and a row for each number of a context.
    pub fn new(parameters: &[i16], features: usize) -> Self {
        let (features, rest) = parameters.split_at(MOVE_UNITS * features);
        let (&blank, from_hidden) = rest.split_first_chunk().expect("the caller knows the size");
        let from_hidden = if from_hidden.iter().any(|&weight| weight != 0) { from_hidden } else { &[] };
        Self {
            features: features.as_chunks().0.iter().copied().map(MoveUnits::new).collect(),
            blank,
            from_hidden: Block::all_of(from_hidden),
        }
    }

    /// The policy whose prior is the sum of one weight for each feature: one unit has that sum, and one its negative.
    pub fn of_sums(weights: &[i16]) -> Self {
        let pair =
            |value: i16| std::array::from_fn::<_, MOVE_UNITS, _>(|unit| value.wrapping_mul([1, -1, 0][unit.min(2)]));
        let rows: Vec<_> = weights.iter().chain(&[0, POLICY_ONE]).map(|&weight| pair(weight)).collect();
        Self::new(rows.as_flattened(), weights.len())
    }

    /// As [`Policy::new`] takes them, for a hidden layer of this size.
    pub fn parameters(&self, hidden: usize) -> Vec<i16> {
        let features = self.features.iter().flat_map(|row| bytemuck::cast::<_, [i16; MOVE_UNITS]>(row.0));
        let mut all: Vec<_> =
            features.chain(self.blank).chain(self.from_hidden.iter().flat_map(|block| block.0)).collect();
        all.resize(Self::size(self.features.len(), hidden), 0);
        all
    }

    #[inline(always)]
    pub fn sees_position(&self) -> bool {
        !self.from_hidden.is_empty()
    }

    #[inline(always)]
    pub fn blank_context(&self) -> Context {
        Context::new(self.blank)
    }

    /// The context of the position that gave `hidden`, in a policy that sees it.
    #[inline(always)]
    pub fn context(&self, hidden: &[Block]) -> Context {
        let mut sums = [0i32; 2 * MOVE_UNITS];
        for (index, block) in hidden.iter().enumerate() {
            let clipped = block.clipped();
            for (number, sum) in sums.iter_mut().enumerate() {
                let weights = &self.from_hidden[number * hidden.len() + index].0;
                for unit in 0..BLOCK {
                    *sum = sum.wrapping_add(i32::from(clipped[unit]) * i32::from(weights[unit]));
                }
            }
        }
        let mut values = self.blank;
        for (value, sum) in values.iter_mut().zip(sums) {
            *value = value.wrapping_add((sum >> CONTEXT_ONE.ilog2()) as i16);
        }
        Context::new(values)
    }

    #[inline(always)]
    pub fn add(&self, mut units: MoveUnits, features: &[u16]) -> MoveUnits {
        for &feature in features {
            let row = &self.features[usize::from(feature)].0;
            units.0 = [units.0[0] + row[0], units.0[1] + row[1]];
        }
        units
    }
}
