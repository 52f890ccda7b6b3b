//! Training networks: rounds of self-play, each followed by a fit, and a match that the new network must win.

mod command;
mod data;
mod examples;
mod fit;
mod folder;
mod gather;
mod model;
mod parallel;
mod policy;
mod progress;
mod selfplay;
mod store;

pub(super) use command::{Args, run};
pub use data::{DEFAULT_MATCH_GAMES, Epoch, Recipe, Round, TrainingGame};

use crate::base::program::{OrUsage, OutputFolder, usage};
use crate::base::rng::Rng;
use crate::games::Variant;
use crate::referee::Shard;
use crate::think::nnue::{Design, Network};
use crate::think::search::Evaluation;
use anyhow::{Context, Result};
use folder::Folder;
use selfplay::Arena;
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

/// How much of a recipe to carry out, and with what.
pub struct Run<'a> {
    pub out: &'a OutputFolder,
    pub rounds: u32,
    pub jobs: usize,
    /// Only play this share of the first round that has no network yet.
    pub shard: Option<Shard>,
}

/// Carries out what the folder still lacks, telling of each step. Returns the best network, unless only a shard was played.
pub fn train(
    recipe: &Recipe,
    run: &Run,
    tell: &mut dyn FnMut(String) -> std::io::Result<()>,
) -> Result<Option<PathBuf>> {
    let variants: Vec<Variant> =
        recipe.variants.iter().map(|name| Variant::parse(name)).collect::<Result<_, _>>().or_usage()?;
    let design = common_design(&variants)?;
    let start = variants[0].start();
    let (mut folder, mut best) = Folder::open(run.out, recipe, start.searchable(), design).or_usage()?;
    let mut parent = best.network_for(design);
    let mut best_round = None;
    let mut records = Vec::new();
    for round in 1..=run.rounds {
        let is_new = !folder.network(round).exists();
        if is_new {
            let arena = Arena { recipe, variants: &variants, round, jobs: run.jobs };
            let shard = run.shard.unwrap_or(Shard::WHOLE);
            // Held until the round is done, so that a second run is refused.
            let mut log = folder.open_games(round, shard).or_usage()?;
            let done: HashSet<u64> = folder.games(round)?.map(|game| Ok(game?.id)).collect::<Result<_>>().or_usage()?;
            let missing: Vec<u64> =
                (1..=recipe.games).filter(|&id| shard.has_pair(id) && !done.contains(&id)).collect();
            arena.play_games(if recipe.for_solver { &Evaluation::Shipped } else { &best }, &missing, &mut log)?;
            log.sync()?;
            if run.shard.is_some() {
                tell(format!("round {round}: shard {shard} is played; run without --shard to fit it"))?;
                return Ok(None);
            }
            if recipe.for_solver {
                // Each round has new proofs to learn from, so its fit goes on from the last.
                parent = best.network_for(design).or(design.shipped_for_solver());
                parent = parent.or(Evaluation::Shipped.network_for(design));
            }
            let (network, record) = fit_and_test(&arena, &folder, design, parent.as_deref(), &best)?;
            folder.finish_round(&record, &network.to_bytes())?;
            tell(summary(&record))?;
        }
        let record = folder.pass_round(round).or_usage()?;
        if record.as_ref().is_none_or(|record| record.promoted) {
            best = Evaluation::load(&folder.network(round), start.searchable()).or_usage()?;
            best_round = Some(round);
        }
        records.extend(record);
        if is_new {
            folder.write(folder::PAGE_FILE, progress::page(recipe, &records).as_bytes())?;
        }
    }
    if best_round.is_none() {
        log::warn!("no network has won its match, so the last one is named; try more --games or --rounds");
    }
    Ok(Some(folder.network(best_round.unwrap_or(run.rounds))))
}

/// Every round's fit begins at `parent`, the network that the run started with. The best one so far has already seen
/// most of the games, and would overfit them.
fn fit_and_test(
    arena: &Arena,
    folder: &Folder,
    design: &Design,
    parent: Option<&Network>,
    best: &Evaluation,
) -> Result<(Arc<Network>, Round)> {
    let &Arena { recipe, round, jobs, .. } = arena;
    let gather::Gathered { mut training, mut held_out, mut choices } =
        gather::gather(folder, recipe, design, round, best, jobs)?;
    let mut rng = Rng::stream(recipe.seed, round.into());
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(jobs).build()?;
    let hidden = recipe.hidden.or(parent.map(Network::hidden_units)).unwrap_or(design.hidden);
    let mut model = model::Model::new(design, hidden, &pool, &mut rng);
    let parent = parent.filter(|parent| parent.hidden_units() <= hidden);
    if let Some(parent) = parent {
        model.inherit(parent);
    }
    let mut fit = fit::Fit { design, training: &mut training, held_out: &mut held_out, most_epochs: recipe.epochs };
    let (network, epochs) = fit.run(&mut model, &mut rng)?;
    let policy = (choices.count() > 0).then(|| policy::fit(design, &network, parent, &mut choices, &mut rng));
    let network = Arc::new(network.with_policy(policy.transpose()?));
    let (pairs, promoted) = arena.play_match(&Evaluation::Network(network.clone()), best)?;
    let positions = training.count();
    Ok((network, Round { format: data::FORMAT, round, positions, epochs, pentanomial: pairs.0, promoted, stamp: None }))
}

fn summary(record: &Round) -> String {
    let mut line = format!("round {}: {} positions", record.round, record.positions);
    if let Some(kept) = record.kept_epoch() {
        line += &format!(", loss {:.4}", kept.loss);
        line.extend(kept.held_out_loss.map(|loss| format!(", on held-out games {loss:.4}")));
    }
    if let Some(score) = record.pairs().score() {
        let verdict = if record.promoted { "promoted" } else { "not promoted" };
        line += &format!("; it scores {:.1} % in its match, and is {verdict}", 100.0 * score);
    }
    line
}

fn common_design(variants: &[Variant]) -> Result<&'static Design> {
    let design_of = |variant: &Variant| {
        variant.start().searchable().design().ok_or_else(|| usage(format!("{variant} takes no network")))
    };
    let first = variants.first().context("there is no game to train for")?;
    let design = design_of(first)?;
    for variant in variants {
        if design_of(variant)?.name != design.name {
            return Err(usage(format!("{first} and {variant} cannot share a network")));
        }
    }
    Ok(design)
}
