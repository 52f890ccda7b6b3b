//! `quintile train`, as a user runs it.

use assert_cmd::Command;
use std::fs;
use std::path::Path;

fn quintile(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quintile"));
    command.args(arguments.split(' '));
    command
}

fn train(out: &Path, more: &str) -> assert_cmd::assert::Assert {
    quintile(&format!("train --game hexnut --games 12 --nodes 50 --epochs 2 {more} --out")).arg(out).assert()
}

fn stderr(assert: assert_cmd::assert::Assert) -> String {
    String::from_utf8_lossy(&assert.get_output().stderr).into()
}

#[test]
fn jobs_shards_and_interruptions_do_not_change_the_network() {
    let work = tempfile::tempdir().unwrap();
    let (whole, broken) = (work.path().join("whole"), work.path().join("broken"));
    train(&whole, "--rounds 2").success();

    train(&broken, "--rounds 2 --shard 1/3").success();
    train(&broken, "--rounds 2 --shard 3/3 --jobs 2").success();
    assert!(!broken.join("round-1.nnue").exists());
    let shard = broken.join("round-1.1-of-3.jsonl");
    let games = fs::read(&shard).unwrap();
    fs::write(&shard, &games[..games.len() - 40]).unwrap();
    train(&broken, "--rounds 2 --shard 1/3").success();
    assert_eq!(fs::read(&shard).unwrap(), games);
    train(&broken, "--rounds 1 --jobs 2").success();
    train(&broken, "--rounds 2").success();

    let network = |folder: &Path, round| fs::read(folder.join(format!("round-{round}.nnue"))).unwrap();
    assert!(network(&whole, 2) == network(&broken, 2));
    assert!(network(&whole, 1) != network(&whole, 2));
    assert!(stderr(train(&whole, "--seed 2").code(2)).contains("other settings"));
}

#[test]
fn a_stored_folder_of_format_1_is_fitted_and_its_network_is_loaded() {
    let work = tempfile::tempdir().unwrap();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/training-1");
    for name in ["train.json", "round-1.1-of-1.jsonl"] {
        fs::copy(sample.join(name), work.path().join(name)).unwrap();
    }
    train(work.path(), "--rounds 1").success();
    let games = |folder: &Path| fs::read(folder.join("round-1.1-of-1.jsonl")).unwrap();
    assert_eq!(games(work.path()), games(&sample));

    let evaluate = |game: &str, network: &Path| {
        quintile(&format!("--game {game} --option"))
            .arg(format!("EvalFile={}", network.display()))
            .write_stdin("eval\n")
            .assert()
    };
    let fitted = work.path().join("round-1.nnue");
    let [shipped, own] =
        [Path::new(""), &fitted].map(|network| evaluate("hexnut", network).success().get_output().stdout.clone());
    assert_ne!(shipped, own);
    evaluate("hexquint", &sample.join("../network-1.nnue")).success();
    assert!(stderr(evaluate("hexquint", &fitted).code(2)).contains("\"hexnut-1\" network"));
    assert!(stderr(evaluate("hexnut", &sample.join("train.json")).code(2)).contains("not a Quintile network"));
}

#[test]
fn games_saved_by_an_editor_are_not_cut() {
    let work = tempfile::tempdir().unwrap();
    train(work.path(), "--shard 1/1").success();
    let path = work.path().join("round-1.1-of-1.jsonl");
    let text = fs::read_to_string(&path).unwrap();
    let utf16 = std::iter::once(0xFEFF).chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for (saved, status) in [(text.replace('\n', "\r").into_bytes(), 0), (utf16, 2)] {
        fs::write(&path, &saved).unwrap();
        train(work.path(), "--shard 1/1").code(status);
        assert!(fs::read(&path).unwrap() == saved);
    }
}

#[test]
fn damaged_games_and_games_without_a_network_are_refused() {
    let work = tempfile::tempdir().unwrap();
    train(work.path(), "--shard 1/1").success();
    let path = work.path().join("round-1.1-of-1.jsonl");
    fs::write(&path, fs::read_to_string(&path).unwrap().replacen("\"id\":2", "\"id\":", 1)).unwrap();
    assert!(stderr(train(work.path(), "--rounds 1").code(2)).contains("line 2"));
    assert!(
        stderr(quintile("train --game babylon --out").arg(work.path()).assert().code(2)).contains("takes no network")
    );
}
