//! Where static scores come from: a network, or a game's own formula.

use super::value::MAX_STATIC_EVAL;
use super::{Judge, Searchable};
use crate::think::nnue::{Design, Evaluator, Inputs, Kernel, LARGEST_FILE, Network};
use anyhow::Context;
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
pub struct StaticEvaluator(Option<Evaluator>);

impl StaticEvaluator {
    pub fn new<G: Judge>(evaluation: &Evaluation) -> Self {
        Self(evaluation.network::<G>().map(|network| Evaluator::new(network, Kernel::fastest())))
    }

    pub fn network(&self) -> Option<Arc<Network>> {
        self.0.as_ref().map(|evaluator| evaluator.network().clone())
    }

    #[inline(always)]
    pub fn evaluate<G: Judge>(&mut self, position: &G) -> i32 {
        let static_eval = match (G::NETWORK, &mut self.0) {
            (Some(design), Some(evaluator)) => {
                let mut inputs = Inputs::NONE;
                position.fill_inputs(&mut inputs);
                evaluator.evaluate(design, position.side_to_move().index(), &inputs)
            }
            _ => position.evaluate(),
        };
        static_eval.clamp(-MAX_STATIC_EVAL, MAX_STATIC_EVAL)
    }
}
