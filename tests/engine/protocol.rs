//! Replays the examples of `protocol.md`: each `ugi` block is a fresh engine, and `> ` marks what it is sent.
//!
//! What a search finds may change from release to release, so its reports are checked only for their form, and its
//! move only for being legal, unless the example shows a win in one.

use crate::driver::{Engine, games, search_info};
use quintile::internal::talk::engine::Options;
use std::collections::BTreeSet;

const MANUAL: &str = include_str!("../../protocol.md");

fn examples() -> Vec<Vec<&'static str>> {
    let blocks = MANUAL.split("```ugi").skip(1);
    blocks.map(|block| block.lines().skip(1).take_while(|&line| line != "```").collect()).collect()
}

/// The lines with whatever may vary taken out.
fn settled(lines: &[impl AsRef<str>], engine: &mut Engine) -> Vec<String> {
    let mut settled: Vec<String> = Vec::new();
    for line in lines.iter().map(AsRef::as_ref) {
        let words: Vec<&str> = line.split(' ').collect();
        let next = match words[..] {
            ["info", "depth", depth, "nodes", nodes, "time", _] => format!("info depth {depth} nodes {nodes}"),
            ["info", "depth", ..] => {
                assert_eq!(engine.query(&format!("islegal {}", search_info(line).pv[0])), "true", "{line}");
                settled.pop_if(|last| last.starts_with("a report"));
                if line.contains(" mate 1 ") { "a report of a win in one" } else { "a report" }.into()
            }
            ["bestmove", name] if settled.last().is_some_and(|last| last == "a report") => {
                format!("bestmove, legal: {}", engine.query(&format!("islegal {name}")))
            }
            // The order of the legal moves is no promise.
            ["response", ref moves @ ..]
                if moves.iter().all(|name| engine.query(&format!("islegal {name}")) == "true") =>
            {
                format!("moves {:?}", moves.iter().collect::<BTreeSet<_>>())
            }
            ["eval", "cp", _, "for", side] => format!("eval for {side}"),
            ["id", "name", name, _] => format!("id name {name}"),
            _ => line.into(),
        };
        settled.push(next);
    }
    settled
}

#[test]
fn every_example_runs_as_shown() {
    assert!(examples().len() >= 10);
    for example in examples() {
        let mut engine = Engine::start(&[]);
        // An exchange is some commands and then their replies. No example changes the position after a search in one.
        for exchange in example.chunk_by(|line, next| line.starts_with("> ") || !next.starts_with("> ")) {
            let commands: Vec<&str> = exchange.iter().filter_map(|line| line.strip_prefix("> ")).collect();
            let replies = engine.replies(&commands.join("\n"));
            let shown = &exchange[commands.len()..];
            assert_eq!(settled(&replies, &mut engine), settled(shown, &mut engine), "{commands:?}");
        }
    }
}

#[test]
fn every_option_and_game_is_described() {
    for option in Options::default().declarations() {
        assert!(MANUAL.contains(&format!("| `{}` |", option.name)), "{}", option.name);
    }
    for game in games() {
        assert!(MANUAL.contains(&format!("> setoption name Game value {game}")), "{game}");
    }
}
