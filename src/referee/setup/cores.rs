//! How many cores the games keep busy, and `--affinity`, which gives each game its own.

use super::PlayArgs;
use crate::base::os::{self, Core};
use crate::referee::engines::{Entrant, TimeControl};
use crate::referee::report::figures::counted;
use anyhow::{Context, Result, ensure};

pub struct Cores {
    per_game: usize,
    /// Empty without `--affinity`.
    pinned: Vec<Core>,
}

impl Cores {
    pub fn new(args: &PlayArgs, players: &[Entrant], pairings: &[[usize; 2]]) -> Result<Self> {
        let per_game = pairings.iter().map(|pairing| busy_cores(pairing.map(|place| &players[place]))).max();
        let per_game = per_game.unwrap_or(1);
        let wanted = per_game * args.concurrency;
        let why = if per_game > 1 { format!(" ({per_game} a game, for threads and pondering)") } else { String::new() };
        let shortage =
            |cores| format!("the games need {}{why}, and this process may use {cores}", counted(wanted as u64, "core"));
        if args.affinity {
            let pinned = choose(wanted).context("--affinity")?;
            ensure!(pinned.len() == wanted, "--affinity: {}; lower --concurrency", shortage(pinned.len()));
            return Ok(Self { per_game, pinned });
        }
        let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
        if wanted > cores && players.iter().any(|player| player.limits.time != TimeControl::Unlimited) {
            log::warn!("{}: engines may lose on time through no fault of theirs", shortage(cores));
        }
        Ok(Self { per_game, pinned: Vec::new() })
    }

    pub fn are_pinned(&self) -> bool {
        !self.pinned.is_empty()
    }

    /// Under `--affinity`, pins the calling thread, and so the engines that it starts, to the cores of one worker.
    pub fn pin(&self, worker: usize) -> Result<()> {
        self.pinned.chunks(self.per_game).nth(worker).map_or(Ok(()), os::pin_thread).context("--affinity")
    }
}

/// Two engines think at once only if one of them ponders.
fn busy_cores([one, other]: [&Entrant; 2]) -> usize {
    match one.limits.ponders || other.limits.ponders {
        true => one.threads() + other.threads(),
        false => one.threads().max(other.threads()),
    }
}

/// At most `wanted` cores. Those of another referee, such as a shard beside this one, are taken last.
fn choose(wanted: usize) -> Result<Vec<Core>> {
    let (mut chosen, mut taken) = (Vec::new(), Vec::new());
    for core in os::usable_cores()? {
        if chosen.len() < wanted {
            if core.claim() { &mut chosen } else { &mut taken }.push(core);
        }
    }
    let lacking = wanted - chosen.len();
    if (1..=taken.len()).contains(&lacking) {
        log::warn!("--affinity: too few cores are free, so {lacking} will be shared with another referee");
    }
    chosen.extend(taken.into_iter().take(lacking));
    Ok(chosen)
}
