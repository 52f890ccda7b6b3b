//! The checks that need no search: start-up, options, queries and leaving.

use super::finding::{Checked, Fault, fail, ok, skip, warn};
use super::probe::{BOOLEANS, Probe, leaves};
use super::rules::compare_list;
use super::uhp;
use crate::games::Variant;
use crate::referee::Rules;
use crate::talk::drivers::{Protocol, watch_start};
use crate::talk::ugi::{OptionKind, parse_bool, same_name};
use std::time::Instant;

pub fn handshake(probe: &mut Probe) -> Checked {
    let started = Instant::now();
    let protocol = probe.subject.protocol;
    let launch = probe.subject.launch.clone();
    let greet = || if protocol == Protocol::Uhp { uhp::greet(probe).map(drop) } else { probe.start() };
    watch_start(&launch, protocol, greet, |fault| matches!(fault, Fault::Engine(_)))
        .or_else(|mismatch| fail(format!("{mismatch}; add --proto {}", mismatch.spoken.key())))??;
    let answer = protocol.dialect().map_or("ok", |dialect| dialect.greeted);
    ok(format!("'{answer}' after {} ms", started.elapsed().as_millis()))
}

pub fn isready(probe: &mut Probe) -> Checked {
    probe.configure()?;
    probe.synchronise()?;
    ok("answered each time")
}

pub fn new_game(probe: &mut Probe) -> Checked {
    probe.new_game()?;
    if probe.subject.game.is_none() && probe.subject.rules.is_none() {
        probe.subject.rules = recognised_game(probe)?;
    }
    match &probe.subject.rules {
        Some(rules) => ok(format!("the game is {}, whose rules judge the later checks", rules.name())),
        None => ok("no built-in game is named or recognised, so the engine is judged by its own answers"),
    }
}

/// The built-in game that the engine names, or else the only one with its start position.
fn recognised_game(probe: &mut Probe) -> Result<Option<Rules>, Fault> {
    if let Some(name) = probe.try_query("game")? {
        return Ok(Rules::parse(&name).ok().filter(|rules| !rules.is_foreign()));
    }
    let Some(fen) = probe.try_query("fen")? else { return Ok(None) };
    let mut candidates = Variant::published();
    candidates.retain(|variant| variant.start().fen() == fen);
    Ok(candidates.pop().filter(|_| candidates.is_empty()).map(Rules::BuiltIn))
}

pub fn identity(probe: &mut Probe) -> Checked {
    match (&probe.greeting.name, &probe.greeting.author) {
        (Some(name), Some(author)) => ok(format!("{name}, by {author}")),
        (None, _) => fail("it sent no 'id name'"),
        (_, None) => fail("it sent no 'id author'"),
    }
}

pub fn options(probe: &mut Probe) -> Checked {
    if let Some(line) = &probe.greeting.malformed_option {
        return fail(format!("'{line}' has no name or no type"));
    }
    probe.new_game()?;
    let options = probe.greeting.options.clone();
    for option in &options {
        let is_own_book = same_name(&option.name, "OwnBook") && probe.subject.protocol == Protocol::Ugi;
        if is_own_book && parse_bool(&option.default) == Some(true) {
            return fail("OwnBook is on by default, which UGI forbids");
        }
        // Setting these would undo what the user chose, or press a button.
        let is_chosen = probe.subject.options.iter().any(|chosen| same_name(&chosen.name, &option.name));
        if is_chosen
            || ["Game", "UCI_Chess960"].iter().any(|ours| same_name(&option.name, ours))
            || !matches!(option.kind, OptionKind::Check | OptionKind::Spin { .. } | OptionKind::Decimal { .. })
        {
            continue;
        }
        if let Err(cause) = option.check_value(&option.default) {
            return fail(format!("a default is not a valid value: {cause}"));
        }
        probe.send(&format!("setoption name {} value {}", option.name, option.default))?;
        probe.synchronise()?;
    }
    ok(format!("{} declared", options.len()))
}

pub fn p1turn(probe: &mut Probe) -> Checked {
    probe.new_game()?;
    let valid = if probe.subject.rules.is_some() { &["true"] } else { BOOLEANS };
    ok(format!("{} at the start", probe.query("p1turn", valid)?))
}

pub fn gameover(probe: &mut Probe) -> Checked {
    probe.new_game()?;
    ok(format!("{} at the start", probe.query("gameover", &["false"])?))
}

pub fn result(probe: &mut Probe) -> Checked {
    probe.new_game()?;
    ok(format!("{} at the start", probe.query("result", &["none"])?))
}

/// The extensions with which a referee checks the moves of a game that it does not know.
pub fn legality(probe: &mut Probe) -> Checked {
    probe.new_game()?;
    let Some(listed) = probe.try_query("moves")? else {
        if probe.try_query("islegal 0000")?.is_some_and(|answer| answer == "false") {
            return ok("it answers 'query islegal'");
        }
        return match probe.subject.rules {
            Some(_) => skip("it does not answer 'query moves', which is optional"),
            None => warn("it answers neither 'query moves' nor 'query islegal', so its matches cannot check moves"),
        };
    };
    if let Some(Ok(mut board)) = probe.subject.rules.as_ref().map(|rules| rules.board(None)) {
        compare_list(board.as_mut(), listed.split_whitespace(), "query moves")?;
    }
    match listed.split_whitespace().count() {
        0 => fail("it lists no move at the start"),
        count => ok(format!("'query moves' lists {count} at the start")),
    }
}

pub fn unknown_command(probe: &mut Probe) -> Checked {
    probe.new_game()?;
    probe.send("no-such-command")?;
    probe.send("isready")?;
    match probe.expect("readyok", probe.subject.patience, |_, line| (line == "readyok").then_some(())) {
        Ok(()) => ok("it read on"),
        Err(Fault::Engine(seen)) => {
            probe.kill();
            warn(seen)
        }
        Err(fault) => Err(fault),
    }
}

pub fn quit(probe: &mut Probe) -> Checked {
    probe.new_game()?;
    probe.send("quit")?;
    leaves(probe, "'quit'")
}

pub fn end_of_input(probe: &mut Probe) -> Checked {
    probe.new_game()?;
    probe.close_input()?;
    leaves(probe, "its input ended")
}
