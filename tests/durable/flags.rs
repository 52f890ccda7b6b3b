//! Every argument of the five programs that may name a file is classified here, and each output is put to the test.

use crate::harness::Scratch;
use crate::{assert_refused, assert_refused_untouched, succeed};
use std::collections::BTreeSet;
use std::fs;

const PROGRAMS: [&str; 5] = ["quintile", "quintile-referee", "quintile-gtp", "quintile-uhp", "quintile-web"];

const MATCH: &str = "--game babylon --each cmd=./mock depth=1 --games 2";
const TUNE: &str = "--game babylon --engine cmd=./mock args=tunable=1 depth=1 --parameter Pawn=40:0:200 --games 2";
const TRAIN: &str = "--game quad --games 4 --nodes 20 --epochs 1 --hidden 64 --match-games 0 --rounds 1";

/// What these arguments name is only read. A positional one that names a path is always an input.
const INPUTS: [&str; 4] = [
    "quintile solve --positions",
    "quintile train --start",
    "quintile-referee match --openings",
    "quintile-referee tune --openings",
];

/// Each flag for a file, with the other arguments of a quick run.
const FILES: [(&str, &str); 9] = [
    ("quintile map --out", "--game babylon-2-2 --depth 1"),
    ("quintile puzzles --html", "--game quad --count 1 --plies 1"),
    ("quintile render --out", ""),
    ("quintile solve --proof", "--game babylon-2-2 --memory 1"),
    ("quintile-referee match --log", MATCH),
    ("quintile-referee ratings --html", "played"),
    ("quintile-referee report --html", "played"),
    ("quintile-referee tune --html", TUNE),
    ("quintile-referee tune --log", TUNE),
];

/// Each flag for a folder, likewise.
const FOLDERS: [(&str, &str); 10] = [
    ("quintile --man", ""),
    ("quintile convert --out", concat!("--to pgn '", env!("CARGO_MANIFEST_DIR"), "/tests/data/boardspace.sgf'")),
    ("quintile solve --out", "--game quad --memory 1 'startpos moves d4 a1 d1 a8 d3'"),
    ("quintile train --out", TRAIN),
    ("quintile-gtp --man", ""),
    ("quintile-referee --man", ""),
    ("quintile-referee match --out", MATCH),
    ("quintile-referee tune --out", TUNE),
    ("quintile-uhp --man", ""),
    ("quintile-web --man", ""),
];

/// The flags that may name a path, by their type, the name of their value or their help.
///
/// The completions for zsh are made from the definitions, and have every argument, even a hidden one. A line is
/// `(COMMAND)`, `'--FLAG=[HELP]:VALUE:COMPLETER' \` or, for a positional argument, `':NAME -- HELP:COMPLETER' \`.
fn path_flags(scratch: &Scratch, program: &str) -> BTreeSet<String> {
    let mut command = program.to_owned();
    let mut flags = BTreeSet::new();
    for line in succeed(scratch, &format!("{program} --completions zsh")).stdout.lines().map(str::trim) {
        if let Some(name) = line.strip_prefix('(').and_then(|line| line.strip_suffix(')')) {
            command = format!("{program} {name}");
        }
        let Some(argument) = line.strip_prefix('\'').filter(|_| line.ends_with("' \\")) else { continue };
        let (flag, rest) = argument.split_once("=[").unwrap_or(("", argument));
        let (help, value) = rest.rsplit_once("]:").unwrap_or((rest, rest));
        let has_word = |text: &str, words: &[&str]| {
            text.split(|letter: char| !letter.is_alphabetic()).any(|word| words.contains(&word))
        };
        let is_path = value.contains(":_files") || has_word(value, &["FILE", "DIR", "FOLDER", "PATH", "NETWORK"]);
        let says_written =
            has_word(&help.to_lowercase(), &["write", "written", "save", "append"]) && !value.contains(":(");
        match flag.rfind("--") {
            Some(start) if is_path || says_written => drop(flags.insert(format!("{command} {}", &flag[start..]))),
            _ => assert!(!(says_written && argument.starts_with([':', '*']) && is_path), "{command}: {line}"),
        }
    }
    flags
}

#[test]
fn every_flag_that_may_name_a_path_is_classified() {
    let scratch = Scratch::new();
    let found: BTreeSet<String> = PROGRAMS.iter().flat_map(|program| path_flags(&scratch, program)).collect();
    let outputs = FILES.iter().chain(&FOLDERS).map(|(flag, _)| flag);
    assert_eq!(found, INPUTS.iter().chain(outputs).map(|flag| flag.to_string()).collect());
}

#[test]
fn every_output_file_is_guarded() {
    let scratch = Scratch::new();
    succeed(&scratch, &format!("quintile-referee match {MATCH} --out played"));
    for (number, (flag, rest)) in FILES.into_iter().enumerate() {
        // With no ending, only the contents can tell.
        let line = |file: &str| format!("{flag} {number}/{file} {rest}");
        assert_refused(&scratch, &line("own"), &["cannot write", "there is no folder"]);
        fs::create_dir(scratch.path(&number.to_string())).unwrap();
        for contents in
            [scratch.read("played/games.pgn"), scratch.read("played/games.jsonl"), "<!DOCTYPE html><html>".into()]
        {
            scratch.write(&format!("{number}/other"), contents);
            assert_refused_untouched(&scratch, &line("other"), &number.to_string(), &["would overwrite"]);
        }
        assert_refused(&scratch, &line("new.pgn"), &["is not a .pgn file"]);
        assert_refused(&scratch, &line(""), &["it is a folder"]);
        for _ in 0..2 {
            succeed(&scratch, &line("own"));
        }
        assert!(!scratch.read(&format!("{number}/own")).is_empty());
        assert_eq!(scratch.files(&number.to_string()).len(), 2, "{flag} left a draft");
    }
}

#[test]
fn every_output_folder_is_guarded() {
    for (flag, rest) in FOLDERS {
        let scratch = Scratch::new();
        let line = |folder: &str| format!("{flag} {folder} {rest}");
        fs::create_dir(scratch.path("own")).unwrap();
        scratch.write("own/summary.tmp", "notes\n");
        succeed(&scratch, &line("own"));
        succeed(&scratch, &line("own"));
        assert_eq!(scratch.read("own/summary.tmp"), "notes\n");
        assert_refused(&scratch, &line("own/summary.tmp"), &["cannot write"]);
        for path in scratch.files("own").into_keys().filter(|path| !path.ends_with("summary.tmp")) {
            let name = path.file_name().unwrap().to_str().unwrap();
            fs::create_dir(scratch.path(name)).unwrap();
            scratch.write(&format!("{name}/{name}"), "someone's work");
            assert_refused_untouched(&scratch, &line(name), name, &[name]);
        }
    }
}
