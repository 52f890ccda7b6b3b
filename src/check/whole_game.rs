//! The checks that play moves: the engine against itself, watched by the rules where they are known.

use super::basics::BOOLEANS;
use super::finding::{Checked, Fault, fail, ok, skip, warn};
use super::probe::{Probe, position_command};
use crate::game::Side;
use crate::games::Play;
use crate::text::excerpt;
use crate::ugi::NULL_MOVE;

const MAX_PLIES: usize = 1000;
const MAX_MOVE_BYTES: usize = 256;

fn replayed(probe: &Probe, moves: &[String]) -> Option<Play> {
    let mut play = probe.subject.rules.as_ref()?.start();
    play.play_all(moves).ok().map(|()| play)
}

/// Checks a move in the engine's current position, which `moves` led to.
pub fn check_move(probe: &mut Probe, moves: &[String], name: &str) -> Result<(), Fault> {
    if let Some(play) = replayed(probe, moves) {
        return play.check_move(name).map(drop).or_else(|error| fail(format!("it played an {error}")));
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

pub fn whole_game(probe: &mut Probe) -> Checked {
    let Some(&limits) = probe.working_limits.first() else { return skip("needs a search that works") };
    probe.new_game()?;
    let mut moves = Vec::new();
    match play_out(probe, limits, &mut moves) {
        Ok(Some(result)) => ok(format!("{result} after {} plies at '{limits}'", moves.len())),
        Ok(None) => warn(format!("the game had not ended after {MAX_PLIES} plies at '{limits}'; -v shows them")),
        Err(Fault::Engine(seen)) => fail(format!("{seen}, in '{}'", position_command("startpos", &moves))),
        Err(fault) => Err(fault),
    }
}

/// Plays to the end and returns the result, or `None` if the game goes on too long.
fn play_out(probe: &mut Probe, limits: &str, moves: &mut Vec<String>) -> Result<Option<String>, Fault> {
    let boolean = |truth: bool| if truth { &BOOLEANS[..1] } else { &BOOLEANS[1..] };
    while moves.len() < MAX_PLIES {
        probe.set_position("startpos", moves)?;
        let play = replayed(probe, moves);
        let is_over =
            probe.query("gameover", play.as_ref().map_or(BOOLEANS, |play| boolean(play.outcome().is_some())))?;
        if is_over == "true" {
            return match play.and_then(|play| play.outcome()) {
                Some(outcome) => probe.query("result", &[outcome.verdict.word()]).map(Some),
                None => probe.query("result", &["p1win", "p2win", "draw"]).map(Some),
            };
        }
        probe.query("result", &["none"])?;
        probe.query("p1turn", play.map_or(BOOLEANS, |play| boolean(play.side_to_move() == Side::White)))?;
        let answer = probe.move_after(&format!("go {limits}"), probe.subject.patience)?;
        check_move(probe, moves, &answer.best_move)?;
        moves.push(answer.best_move);
    }
    Ok(None)
}
