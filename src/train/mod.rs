//! Training networks: rounds of self-play, each followed by a fit that the next round plays with.

mod data;
mod fit;
mod folder;
mod samples;
mod selfplay;

pub use data::TrainingGame;
pub use folder::Recipe;

use crate::games::Variant;
use crate::nnue::Design;
use crate::program::{OrUsage, progress_bar, usage};
use crate::record::Shard;
use crate::rng::Rng;
use crate::search::Evaluation;
use anyhow::Context;
use folder::Folder;
use samples::Samples;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// How much of a recipe to carry out, and with what.
pub struct Run<'a> {
    pub out: &'a Path,
    pub rounds: u32,
    pub jobs: usize,
    /// Only play this share of the first round that has no network yet.
    pub shard: Option<Shard>,
}

/// Carries out what the folder still lacks, telling of each step. Returns the last network, unless only a shard was played.
pub fn train(
    recipe: &Recipe,
    run: &Run,
    tell: &mut dyn FnMut(String) -> std::io::Result<()>,
) -> anyhow::Result<Option<PathBuf>> {
    let variants: Vec<Variant> =
        recipe.variants.iter().map(|name| Variant::parse(name)).collect::<Result<_, _>>().or_usage()?;
    let design = common_design(&variants)?;
    let folder = Folder::open(run.out, recipe).or_usage()?;
    let mut evaluation = Evaluation::Hand;
    for round in 1..=run.rounds {
        let network_path = folder.network(round);
        if !network_path.exists() {
            let shard = run.shard.unwrap_or(Shard::WHOLE);
            let mut log = folder.open_games(round, shard).or_usage()?;
            let mut done = std::collections::HashSet::new();
            folder
                .read_games(round, |game| {
                    done.insert(game.id);
                    Ok(())
                })
                .or_usage()?;
            let missing: Vec<u64> =
                (1..=recipe.games).filter(|&id| shard.has_pair(id) && !done.contains(&id)).collect();
            let player = selfplay::Player { recipe, variants: &variants, evaluation: &evaluation, round };
            player.play_all(&missing, run.jobs, &mut log)?;
            if run.shard.is_some() {
                tell(format!("round {round}: shard {shard} is played; run without --shard to fit it"))?;
                return Ok(None);
            }
            let samples = gather(&folder, recipe, design, round)?;
            let fitted = fit::fit(design, &samples, recipe.epochs, &mut Rng::stream(recipe.seed, round.into()));
            folder.write(&network_path, &fitted.network.to_bytes())?;
            tell(format!(
                "round {round}: {} positions, loss {:.4}, on held-out games {:.4}",
                samples.len(),
                fitted.loss,
                fitted.held_out_loss
            ))?;
        }
        evaluation = Evaluation::load(&network_path, variants[0].start().searchable()).or_usage()?;
    }
    Ok(Some(folder.network(run.rounds)))
}

fn common_design(variants: &[Variant]) -> anyhow::Result<&'static Design> {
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

/// The positions of the latest two thirds of the rounds. The scores of earlier ones are those of a much weaker player.
fn gather(folder: &Folder, recipe: &Recipe, design: &'static Design, last_round: u32) -> anyhow::Result<Samples> {
    let rounds = last_round / 3 + 1..=last_round;
    let bar = progress_bar(Some(recipe.games * rounds.clone().count() as u64), "games read");
    let mut samples = Samples::new(design, recipe.result_weight);
    for round in rounds {
        // In the order of their ids, so that neither jobs nor shards change the network.
        let mut games = BTreeMap::new();
        folder.read_games(round, |game| {
            games.insert(game.id, samples.describe(&game)?);
            bar.inc(1);
            Ok(())
        })?;
        games.into_iter().for_each(|(id, positions)| samples.add_game(id, positions));
    }
    anyhow::ensure!(samples.len() > 0, "the games hold no quiet position to learn from; raise --games");
    Ok(samples)
}
