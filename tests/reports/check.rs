//! `quintile-referee check`, on our engine and on engines with one fault each.

use crate::fixtures::referee;
use quintile::internal::games::listings;
use serde_json::Value;

const ENGINE: &str = env!("CARGO_BIN_EXE_quintile");

fn with_verdict<'a>(findings: &'a Value, verdict: &str) -> Vec<&'a str> {
    let checks = findings["checks"].as_array().unwrap().iter();
    checks.filter(|check| check["verdict"] == verdict).map(|check| check["check"].as_str().unwrap()).collect()
}

#[test]
fn our_engine_passes_in_every_game() {
    for game in listings().map(|game| game.name).chain(["ugi:quad"]) {
        let ran = referee(&[
            &"check",
            &"--game",
            &game,
            &"--games=4",
            &"--margin=20000",
            &"--response-timeout=60",
            &"--json",
            &"--",
            &ENGINE,
        ]);
        let skipped: &[&str] = if game.starts_with("ugi:") { &["rules"] } else { &[] };
        assert!(ran.status == 0 && with_verdict(&ran.json(), "skip") == skipped, "{game}: {}", ran.out);
    }
}

#[test]
fn bad_usage_is_refused_before_any_finding_fails() {
    for (flag, program, cause) in [
        ("--game=hexquint", "./no-such-engine", "no such file"),
        ("--game=hexquit", ENGINE, "the nearest name is hexquint"),
        ("--option=Hsah=1", ENGINE, "the nearest is Hash"),
    ] {
        let ran = referee(&[&"check", &flag, &"--", &program]);
        assert!(ran.status == 2 && ran.err.contains(cause) && !ran.out.contains("FAIL"), "{}{}", ran.out, ran.err);
    }
}

#[cfg(unix)]
mod faults {
    use super::*;
    use crate::fixtures::{Ran, data};

    /// A fault that is shown by silence costs a wait of `margin`; the others can be given all the time they need.
    fn check(fault: &str, margin: u32, flags: &str) -> Ran {
        let (margin, script) = (format!("--margin={margin}"), data("reports/faulty-engine.sh"));
        referee(&[&"check", &margin, &"--response-timeout=60", &flags, &"--", &"sh", &script, &fault])
    }

    #[test]
    fn each_fault_fails_its_own_check_and_no_other() {
        for (fault, failed) in [
            ("none", &[][..]),
            ("dies-of-unknown-queries", &[]),
            ("exits", &["handshake"]),
            ("anonymous", &["identity"]),
            ("bad-default", &["options"]),
            ("never-wins", &["whole-game"]),
            ("illegal-later", &["clocks", "whole-game"]),
            ("ignores-fen", &["position"]),
            ("moves-twice", &["nodes"]),
            ("moves-when-idle", &["stop-when-idle"]),
            ("isready-stops", &["isready-in-search"]),
        ] {
            let ran = check(fault, 20_000, "--json");
            assert_eq!(with_verdict(&ran.json(), "fail"), failed, "{fault}: {}", ran.out);
            assert_eq!(ran.status, i32::from(!failed.is_empty()), "{fault}");
        }
    }

    fn assert_fails(fault: &str, checks: &[&str]) {
        let ran = check(fault, 300, "--game=ugi:count");
        for name in checks {
            let line = ran.out.lines().find(|line| line.starts_with(&format!("FAIL  {name} ")));
            assert!(ran.status == 1 && line.is_some_and(|line| line.contains("To mend: ")), "{name}: {}", ran.out);
        }
    }

    #[test]
    fn an_engine_that_reads_no_input_in_a_search_fails() {
        assert_fails("deaf", &["stop", "infinite", "isready-in-search", "quit-in-search", "end-of-input-in-search"]);
    }

    #[test]
    fn an_engine_that_reads_the_wrong_clock_or_never_leaves_fails() {
        assert_fails("wrong-clock", &["clocks"]);
        assert_fails("stays", &["quit", "end-of-input"]);
    }

    #[test]
    fn a_built_in_game_is_judged_by_its_rules() {
        let ran = check("none", 20_000, "--game=hexquint");
        assert!(ran.status == 1 && ran.out.contains("it played an illegal move 'one'"), "{}", ran.out);
    }
}
