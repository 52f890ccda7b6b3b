//! The checks of an engine that speaks UHP.

use super::finding::{Checked, Fault, fail, ok, warn};
use super::probe::{Probe, leaves};
use super::rules::{Agreement, compare_list, compare_samples};
use super::samples::sample_game;
use crate::base::text::excerpt;
use crate::referee::{Board, Rules};
use crate::rules::{Outcome, Verdict};
use crate::talk::drivers::uhp::{self, GameState, ReplyLines};
use std::time::{Duration, Instant};

/// How far into a sample game the searches are tried.
const OPENING_PLIES: usize = 8;

fn read(probe: &mut Probe, timeout: Duration) -> Result<Vec<String>, Fault> {
    let mut reply = ReplyLines::default();
    probe.expect("ok", timeout, |_, line| reply.take(line))
}

/// Starts the engine, and returns what it prints unasked.
pub fn greet(probe: &mut Probe) -> Result<Vec<String>, Fault> {
    probe.spawn()?;
    let info = read(probe, probe.subject.patience)?;
    probe.greeting.name = info.iter().find_map(|line| uhp::id_name(line)).map(excerpt);
    Ok(info)
}

/// Sends a command to an engine that has its options, and returns the reply, which may be an error.
fn try_ask(probe: &mut Probe, command: &str, timeout: Duration) -> Result<Vec<String>, Fault> {
    if !probe.is_running() {
        greet(probe)?;
        set_options(probe)?;
    }
    probe.send(command)?;
    read(probe, timeout)
}

fn ask(probe: &mut Probe, command: &str) -> Result<Vec<String>, Fault> {
    let reply = try_ask(probe, command, probe.subject.patience)?;
    match reply.iter().find(|line| uhp::is_error(line)) {
        Some(error) => fail(format!("'{}' got '{}'", excerpt(command), excerpt(error))),
        None => Ok(reply),
    }
}

/// Sends a command whose reply must be the GameString of a game with this many plies.
fn ask_state(probe: &mut Probe, command: &str, plies: usize) -> Result<GameState, Fault> {
    let line = ask(probe, command)?.into_iter().next().unwrap_or_default();
    match GameState::parse(&line).filter(|state| state.plies == plies && state.mover.index() == plies % 2) {
        Some(state) => Ok(state),
        None => fail(format!("'{}' got '{}', not a GameString of {plies} moves", excerpt(command), excerpt(&line))),
    }
}

fn set_options(probe: &mut Probe) -> Result<(), Fault> {
    for wanted in probe.subject.options.clone() {
        let command = uhp::set_option(&probe.greeting.options, &wanted.name, &wanted.value).map_err(Fault::Setup)?;
        ask(probe, &command)?;
    }
    Ok(())
}

fn game_type(probe: &Probe) -> String {
    probe.subject.rules.as_ref().and_then(|rules| uhp::game_type(&rules.name())).unwrap_or_default()
}

/// Loads the first moves of a game by its GameString, and returns that position.
fn load_opening(probe: &mut Probe) -> Result<Box<dyn Board>, Fault> {
    let start = || probe.subject.rules.as_ref().ok_or("no game".into()).and_then(|rules| rules.board(None));
    let mut board = start().map_err(Fault::Setup)?;
    let mut moves = sample_game(board.as_mut(), 1);
    moves.drain(OPENING_PLIES..).for_each(|_| board.undo());
    let turn = format!("White[{}]", OPENING_PLIES / 2 + 1);
    let command = format!("newgame {};InProgress;{turn};{}", game_type(probe), uhp::move_string(&moves.join(";")));
    ask_state(probe, &command, OPENING_PLIES).map(|_| board)
}

pub fn info(probe: &mut Probe) -> Checked {
    let info = ask(probe, "info")?;
    let Some(name) = info.first().and_then(|line| uhp::id_name(line)) else {
        return fail("its first line is not 'id NAME'");
    };
    if probe.subject.game.is_none() {
        let is_listed =
            |&&(letter, _): &&(char, &str)| uhp::missing_expansion(&format!("Base+{letter}"), &info).is_none();
        let letters: String = uhp::EXPANSIONS.iter().filter(is_listed).map(|&(letter, _)| letter).collect();
        probe.subject.rules = Rules::parse(&format!("hive {letters}")).ok();
    }
    match uhp::missing_expansion(&game_type(probe), &info) {
        Some(expansion) => fail(format!("it does not list the {expansion}")),
        None => ok(format!("{}; the later checks are in {}", excerpt(name), game_type(probe))),
    }
}

pub fn options(probe: &mut Probe) -> Checked {
    probe.greeting.options.clear();
    for line in ask(probe, "options")? {
        let Some(option) = uhp::option(&line) else { return fail(format!("'{}' is not an option", excerpt(&line))) };
        probe.greeting.options.push(option);
    }
    set_options(probe)?;
    ok(format!("{} declared", probe.greeting.options.len()))
}

pub fn new_game(probe: &mut Probe) -> Checked {
    ask_state(probe, "newgame", 0)?;
    ask_state(probe, &format!("newgame {}", game_type(probe)), 0)?;
    ok("it answers with the GameString")
}

pub fn game_string(probe: &mut Probe) -> Checked {
    let mut board = load_opening(probe)?;
    compare_valid_moves(probe, board.as_mut())?;
    ok("it loads a game")
}

pub fn invalid_move(probe: &mut Probe) -> Checked {
    ask_state(probe, &format!("newgame {}", game_type(probe)), 0)?;
    ask_state(probe, "play wA1", 1)?;
    for command in ["play wA2 wA1-", "play bA1 bQ-", "play nonsense", "pass"] {
        if !try_ask(probe, command, probe.subject.patience)?.iter().any(|line| uhp::is_error(line)) {
            return fail(format!("it took '{command}' after 'play wA1'"));
        }
    }
    ask_state(probe, "play bA1 wA1-", 2)?;
    ok("each was refused, and changed nothing")
}

pub fn undo(probe: &mut Probe) -> Checked {
    let mut board = load_opening(probe)?;
    ask_state(probe, "undo", OPENING_PLIES - 1)?;
    ask_state(probe, "undo 2", OPENING_PLIES - 3)?;
    (0..3).for_each(|_| board.undo());
    compare_valid_moves(probe, board.as_mut())?;
    ok("it takes back one move, and two")
}

fn search(probe: &mut Probe, command: &str, timeout: Duration) -> Checked {
    let mut board = load_opening(probe)?;
    let started = Instant::now();
    let (text, _) = uhp::best_move(try_ask(probe, command, timeout)?.last().map_or("", String::as_str));
    let took = started.elapsed();
    board.play(&text).or_else(|cause| fail(format!("'{command}' gave an {cause}")))?;
    ask_state(probe, &format!("play {text}"), OPENING_PLIES + 1)?;
    ok(format!("'{command}' gave {} after {} ms", excerpt(&text), took.as_millis()))
}

pub fn depth(probe: &mut Probe) -> Checked {
    search(probe, "bestmove depth 1", probe.subject.patience)
}

pub fn time(probe: &mut Probe) -> Checked {
    search(probe, "bestmove time 00:00:01", Duration::from_secs(1) + probe.subject.margin)
}

fn compare_valid_moves(probe: &mut Probe, board: &mut dyn Board) -> Result<(), Fault> {
    let listed = ask(probe, "validmoves")?.into_iter().next().unwrap_or_default();
    compare_list(board, listed.split(';').map(str::trim).filter(|text| !text.is_empty()), "validmoves")
}

pub fn rules(probe: &mut Probe) -> Checked {
    compare_samples(probe, |probe, board, moves| {
        compare(probe, board, moves).map_err(|fault| fault.within(&uhp::move_string(&moves.join(";"))))
    })
}

fn compare(probe: &mut Probe, board: &mut dyn Board, moves: &[String]) -> Result<Agreement, Fault> {
    let command =
        moves.last().map_or(format!("newgame {}", game_type(probe)), |name| format!("play {}", uhp::move_string(name)));
    let claimed = ask_state(probe, &command, moves.len())?.verdict;
    let outcome = board.outcome();
    // UHP has no rule on repetition, and engines have several.
    let is_early_draw = || claimed == Some(Verdict::Draw) && has_occurred(probe, board.key(), moves);
    match claimed {
        None if outcome.is_none() => compare_valid_moves(probe, board).map(|()| Agreement::Full),
        _ if claimed == outcome.map(|end| end.verdict) => Ok(Agreement::Full),
        None if outcome == Some(Outcome::REPETITION) => Ok(Agreement::Tolerated),
        _ if is_early_draw() => Ok(Agreement::Tolerated),
        _ => {
            let [claimed, due] = [claimed, outcome.map(|end| end.verdict)].map(|it| it.map_or("none", Verdict::word));
            fail(format!("its GameString has the result {claimed}, not {due}"))
        }
    }
}

/// Whether a position came earlier in the game.
fn has_occurred(probe: &Probe, key: u64, moves: &[String]) -> bool {
    let Some(Ok(mut board)) = probe.subject.rules.as_ref().map(|rules| rules.board(None)) else { return false };
    moves.iter().any(|name| board.key() == key || board.play(name).is_err())
}

pub fn unknown_command(probe: &mut Probe) -> Checked {
    match try_ask(probe, "no-such-command", probe.subject.patience)?.iter().any(|line| uhp::is_error(line)) {
        true => ok("it answered 'err'"),
        false => warn("it answered 'ok' with no 'err'"),
    }
}

pub fn exit(probe: &mut Probe) -> Checked {
    ask(probe, "info")?;
    probe.send("exit")?;
    leaves(probe, "'exit'")
}

pub fn end_of_input(probe: &mut Probe) -> Checked {
    ask(probe, "info")?;
    probe.close_input()?;
    leaves(probe, "its input ended")
}
