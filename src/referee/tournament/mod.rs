//! `quintile-referee match`: a schedule of pairs between two or more engines.

mod args;
mod classic;
mod folder;
mod ledger;
mod pgn_file;
mod schedule;
mod siblings;

pub use args::MatchArgs;
pub use classic::translate;

use super::Invocation;
use super::engines::Session;
use super::run::{Fixture, Job, Run, Worker, until_interrupted};
use super::setup::Stage;
use crate::base::program::{OrUsage, Status};
use crate::record::durable::DurableFolder;
use crate::referee::match_info::{MatchInfo, SUMMARY_FILE};
use crate::referee::report::Tally;
use anyhow::{Result, ensure};
use folder::GameFiles;
use jiff::Timestamp;
use ledger::Ledger;
use log::Level;
use parking_lot::Mutex;
use siblings::Siblings;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

pub fn run(args: MatchArgs, command: Option<Invocation>) -> Result<Status> {
    until_interrupted("match", args.play.out.as_ref(), |interrupted| referee(&args, command, interrupted))
}

fn referee(args: &MatchArgs, command: Option<Invocation>, interrupted: &AtomicBool) -> Result<Status> {
    let (stage, info, started) = plan(args).or_usage()?;
    let now = Timestamp::now();
    let date = Some(now.strftime("%Y.%m.%d").to_string());
    let dated = MatchInfo { date, started: Some(now.to_string()), command, ..info.clone() };
    let folder = stage.folder(&args.play, dated).or_usage()?;
    let (files, tally) = match &folder {
        Some(folder) => GameFiles::open(folder).map(|(files, tally)| (Some(files), tally)).or_usage()?,
        None => (None, Tally::new(&info)),
    };
    if tally.recorded() > 0 {
        let _ = writeln!(io::stderr(), "resuming after {} recorded games", tally.recorded());
    }
    let siblings = folder.as_ref().and_then(Siblings::of).map(Mutex::new);
    let job = Match { info: &info, folder, siblings, ledger: Ledger::new(&info, tally, files).into() };
    Run::new(&stage, interrupted).play(&job, args.play.concurrency, started)?;
    if let Some(sprt) = job.siblings.as_ref().and_then(|siblings| siblings.lock().verdict()) {
        let _ =
            io::stderr().write_all(format!("the SPRT of all shards has ended: {}\n", sprt.standing_text()).as_bytes());
    }
    let summary = job.ledger.lock().tally.summary();
    io::stdout().write_all(if args.play.json { summary.to_json() } else { summary.to_text() }.as_bytes())?;
    Ok(if summary.unscored_pairs > 0 { Status::Failed } else { Status::Done })
}

fn plan(args: &MatchArgs) -> Result<(Stage, MatchInfo, Vec<Session>)> {
    let rules = args.rules()?;
    let sprt = args.sprt()?;
    let players = args.players(&rules)?;
    let pairings = args.tournament.pairings(players.len());
    let (stage, started) = Stage::new(&args.play, rules, players, &pairings)?;
    let openings = &stage.openings;
    let is_always_the_start = openings.book.is_none() && openings.random_plies == 0;
    ensure!(
        !(sprt.is_some()
            && is_always_the_start
            && stage.rules.is_foreign()
            && args.play.openings.random_plies.is_none()),
        "--sprt needs --openings FILE here, or every game would begin at the start position"
    );
    if let Some((book, games)) = openings.book.as_ref().zip(args.games())
        && games / 2 > book.count() as u64
        && openings.random_plies == 0
    {
        log::warn!("the book has {} openings for {} pairs, so openings will repeat", book.count(), games / 2);
    }
    let info = MatchInfo {
        pairings,
        games: args.games(),
        sprt,
        shard: args.shard,
        moves_checked: stage.moves_checked,
        settings: stage.settings(&args.play),
        hashes: if args.play.out.is_some() { stage.hashes()? } else { Default::default() },
        ..MatchInfo::new(&stage.rules.name(), stage.roster.names[..stage.roster.player_count()].into())
    };
    Ok((stage, info, started))
}

struct Match<'a> {
    info: &'a MatchInfo,
    folder: Option<DurableFolder<MatchInfo>>,
    siblings: Option<Mutex<Siblings>>,
    ledger: Mutex<Ledger<'a>>,
}

impl Match<'_> {
    fn next_fixture(&self, run: &Run) -> Option<Fixture> {
        let fixture = (!run.is_stopping()).then(|| self.ledger.lock().next_fixture())??;
        // A match of known length had this warning before it began.
        if let (Some(book), None) = (&run.stage.openings.book, self.info.games)
            && fixture.id == 2 * book.count() as u64 + 1
            && run.stage.openings.random_plies == 0
        {
            run.tell(Level::Warn, || {
                format!("all {} openings of the book were used, and will now repeat", book.count())
            });
        }
        Some(fixture)
    }
}

impl Job for Match<'_> {
    fn work(&self, worker: &mut Worker) -> Result<()> {
        let run = worker.run;
        while let Some(fixture) = self.next_fixture(run) {
            let Some(record) = worker.play(fixture, [&[], &[]])? else { break };
            let mut ledger = self.ledger.lock();
            ledger.record(record).unwrap_or_else(|error| run.fail_to_record(error));
            run.stop.fetch_or(ledger.tally.is_decided(), Ordering::SeqCst);
        }
        Ok(())
    }

    fn length(&self) -> Option<u64> {
        schedule::length(self.info)
    }

    fn games_recorded(&self) -> u64 {
        self.ledger.lock().tally.recorded()
    }

    fn running_score(&self) -> String {
        let whole = self.siblings.as_ref().map(|siblings| siblings.lock().standing());
        whole.unwrap_or_default() + &self.ledger.lock().tally.running_score()
    }

    fn is_long_by_nature(&self) -> bool {
        self.info.sprt.is_some()
    }

    fn is_ended_elsewhere(&self) -> bool {
        self.siblings.as_ref().is_some_and(|siblings| {
            let mut siblings = siblings.lock();
            siblings.catch_up();
            siblings.verdict().is_some()
        })
    }

    fn forget_files(&self, names: &[String]) -> Result<()> {
        self.folder.as_ref().map_or(Ok(()), |folder| folder.forget(names))
    }

    fn checkpoint(&self, is_final: bool) -> Result<()> {
        let mut ledger = self.ledger.lock();
        let (Some(folder), Some(files)) = (&self.folder, &mut ledger.files) else { return Ok(()) };
        if is_final {
            files.log.sync()?;
        }
        let flushed = files.pgn.flush(is_final);
        let summary = ledger.tally.summary();
        drop(ledger);
        folder.write(SUMMARY_FILE, summary.to_json().as_bytes()).and(flushed)
    }
}
