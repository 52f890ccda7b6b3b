//! `quintile solve --out`.

use crate::{DEEP_WIN, quintile, run};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::process::Stdio;

const JOURNAL: &str = "lemmas.1-of-1.jsonl";

fn arguments<'a>(position: &'a str, folder: &'a Path, flags: &[&'a str]) -> Vec<&'a str> {
    [&["solve", "--json", position, "--out", folder.to_str().unwrap()], flags].concat()
}

fn solve_in(folder: &Path, flags: &[&str]) -> Value {
    let (status, out, err) = run(&arguments(DEEP_WIN, folder, flags));
    assert_eq!(status, 0, "{err}");
    serde_json::from_str(&out).unwrap()
}

fn assert_proves(folder: &Path) {
    let proof = folder.join("proof.json");
    assert_eq!(solve_in(folder, &["--proof", proof.to_str().unwrap()])["result"], "p1win");
    assert_eq!(run(&["verify", proof.to_str().unwrap()]).0, 0);
}

fn names(found: &Value, key: &str) -> Vec<String> {
    serde_json::from_value(found[key].clone()).unwrap()
}

#[test]
fn shards_divide_the_replies_and_a_last_run_only_gathers_them() {
    let [whole, shared] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut proved = Vec::new();
    for shard in ["1/3", "2/3", "3/3"] {
        let found = solve_in(shared.path(), &["--shard", shard]);
        assert_eq!([&found["result"], &found["limit"], &found["attempt"]], ["unknown", "shard", "p1win"]);
        assert_eq!(found["open_replies"], json!({}));
        proved.extend(names(&found, "proved_replies"));
    }
    let mut replies = crate::position("hexquint", DEEP_WIN).legal_moves();
    replies.sort();
    proved.sort();
    assert_eq!(proved, replies);
    let nodes = |folder: &Path| solve_in(folder, &[])["nodes"].as_u64().unwrap();
    assert!(nodes(shared.path()) < nodes(whole.path()));
    assert_proves(shared.path());
}

#[test]
fn more_shards_than_replies_divide_the_next_replies() {
    let folder = tempfile::tempdir().unwrap();
    let count = crate::position("hexquint", DEEP_WIN).legal_moves().len();
    let [first, second] =
        [1, count + 1].map(|index| solve_in(folder.path(), &["--shard", &format!("{index}/{}", 2 * count)]));
    assert!(names(&first, "attack").len() == 2 && first["attack"] == second["attack"], "{first} {second}");
    assert!(names(&first, "proved_replies").iter().all(|name| !names(&second, "proved_replies").contains(name)));
}

#[test]
fn a_killed_run_with_a_torn_journal_keeps_its_lemmas() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join(JOURNAL);
    let mut child = quintile(&arguments(DEEP_WIN, folder.path(), &[])).stdout(Stdio::null()).spawn().unwrap();
    while !fs::read(&journal).is_ok_and(|bytes| bytes.ends_with(b"\n")) && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    _ = child.kill();
    child.wait().unwrap();
    let kept = fs::read_to_string(&journal).unwrap();
    assert!(!kept.is_empty());
    fs::write(&journal, format!("{kept}{}", &kept[..20])).unwrap();
    assert_proves(folder.path());
    assert!(fs::read_to_string(&journal).unwrap().starts_with(&kept));
}

#[cfg(unix)]
#[test]
fn a_full_disk_ends_the_run_with_its_cause_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "ulimit -f 2 && exec \"$@\"", "sh", env!("CARGO_BIN_EXE_quintile")]);
    let output = limited.args(arguments(DEEP_WIN, folder.path(), &["--shard", "1/1"])).output().unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && err.contains("cannot write") && err.contains(JOURNAL), "{err}");
    assert!(fs::read_to_string(folder.path().join(JOURNAL)).unwrap().ends_with("}\n"));
    assert_eq!(solve_in(folder.path(), &[])["result"], "p1win");
}

fn stored_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/solving-1")).unwrap().map(Result::unwrap)
    {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

#[test]
fn a_stored_folder_of_format_1_gives_its_result_and_its_proof() {
    let folder = stored_folder();
    assert_eq!(solve_in(folder.path(), &["--movetime", "1"])["result"], "p1win");
    assert_proves(folder.path());
}

#[test]
fn other_work_and_damaged_lemmas_are_refused() {
    let folder = stored_folder();
    let assert_refused = |position: &str, flags: &[&str], cause: &str| {
        let (status, out, err) = run(&arguments(position, folder.path(), flags));
        assert!(status == 2 && out.is_empty() && err.contains(cause), "{cause}: {err}");
    };
    assert_refused("startpos", &[], "other settings (fen");
    assert_refused(DEEP_WIN, &["--option", "MaxPlies=9"], "other settings (plies_left");
    assert_refused("startpos", &["--game", "babylon"], "a solver of its own");
    let whole = fs::read_to_string(folder.path().join(JOURNAL)).unwrap();
    for (old, new, cause) in [
        ("\"moves\":\"", "\"moves\":\"z9 ", "line 1: its move \"z9\" is illegal"),
        ("\"format\":1", "\"format\":2", "format 2 is newer"),
        ("p1win", "draw", "line 1: a lemma's result"),
    ] {
        fs::write(folder.path().join(JOURNAL), whole.replacen(old, new, 1)).unwrap();
        assert_refused(DEEP_WIN, &[], cause);
    }
}
