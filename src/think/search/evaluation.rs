//! Where static scores come from: a network, or a game's own formula.

use super::value::MAX_STATIC_EVAL;
use super::{Judge, Searchable};
use crate::base::cpu;
use crate::think::nnue::{Context, Design, Evaluator, Inputs, Kernel, LARGEST_FILE, Network};
use anyhow::Context as _;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Default)]
pub enum Evaluation {
    /// The game's embedded network, or its hand evaluation if it has none.
    #[default]
    Shipped,
    Hand,
    Network(Arc<Network>),
}

impl Evaluation {
    /// Reads a network file, refusing a damaged one or one for another game.
    pub fn load(path: &Path, game: &dyn Searchable) -> anyhow::Result<Self> {
        let read = || {
            let design = game.design().context("this game takes no network")?;
            // Opening a pipe or a device could block for ever.
            anyhow::ensure!(path.metadata()?.is_file(), "it is not a file");
            let mut bytes = Vec::new();
            std::fs::File::open(path)?.take(LARGEST_FILE).read_to_end(&mut bytes)?;
            Ok(Self::Network(Arc::new(Network::from_bytes(&bytes, design)?)))
        };
        read().with_context(|| format!("cannot use the network {path:?}"))
    }

    /// What a user names: `shipped` or nothing, `hand`, or a file. Even the shipped network is refused if it is damaged.
    pub fn named(name: &str, game: &dyn Searchable) -> anyhow::Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "" | "shipped" => (game.design().and_then(Design::shipped).transpose())
                .context("the network inside this program is unusable, so install it again")
                .map(|_| Self::Shipped),
            "hand" => Ok(Self::Hand),
            _ => Self::load(Path::new(name), game),
        }
    }

    pub(super) fn network<G: Judge>(&self) -> Option<Arc<Network>> {
        self.network_for(G::NETWORK?)
    }

    pub(crate) fn network_for(&self, design: &Design) -> Option<Arc<Network>> {
        match self {
            Self::Hand => None,
            Self::Network(network) if network.fits(design) => Some(network.clone()),
            _ => design.shipped()?.ok(),
        }
    }
}

/// One thread's means of judging positions of one game.
pub struct StaticEvaluator {
    evaluator: Option<Evaluator>,
    /// By side to move: the key of the position whose hidden layer is at hand.
    last_keys: [Option<u64>; 2],
}

impl StaticEvaluator {
    pub fn new<G: Judge>(evaluation: &Evaluation) -> Self {
        let evaluator = evaluation.network::<G>().map(|network| Evaluator::new(network, Kernel::fastest()));
        Self { evaluator, last_keys: [None; 2] }
    }

    pub fn network(&self) -> Option<Arc<Network>> {
        self.evaluator.as_ref().map(|evaluator| evaluator.network().clone())
    }

    /// `key` is the position's.
    #[inline(always)]
    pub fn evaluate<G: Judge>(&mut self, position: &G, key: u64) -> i32 {
        let static_eval = match (G::NETWORK, &mut self.evaluator) {
            (Some(design), Some(evaluator)) => {
                let (side, mut inputs) = (position.side_to_move().index(), Inputs::NONE);
                position.fill_inputs(&mut inputs);
                self.last_keys[side] = Some(key);
                evaluator.evaluate(design, side, &inputs)
            }
            _ => position.evaluate(),
        };
        static_eval.clamp(-MAX_STATIC_EVAL, MAX_STATIC_EVAL)
    }

    /// What the policy makes of a position that is not forced, if it looks at positions.
    #[inline(always)]
    pub fn context<G: Judge>(&mut self, position: &G) -> Option<Context> {
        self.evaluator.as_ref()?.network().policy().filter(|policy| policy.sees_position())?;
        self.look_at(position)
    }

    #[inline(never)]
    fn look_at<G: Judge>(&mut self, position: &G) -> Option<Context> {
        cpu::accelerated(
            #[inline(always)]
            || {
                let (side, key) = (position.side_to_move().index(), position.key());
                if self.last_keys[side] != Some(key) {
                    self.evaluate(position, key);
                }
                let evaluator = self.evaluator.as_ref()?;
                Some(evaluator.network().policy()?.context(evaluator.hidden(side)))
            },
        )
    }
}
