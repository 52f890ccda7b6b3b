//! Small quantised networks: sparse inputs, one hidden layer with a squared clipped ReLU, one output.
//!
//! A game describes a position, from the side to move, as [`Inputs`]. An [`Evaluator`] keeps the hidden layer of
//! the last position that it saw with each side to move, and updates it by the inputs that differ. Positions that
//! follow each other in a search differ little, so this is incremental for every game, with no help from its rules.

mod evaluator;
mod file;
mod kernel;
mod learning;
mod policy;
mod tables;

pub use evaluator::{Changes, Evaluator};
pub use file::{BadNetwork, LARGEST_FILE};
pub use kernel::Kernel;
pub use learning::Learning;
pub use policy::{CONTEXT_ONE, Context, MOVE_UNITS, MoveFeatures, POLICY_ONE, Policy};
pub(crate) use tables::tables;
pub use tables::{Table, Tables};

use std::sync::{Arc, OnceLock};

pub const MAX_PLANES: usize = 16;
pub const MAX_SLOTS: usize = 256;
pub const MAX_HIDDEN: usize = 256;
/// Hidden units come in blocks of this many.
pub const BLOCK: usize = 64;
/// A hidden value of 1.0, and an output weight of 1.0, as integers.
pub const HIDDEN_ONE: i16 = 255;
pub const OUTPUT_ONE: i16 = 64;
/// An output of 1.0 as a score.
pub const SCORE_SCALE: i32 = 400;

/// What a network sees of a position.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Inputs {
    /// Sets of cells. Each bit is an input.
    pub planes: [u64; MAX_PLANES],
    /// Each slot names one pattern, or none by 0. A pattern may stand in several slots.
    pub slots: [u16; MAX_SLOTS],
}

impl Inputs {
    pub const NONE: Inputs = Inputs { planes: [0; MAX_PLANES], slots: [0; MAX_SLOTS] };
}

/// The meaning of a game's inputs. Rows of weights are numbered patterns first, then 64 for each plane.
pub struct Design {
    /// Stored in each file. A change to the inputs needs a new name, and the old design must stay readable.
    pub name: &'static str,
    pub planes: usize,
    pub slots: usize,
    pub patterns: Tables,
    /// How many features of moves there are; 0 in a game that orders its moves by hand.
    pub move_features: usize,
    /// The size of the hidden layer, unless the trainer is told another.
    pub hidden: usize,
    /// How many symmetries the planes have, and a plane's image under one.
    pub symmetries: usize,
    pub image: fn(u64, usize) -> u64,
    pub shipped: Option<&'static Shipped>,
    /// A network that guesses what a proof will cost, and not who will win.
    pub for_solver: Option<&'static Shipped>,
    pub extends: Option<Earlier>,
}

/// An earlier design that had only the first patterns. Its networks are read with no weight on the others.
#[derive(Clone, Copy)]
pub struct Earlier {
    pub name: &'static str,
    pub patterns: usize,
}

impl Design {
    /// The fields of a design that has only patterns, to complete one with.
    pub const PLAIN: Design = Design {
        name: "",
        planes: 0,
        slots: MAX_SLOTS / 2,
        patterns: Tables::NONE,
        move_features: 0,
        hidden: BLOCK,
        symmetries: 1,
        image: |plane, _| plane,
        shipped: None,
        for_solver: None,
        extends: None,
    };

    pub const fn rows(&self) -> usize {
        self.patterns.size() + 64 * self.planes
    }

    /// The network that is embedded for this design, unless none has been trained yet.
    pub fn shipped(&self) -> Option<Result<Arc<Network>, BadNetwork>> {
        self.read(self.shipped?)
    }

    pub fn shipped_for_solver(&self) -> Option<Arc<Network>> {
        self.read(self.for_solver?)?.ok()
    }

    fn read(&self, shipped: &Shipped) -> Option<Result<Arc<Network>, BadNetwork>> {
        let Some(bytes) = shipped.bytes else { return shipped.parsed.get().cloned() };
        Some(shipped.parsed.get_or_init(|| Network::from_bytes(bytes, self).map(Arc::new)).clone())
    }

    /// Gives the design its shipped network, in a build that embeds none.
    pub fn supply(&self, bytes: &[u8]) -> Result<(), BadNetwork> {
        if let Some(shipped) = self.shipped.filter(|shipped| shipped.parsed.get().is_none()) {
            _ = shipped.parsed.set(Ok(Arc::new(Network::from_bytes(bytes, self)?)));
        }
        Ok(())
    }
}

/// An embedded network file, read at its first use so that start-up stays instant.
pub struct Shipped {
    /// WebAssembly is downloaded, so it leaves them out, and is [supplied](Design::supply) with those that it needs.
    bytes: Option<&'static [u8]>,
    /// The last bytes of the file, which tell it from any other.
    pub checksum: [u8; 4],
    parsed: OnceLock<Result<Arc<Network>, BadNetwork>>,
}

impl Shipped {
    pub const fn new(bytes: &'static [u8]) -> Self {
        Self {
            bytes: if cfg!(target_family = "wasm") { None } else { Some(bytes) },
            checksum: if let Some(last) = bytes.last_chunk() { *last } else { [0; 4] },
            parsed: OnceLock::new(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(C, align(64))]
pub struct Block([i16; BLOCK]);

impl Block {
    fn all_of(values: &[i16]) -> Vec<Block> {
        values.as_chunks().0.iter().copied().map(Block).collect()
    }

    #[inline(always)]
    pub fn clipped(&self) -> [i16; BLOCK] {
        let mut values = self.0;
        for value in &mut values {
            *value = (*value).clamp(0, HIDDEN_ONE);
        }
        values
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Network {
    design: &'static str,
    /// A row for each input, each as long as `biases`. Row 0, for no pattern, is zero.
    weights: Vec<Block>,
    biases: Vec<Block>,
    output_weights: Vec<Block>,
    /// In units of `1 / (HIDDEN_ONE * OUTPUT_ONE)`.
    output_bias: i32,
    policy: Option<Policy>,
}

impl Network {
    /// `biases` and `output_weights` are equally long, in whole blocks, and `weights` holds such a row for each input.
    pub fn new(design: &Design, weights: &[i16], biases: &[i16], output_weights: &[i16], output_bias: i32) -> Self {
        let (mut weights, biases) = (Block::all_of(weights), Block::all_of(biases));
        weights[..biases.len()].fill(Block([0; BLOCK]));
        Self {
            design: design.name,
            weights,
            biases,
            output_weights: Block::all_of(output_weights),
            output_bias,
            policy: None,
        }
    }

    /// The arguments of [`Network::new`]: the weights, the biases, the output weights and the output bias.
    pub fn parameters(&self) -> ([Vec<i16>; 3], i32) {
        let values = |blocks: &Vec<Block>| blocks.iter().flat_map(|block| block.0).collect();
        ([&self.weights, &self.biases, &self.output_weights].map(values), self.output_bias)
    }

    pub fn with_policy(self, policy: Option<Policy>) -> Self {
        Self { policy, ..self }
    }

    #[inline(always)]
    pub fn policy(&self) -> Option<&Policy> {
        self.policy.as_ref()
    }

    pub fn hidden_units(&self) -> usize {
        self.biases.len() * BLOCK
    }

    /// The hidden layer for no input at all.
    pub fn blank_hidden(&self) -> Vec<Block> {
        self.biases.clone()
    }

    /// Updates a hidden layer by some rows of weights, and returns the score that it then gives.
    #[inline(always)]
    pub fn forward(&self, kernel: Kernel, hidden: &mut [Block], added: &[u16], removed: &[u16]) -> i32 {
        let layers = kernel::Layers { weights: &self.weights, output_weights: &self.output_weights };
        let sum = kernel.forward(layers, hidden, added, removed);
        let output = i64::from(sum / i32::from(HIDDEN_ONE)) + i64::from(self.output_bias);
        (output * i64::from(SCORE_SCALE) / i64::from(HIDDEN_ONE * OUTPUT_ONE)) as i32
    }

    pub fn fits(&self, design: &Design) -> bool {
        self.design == design.name
    }
}

#[cfg(test)]
mod tests;
