//! Paths as the system's users write them. Every scratch folder has spaces and accents in its own path too.

use crate::harness::*;
use std::env::consts::EXE_SUFFIX;
use std::fs;

#[test]
fn whole_paths_serve_in_a_file_of_arguments_and_within_an_argument() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("new engines")).unwrap();
    let whole = |name: &str| scratch.path("new engines").join(name).display().to_string();
    let (engine, held, out) = (scratch.path(&format!("mock{EXE_SUFFIX}")), whole("télé"), whole("résultats"));
    let engine = engine.display();
    let flags = format!(
        "--game ugi:pile --judge \"'{engine}' queries=moves\" \\\n--each \"cmd={engine}\" depth=1 \"args='hold={held}'\""
    );
    scratch.write("flags", format!("{flags}\n--games 2 --out \"{out}\""));
    assert_eq!(scratch.run("@flags --json").summary()["games"], 2);
    assert!(fs::exists(held).unwrap());
    assert_eq!(Scratch::new().command(&format!("resume '{out}' --games 4 --json")).summary()["games"], 4);
}

#[test]
fn a_wildcard_names_several_folders() {
    let scratch = Scratch::new();
    for shard in 1..=2 {
        scratch.run(&format!("{QUICK} --games 4 --shard {shard}/2 --out shard-{shard}"));
    }
    assert_eq!(scratch.command("report shard-* --json").summary()["games"], 4);
}

#[test]
fn a_file_that_a_wrapper_names_bars_resuming_when_it_changes() {
    let scratch = Scratch::new();
    scratch.wrapper("engine", "network=weights.nnue");
    scratch.write("weights.nnue", "1");
    let flags = format!("{QUICK} --engine cmd=./engine --games 2 --out out");
    assert_eq!(scratch.run(&flags).status, Some(0));
    assert_has(
        &scratch.read("out/match.json"),
        &[if cfg!(windows) { "engine 1: mock.exe" } else { "engine 1: ./mock" }],
    );
    scratch.write("weights.nnue", "2");
    assert_has(&scratch.run(&flags).stderr, &["has since changed (engine 1: weights.nnue)"]);
}
