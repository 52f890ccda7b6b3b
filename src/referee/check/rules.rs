//! The check of an engine's rules, position by position, over many games.

use super::finding::{Checked, Fault, fail, ok, skip};
use super::probe::Probe;
use super::samples::sample_game;
use super::whole_game::{check_move, check_standing};
use crate::base::text::excerpt;
use crate::referee::report::figures::{by_frequency, counted};
use crate::referee::{Board, Rules};
use crate::talk::drivers::Protocol;
use std::collections::BTreeMap;

/// An engine that cannot list its moves is made to search in every so many positions.
const SEARCH_INTERVAL: usize = 8;

/// Compares an engine with the rules in one sample game. It is called at the start, and after each move.
pub type Comparison = fn(&mut Probe, &mut dyn Board, &[String]) -> Result<Agreement, Fault>;

#[derive(PartialEq, Eq)]
pub enum Agreement {
    Full,
    /// The engine ended the game in a way that its protocol allows.
    Tolerated,
}

pub fn rules(probe: &mut Probe) -> Checked {
    compare_samples(probe, |probe, board, moves| {
        compare(probe, board, moves).map(|()| Agreement::Full).map_err(|fault| fault.within(&probe.command_for(moves)))
    })
}

pub fn compare_samples(probe: &mut Probe, compare: Comparison) -> Checked {
    let Some(rules) = probe.subject.rules.clone() else { return skip("the rules of this game are not known here") };
    let start = || rules.board(None).map_err(Fault::Setup);
    let mut positions = 0;
    let mut endings = BTreeMap::new();
    for index in 0..probe.subject.sample_games {
        let moves = sample_game(start()?.as_mut(), index);
        let mut board = start()?;
        for plies in 0..=moves.len() {
            positions += 1;
            if compare(probe, board.as_mut(), &moves[..plies])? == Agreement::Tolerated {
                break;
            }
            match moves.get(plies) {
                Some(name) => drop(board.play(name).map_err(Fault::Setup)?),
                None => *endings.entry(board.outcome().map_or("unfinished", |end| end.ending)).or_default() += 1,
            }
        }
    }
    let games = counted(probe.subject.sample_games, "game");
    ok(format!("no difference in {positions} positions of {games} ({})", by_frequency(&endings)))
}

fn compare(probe: &mut Probe, board: &mut dyn Board, moves: &[String]) -> Result<(), Fault> {
    if moves.is_empty() {
        probe.new_game()?;
    }
    probe.set_moves(moves)?;
    let mut has_listed = false;
    if probe.subject.protocol == Protocol::Ugi {
        check_standing(probe, Some(board))?;
        compare_fen(probe, board)?;
        has_listed = board.outcome().is_some() || compare_legal_moves(probe, board)?;
    }
    let is_due = !has_listed && board.outcome().is_none() && moves.len() % SEARCH_INTERVAL == SEARCH_INTERVAL - 1;
    if let Some(&limits) = probe.working_limits.first().filter(|_| is_due) {
        let answer = probe.move_after(&format!("go {limits}"), probe.subject.patience)?;
        check_move(probe, moves, &answer.best_move)?;
    }
    Ok(())
}

/// Programs differ on the last fields of a FEN of chess, but a built-in game has one definition.
fn compare_fen(probe: &mut Probe, board: &dyn Board) -> Result<(), Fault> {
    let Some(rules @ Rules::BuiltIn(_)) = probe.subject.rules.clone() else { return Ok(()) };
    let Some(theirs) = probe.try_query("fen")? else { return Ok(()) };
    let ours = board.fen();
    let respelt = |fen: &str| rules.board(Some(fen)).map(|read| read.fen()).ok();
    if theirs == ours || respelt(&theirs).is_some_and(|theirs| Some(theirs) == respelt(&ours)) {
        return Ok(());
    }
    fail(format!("'query fen' got '{}', not '{ours}'", excerpt(&theirs)))
}

/// Returns whether the engine lists its moves.
fn compare_legal_moves(probe: &mut Probe, board: &mut dyn Board) -> Result<bool, Fault> {
    if let Some(listed) = probe.try_query("moves")? {
        return compare_list(board, listed.split_whitespace(), "query moves").map(|()| true);
    }
    for name in board.legal_moves() {
        match probe.try_query(&format!("islegal {name}"))? {
            Some(answer) if answer == "false" => return fail(format!("'query islegal' refuses the legal move {name}")),
            Some(_) => {}
            None => break,
        }
    }
    Ok(false)
}

/// The moves may come in any order and any spelling.
pub fn compare_list<'a>(
    board: &mut dyn Board,
    listed: impl Iterator<Item = &'a str>,
    command: &str,
) -> Result<(), Fault> {
    let mut unlisted: BTreeMap<String, bool> = board.legal_moves().into_iter().map(|name| (name, true)).collect();
    for text in listed {
        let name =
            if unlisted.contains_key(text) { Ok(text.into()) } else { board.play(text).inspect(|_| board.undo()) };
        let Ok(name) = name else { return fail(format!("'{command}' lists the illegal move '{}'", excerpt(text))) };
        unlisted.insert(name, false);
    }
    match unlisted.into_iter().find(|&(_, is_unlisted)| is_unlisted) {
        Some((name, _)) => fail(format!("'{command}' leaves out the legal move {name}")),
        None => Ok(()),
    }
}
