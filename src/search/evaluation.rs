//! Where static scores come from: a network, or a game's own formula.

use super::value::MOST_ESTIMATE;
use super::{Judge, Searchable};
use crate::nnue::{Design, Evaluator, Inputs, Kernel, LARGEST_FILE, Network};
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

    fn network(&self, design: &Design) -> Option<Arc<Network>> {
        match self {
            Self::Hand => None,
            Self::Network(network) if network.fits(design) => Some(network.clone()),
            _ => design.shipped(),
        }
    }
}

/// One thread's means of judging positions of one game.
pub struct Estimator(Option<Evaluator>);

impl Estimator {
    pub fn new<G: Judge>(evaluation: &Evaluation) -> Self {
        let network = G::NETWORK.and_then(|design| evaluation.network(design));
        Self(network.map(|network| Evaluator::new(network, Kernel::fastest())))
    }

    #[inline(always)]
    pub fn estimate<G: Judge>(&mut self, position: &G) -> i32 {
        let estimate = match (G::NETWORK, &mut self.0) {
            (Some(design), Some(evaluator)) => {
                let mut inputs = Inputs::NONE;
                position.fill_inputs(&mut inputs);
                evaluator.evaluate(design, position.side_to_move().index(), &inputs)
            }
            _ => position.evaluate(),
        };
        estimate.clamp(-MOST_ESTIMATE, MOST_ESTIMATE)
    }
}
