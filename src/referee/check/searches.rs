//! The checks of `go`: its limits, and what the engine hears while it searches.

use super::finding::{Checked, Fault, fail, ok, skip, warn};
use super::probe::{Answer, Probe, leaves};
use super::whole_game::{check_move, side_to_move};
use crate::base::text::excerpt;
use crate::talk::drivers::{ClockReading, Protocol, SearchLimits, Time, go_words};
use crate::talk::ugi::Reply;
use std::time::{Duration, Instant};

const MOVETIME: &str = "movetime 50";
/// A search that lasts this long is taken to be running.
const WARM_UP: Duration = Duration::from_millis(100);
const NEVER_SEARCHES: &str = "every search ends at once, so none can be interrupted";

/// Searches the start position, and checks the move.
fn first_search(probe: &mut Probe, limits: &str, timeout: Duration) -> Result<Answer, Fault> {
    probe.new_game()?;
    let answer = probe.move_after(&format!("go {limits}"), timeout)?;
    check_move(probe, &[], &answer.best_move).map(|()| answer)
}

fn limited(probe: &mut Probe, limits: &'static str, timeout: Duration) -> Checked {
    let answer = first_search(probe, limits, timeout)?;
    probe.working_limits.push(limits);
    if answer.line.split_whitespace().count() > 2 && probe.subject.protocol == Protocol::Ugi {
        return warn(format!(
            "'{}' has more than two words, and some arbiters then wait for ever",
            excerpt(&answer.line)
        ));
    }
    ok(format!("'go {limits}' gave {} after {} ms", excerpt(&answer.best_move), answer.took.as_millis()))
}

pub fn depth(probe: &mut Probe) -> Checked {
    limited(probe, "depth 1", probe.subject.patience)
}

pub fn nodes(probe: &mut Probe) -> Checked {
    limited(probe, "nodes 1000", probe.subject.patience)
}

pub fn movetime(probe: &mut Probe) -> Checked {
    limited(probe, MOVETIME, Duration::from_millis(50) + probe.subject.margin)
}

/// The mover has little time and the opponent an hour, so an engine that reads the wrong clock loses on time.
pub fn clocks(probe: &mut Probe) -> Checked {
    let own = Duration::from_millis(200);
    let mut moves = Vec::new();
    let mut longest = Duration::ZERO;
    probe.new_game()?;
    // Some games begin with two moves by one side.
    for _ in 0..4 {
        let Some(mover) = side_to_move(probe, &moves)? else { break };
        let mut clocks = [ClockReading { left: Duration::from_secs(3600), increment: Duration::ZERO }; 2];
        clocks[mover.index()].left = own;
        let limits = SearchLimits { time: Time::Clocks { mover, clocks, moves_to_go: None }, ..Default::default() };
        let go = format!("go {}", go_words(probe.dialect(), &limits));
        let answer = probe.move_after(&go, own + probe.subject.margin)?;
        check_move(probe, &moves, &answer.best_move)?;
        longest = longest.max(answer.took);
        moves.push(answer.best_move);
        probe.set_moves(&moves)?;
    }
    let seen = format!("a move took at most {} ms of {}", longest.as_millis(), own.as_millis());
    if longest > own { warn(seen) } else { ok(seen) }
}

pub fn info(probe: &mut Probe) -> Checked {
    let Some(&limits) = probe.working_limits.first() else { return skip("needs a search that works") };
    let Some(info) = first_search(probe, limits, probe.subject.patience)?.info else {
        return warn("no 'info' came, so its games are recorded without scores");
    };
    let fields = [("nodes", info.nodes), ("time", info.time), ("nps", info.nps)];
    let missing: Vec<&str> = fields.iter().filter(|(_, value)| value.is_none()).map(|(name, _)| *name).collect();
    match missing.is_empty() {
        true => ok("the last one has nodes, time and nps"),
        false => warn(format!("the last one lacks {}", missing.join(" and "))),
    }
}

/// Starts a search. Returns `false` if it ends at once, as it may in an engine that has nothing to think about.
fn begin_search(probe: &mut Probe, go: &str) -> Result<bool, Fault> {
    probe.new_game()?;
    probe.send(go)?;
    let is_move = |reply, _: &str| matches!(reply, Some(Reply::BestMove { .. })).then_some(());
    Ok(probe.listen("bestmove", WARM_UP, is_move)?.is_none())
}

/// A long `movetime` comes first, since some engines that hear nothing put a limit of their own on `go infinite`.
fn begin_long_search(probe: &mut Probe) -> Result<bool, Fault> {
    let has_movetime = probe.working_limits.contains(&MOVETIME);
    Ok(has_movetime && begin_search(probe, "go movetime 600000")? || begin_search(probe, "go infinite")?)
}

fn stop_search(probe: &mut Probe) -> Checked {
    let answer = probe.move_after("stop", probe.subject.margin)?;
    check_move(probe, &[], &answer.best_move)?;
    ok(format!("'bestmove' came {} ms after 'stop'", answer.took.as_millis()))
}

pub fn stop(probe: &mut Probe) -> Checked {
    if begin_long_search(probe)? { stop_search(probe) } else { skip(NEVER_SEARCHES) }
}

pub fn infinite(probe: &mut Probe) -> Checked {
    if begin_search(probe, "go infinite")? { stop_search(probe) } else { warn("'bestmove' came before 'stop'") }
}

pub fn isready_in_search(probe: &mut Probe) -> Checked {
    if !begin_long_search(probe)? {
        return skip(NEVER_SEARCHES);
    }
    let (mut took, mut has_moved) = time_readyok(probe)?;
    // An engine that solves the game may have ended its search just then, which it may not do to an endless one.
    if has_moved && begin_search(probe, "go infinite")? {
        (took, has_moved) = time_readyok(probe)?;
    }
    let seen = format!("'readyok' came after {} ms", took.as_millis());
    // Whether the search can be stopped is another check's business.
    probe.kill();
    if has_moved { fail(seen + ", but only once the search had ended") } else { ok(seen) }
}

/// Also tells whether `bestmove` came first.
fn time_readyok(probe: &mut Probe) -> Result<(Duration, bool), Fault> {
    probe.send("isready")?;
    let started = Instant::now();
    let mut has_moved = false;
    probe.expect("readyok", probe.subject.margin, |reply, _| {
        has_moved |= matches!(reply, Some(Reply::BestMove { .. }));
        (reply == Some(Reply::ReadyOk)).then_some(())
    })?;
    Ok((started.elapsed(), has_moved))
}

pub fn stop_when_idle(probe: &mut Probe) -> Checked {
    probe.new_game()?;
    probe.send("stop")?;
    probe.synchronise()?;
    if let Some(&limits) = probe.working_limits.first() {
        let answer = probe.move_after(&format!("go {limits}"), probe.subject.patience)?;
        check_move(probe, &[], &answer.best_move)?;
    }
    ok("it was ignored")
}

/// The search is endless here and below, since an engine may finish a limited one before it leaves.
pub fn quit_in_search(probe: &mut Probe) -> Checked {
    if !begin_search(probe, "go infinite")? {
        return skip("'go infinite' ends at once");
    }
    probe.send("quit")?;
    leaves(probe, "'quit' in an endless search")
}

pub fn end_of_input_in_search(probe: &mut Probe) -> Checked {
    if !begin_search(probe, "go infinite")? {
        return skip("'go infinite' ends at once");
    }
    probe.close_input()?;
    leaves(probe, "its input ended in an endless search")
}
