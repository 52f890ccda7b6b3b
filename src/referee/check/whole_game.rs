//! The checks that play moves: the engine against itself, watched by the rules where they are known.

use super::finding::{Checked, Fault, fail, ok, skip, warn};
use super::probe::{BOOLEANS, Probe, position_command};
use crate::base::rng::Rng;
use crate::base::text::excerpt;
use crate::referee::Board;
use crate::rules::Side;
use crate::talk::drivers::{Protocol, is_no_move};
use crate::talk::ugi::NULL_MOVE;

const MAX_PLIES: usize = 1000;
/// How many games an engine gets in which to show that one can end.
const ATTEMPTS: u64 = 4;
const MAX_MOVE_BYTES: usize = 256;

fn replayed(probe: &Probe, moves: &[String]) -> Option<Box<dyn Board>> {
    let mut board = probe.subject.rules.as_ref()?.board(None).ok()?;
    moves.iter().all(|name| board.play(name).is_ok()).then_some(board)
}

/// Whose turn it is in the engine's current position, which `moves` led to; `None` if the game is over.
pub fn side_to_move(probe: &mut Probe, moves: &[String]) -> Result<Option<Side>, Fault> {
    if let Some(board) = replayed(probe, moves) {
        return Ok(board.outcome().is_none().then(|| board.side_to_move()));
    }
    if probe.query("gameover", BOOLEANS)? == "true" {
        return Ok(None);
    }
    Ok(Some(if probe.query("p1turn", BOOLEANS)? == "true" { Side::White } else { Side::Black }))
}

/// Checks the engine's answers about its position against the rules, or else against each other. Returns the result.
pub fn check_standing(probe: &mut Probe, board: Option<&dyn Board>) -> Result<Option<String>, Fault> {
    let outcome = board.and_then(Board::outcome);
    if probe.subject.protocol != Protocol::Ugi {
        return Ok(outcome.map(|outcome| outcome.verdict.word().into()));
    }
    let boolean = |truth: bool| if truth { &BOOLEANS[..1] } else { &BOOLEANS[1..] };
    let is_over = probe.query("gameover", board.map_or(BOOLEANS, |_| boolean(outcome.is_some())));
    let is_over = is_over.map_err(|fault| match (fault, outcome) {
        (Fault::Engine(seen), Some(end)) => Fault::Engine(format!("{seen} (the game ended: {})", end.ending)),
        (fault, _) => fault,
    })?;
    if is_over == "true" {
        let results = outcome.map_or(vec!["p1win", "p2win", "draw"], |outcome| vec![outcome.verdict.word()]);
        return probe.query("result", &results).map(Some);
    }
    probe.query("result", &["none"])?;
    probe.query("p1turn", board.map_or(BOOLEANS, |board| boolean(board.side_to_move() == Side::White)))?;
    Ok(None)
}

/// Checks a move in the engine's current position, which `moves` led to.
pub fn check_move(probe: &mut Probe, moves: &[String], name: &str) -> Result<(), Fault> {
    if let Some(mut board) = replayed(probe, moves) {
        return board.play(name).map(drop).or_else(|error| fail(format!("it played an {error}")));
    }
    if is_no_move(name) {
        return fail(format!("it sent 'bestmove {}' in a game that it does not call over", excerpt(name)));
    }
    // In some games the null move is how a side passes, but none begins with it.
    if name.is_empty() || name.len() > MAX_MOVE_BYTES || moves.is_empty() && name == NULL_MOVE {
        return fail(format!("'bestmove {}' names no move", excerpt(name)));
    }
    let is_legal = match probe.try_query("moves")? {
        Some(listed) => listed.split_whitespace().any(|legal| legal == name),
        None => probe.try_query(&format!("islegal {name}"))?.is_none_or(|answer| answer != "false"),
    };
    if is_legal { Ok(()) } else { fail(format!("it played '{}', which it does not itself call legal", excerpt(name))) }
}

/// What the engine says of its position, in every way that it can.
fn description(probe: &mut Probe) -> Result<[Option<String>; 3], Fault> {
    Ok([Some(probe.query("p1turn", BOOLEANS)?), probe.try_query("fen")?, probe.try_query("moves")?.map(sorted)])
}

fn sorted(list: String) -> String {
    let mut words: Vec<&str> = list.split_whitespace().collect();
    words.sort_unstable();
    words.join(" ")
}

pub fn position(probe: &mut Probe) -> Checked {
    let Some(&limits) = probe.working_limits.first() else { return skip("needs a search that works") };
    probe.new_game()?;
    if probe.subject.protocol != Protocol::Ugi {
        return position_by_search(probe, limits);
    }
    let start = description(probe)?;
    let moves = [probe.move_after(&format!("go {limits}"), probe.subject.patience)?.best_move];
    probe.set_position("startpos", &moves)?;
    let after = description(probe)?;
    let rules_fen = replayed(probe, &moves).map(|play| play.fen());
    if after == start && (rules_fen.is_some() || start[1].is_some()) {
        return fail(format!("nothing changed after '{}'", excerpt(&position_command("startpos", &moves))));
    }
    probe.set_position("startpos", &[])?;
    if description(probe)? != start {
        return fail("'position startpos' did not go back to the start");
    }
    let Some(fen) = rules_fen.or(after[1].clone()) else {
        return ok("'startpos' and 'moves' work; no FEN is known to try");
    };
    probe.set_position(&fen, &[])?;
    if description(probe)? != after {
        return fail(format!("'position fen {}' is not the position after {}", excerpt(&fen), excerpt(&moves[0])));
    }
    ok("'startpos', 'fen' and 'moves' agree")
}

/// Without queries, only a legal move shows that the engine has the position.
fn position_by_search(probe: &mut Probe, limits: &str) -> Checked {
    let mut moves = Vec::new();
    while let Some(board) = replayed(probe, &moves).filter(|board| moves.len() < 6 && board.outcome().is_none()) {
        let command = match moves.len() % 2 {
            0 => position_command("startpos", &moves),
            _ => position_command(&board.fen(), &[]),
        };
        let mut search = || {
            probe.send(&command)?;
            let name = probe.move_after(&format!("go {limits}"), probe.subject.patience)?.best_move;
            check_move(probe, &moves, &name).map(|()| name)
        };
        let name = search().map_err(|fault| fault.within(&command))?;
        moves.push(name);
    }
    ok("its moves are legal after 'startpos', 'fen' and 'moves'")
}

pub fn whole_game(probe: &mut Probe) -> Checked {
    if probe.working_limits.is_empty() {
        return skip("needs a search that works");
    }
    for attempt in 0..ATTEMPTS {
        // An engine may shuffle for ever against itself, so later games have other limits and some random moves.
        let limits = probe.working_limits[attempt as usize % probe.working_limits.len().min(2)];
        let mut rng = (attempt > 0).then(|| Rng::new(attempt));
        let mut moves = Vec::new();
        probe.new_game()?;
        let result = play_out(probe, limits, &mut rng, &mut moves);
        match result.map_err(|fault| fault.within(&probe.command_for(&moves)))? {
            Some(result) => return ok(format!("{result} after {} plies at '{limits}'", moves.len())),
            None if probe.subject.rules.is_some() => {
                return warn(format!("the game had not ended after {MAX_PLIES} plies at '{limits}'; -v shows them"));
            }
            None => {}
        }
    }
    fail(format!("its games never end: 'query gameover' stayed false for {MAX_PLIES} plies in each of {ATTEMPTS}"))
}

/// Plays to the end and returns the result, or `None` if the game goes on too long.
fn play_out(
    probe: &mut Probe,
    limits: &str,
    rng: &mut Option<Rng>,
    moves: &mut Vec<String>,
) -> Result<Option<String>, Fault> {
    while moves.len() < MAX_PLIES {
        probe.set_moves(moves)?;
        if let Some(result) = check_standing(probe, replayed(probe, moves).as_deref())? {
            return Ok(Some(result));
        }
        let mut name = probe.move_after(&format!("go {limits}"), probe.subject.patience)?.best_move;
        check_move(probe, moves, &name)?;
        if let Some(rng) = rng.as_mut().filter(|_| moves.len().is_multiple_of(3))
            && let Some(listed) = probe.try_query("moves")?
        {
            name = rng.choose(&listed.split_whitespace().collect::<Vec<_>>()).map_or(name, |&random| random.into());
        }
        moves.push(name);
    }
    Ok(None)
}
