//! `quintile train`, as a user runs it.

use assert_cmd::Command;
use quintile::internal::record::GameResult;
use serde_json::Value;
use std::fs;
use std::path::Path;

fn quintile(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quintile"));
    command.args(arguments.split(' '));
    command
}

fn train(out: &Path, more: &str) -> assert_cmd::assert::Assert {
    quintile(&format!("train --game hexnut --games 12 --nodes 50 --epochs 2 --match-games 4 {more} --out"))
        .arg(out)
        .assert()
}

fn stored(path: &Path) -> Vec<Value> {
    let text = fs::read_to_string(path).unwrap();
    serde_json::Deserializer::from_str(&text).into_iter().map(Result::unwrap).collect()
}

fn copy_of_sample(name: &str) -> tempfile::TempDir {
    let work = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), work.path().join(entry.file_name())).unwrap();
    }
    work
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
fn random_moves_come_after_the_opening_only_when_asked_for() {
    let random_moves = |more: &str| -> usize {
        let work = tempfile::tempdir().unwrap();
        train(work.path(), &format!("--shard 1/1 {more}")).success();
        let after_opening = |game: &Value| {
            let scores = game["scores"].as_array().unwrap().iter();
            scores.skip_while(|score| score.is_null()).filter(|score| score.is_null()).count()
        };
        stored(&work.path().join("round-1.1-of-1.jsonl")).iter().map(after_opening).sum()
    };
    assert_eq!(random_moves("--rounds 1"), 0);
    assert!(random_moves("--random-moves 20") > 12);
}

#[test]
fn a_stored_folder_of_format_1_is_fitted_and_its_network_is_loaded() {
    let work = copy_of_sample("training-1");
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/training-1");
    quintile("train --game hexnut --games 12 --nodes 50 --epochs 2 --rounds 1 --out")
        .arg(work.path())
        .assert()
        .success();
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
    // The value that the first release gives.
    evaluate("hexquint", &sample.join("../network-1.nnue")).success().stdout("eval cp 84 for White\n");
    evaluate("mambo", &sample.join("../network-3.nnue")).success().stdout("eval cp -2 for White\n");
    assert!(stderr(evaluate("hexquint", &fitted).code(2)).contains("\"hexnut-1\" network"));
    assert!(stderr(evaluate("hexnut", &sample.join("train.json")).code(2)).contains("not a Quintile network"));
}

#[test]
fn a_network_of_an_earlier_design_gives_the_value_that_it_gave() {
    let (rows, hidden, move_features) = (6311, 64, 2664);
    let mut bytes = b"QUINTNET\x02\0\0\0trax-1".to_vec();
    bytes.resize(28, 0);
    bytes.extend([rows, hidden, 0].map(u32::to_le_bytes).as_flattened());
    let weights = u64::from((rows + 2) * hidden + move_features);
    bytes.extend((0..weights).flat_map(|at| ((at * at % 61) as i16 - 28).to_le_bytes()));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    quintile("--game trax --option")
        .arg(format!("EvalFile={}", file.path().display()))
        .write_stdin("position startpos moves @0/ @1\\ B0+ B0/ C1/ A1\\ C0+ D2+\neval\n")
        .assert()
        .stdout("eval cp 196 for White\n");
}

#[test]
fn shares_are_gathered_only_from_the_same_settings_and_the_same_network() {
    let work = tempfile::tempdir().unwrap();
    let [whole, first, second, gathered] = ["whole", "first", "second", "gathered"].map(|name| work.path().join(name));
    train(&whole, "--rounds 2").success();
    train(&first, "--shard 1/2").success();
    train(&second, "--shard 2/2 --seed 2").success();
    fs::create_dir(&gathered).unwrap();
    let copy = |from: &Path, name: &str| fs::copy(from.join(name), gathered.join(name)).unwrap();
    copy(&first, "round-1.1-of-2.jsonl");
    copy(&second, "round-1.2-of-2.jsonl");
    assert!(stderr(train(&gathered, "--rounds 1").code(2)).contains("round-1.2-of-2.jsonl: line 1"));
    fs::remove_file(gathered.join("round-1.2-of-2.jsonl")).unwrap();
    train(&gathered, "--rounds 1").success();
    assert!(fs::read(gathered.join("round-1.nnue")).unwrap() == fs::read(whole.join("round-1.nnue")).unwrap());

    fs::copy(whole.join("round-1.1-of-1.jsonl"), gathered.join("round-2.1-of-3.jsonl")).unwrap();
    assert!(stderr(train(&gathered, "--rounds 2").code(2)).contains("round-2.1-of-3.jsonl: line 1"));
    fs::copy(whole.join("round-2.nnue"), gathered.join("round-1.nnue")).unwrap();
    assert!(stderr(train(&gathered, "--rounds 2").code(2)).contains("round-1.nnue is not the network"));
    fs::remove_file(gathered.join("round-1.json")).unwrap();
    assert!(stderr(train(&gathered, "--rounds 2").code(2)).contains("round-1.nnue is not the network"));
}

/// The sample was written by this command with `--shard 1/1`, and with `network-1.nnue` as its copy of the start.
#[test]
fn a_stored_folder_with_stamps_goes_on_from_the_network_that_was_shipped_then() {
    let work = copy_of_sample("training-2-stamped");
    let shipped = work.path().join("shipped-at-start.nnue");
    let recipe =
        "train --game hexquint --start shipped --games 2 --nodes 20 --epochs 1 --match-games 0 --rounds 1 --out";
    assert!(stderr(quintile(recipe).arg(work.path()).assert().code(2)).contains("has since changed (--start shipped)"));
    fs::write(shipped, include_bytes!("../data/network-1.nnue")).unwrap();
    quintile(recipe).arg(work.path()).assert().success();
}

#[test]
fn a_game_without_a_network_is_refused() {
    let work = tempfile::tempdir().unwrap();
    assert!(
        stderr(quintile("train --game babylon --out").arg(work.path()).assert().code(2)).contains("takes no network")
    );
}

#[test]
fn a_stored_folder_of_format_2_goes_on_and_its_page_shows_both_rounds() {
    let work = copy_of_sample("training-2");
    let recipe = "train --game hive-mlp --games 8 --nodes 50 --epochs 2 --hidden 64 --match-games 4 --relabel 20";
    let first = fs::read(work.path().join("round-1.nnue")).unwrap();
    quintile(&format!("{recipe} --rounds 2 --out")).arg(work.path()).assert().success();
    assert!(fs::read(work.path().join("round-1.nnue")).unwrap() == first);
    let page = fs::read_to_string(work.path().join("progress.html")).unwrap();
    for round in [1, 2] {
        let positions = &stored(&work.path().join(format!("round-{round}.json")))[0]["positions"];
        assert!(page.contains(&format!(">{round}</th><td>{positions}</td>")), "{page}");
    }
    assert_eq!(page.matches("<svg").count(), 2);
}

#[test]
fn a_stored_result_is_the_one_that_the_rules_give() {
    let work = tempfile::tempdir().unwrap();
    let mut unfinished = 0;
    for game in ["diydraughts", "hive"] {
        let out = work.path().join(game);
        quintile(&format!("train --game {game} --games 16 --nodes 1 --shard 1/1 --out")).arg(&out).assert().success();
        for record in stored(&out.join("round-1.1-of-1.jsonl")) {
            let mut play = quintile::Variant::parse(game).unwrap().start();
            play.play_all(record["moves"].as_str().unwrap().split(' ')).unwrap();
            let result = play.outcome().map_or(GameResult::None, |outcome| outcome.verdict.into());
            assert_eq!(record["result"], serde_json::to_value(result).unwrap());
            unfinished += usize::from(play.outcome().is_none());
        }
    }
    assert!(unfinished > 0);
}

#[test]
fn a_network_that_loses_its_match_is_not_played_with() {
    let work = tempfile::tempdir().unwrap();
    let games_of_round_2 = |name: &str, match_games: u32| {
        let out = work.path().join(name);
        let recipe =
            format!("--games 4 --nodes 200 --epochs 1 --start shipped --hidden 64 --match-games {match_games}");
        quintile(&format!("train --game hexquint {recipe} --rounds 2 --out")).arg(&out).assert().success();
        let promoted = stored(&out.join("round-1.json"))[0]["promoted"].as_bool().unwrap();
        (promoted, stored(&out.join("round-2.1-of-1.jsonl")))
    };
    let gated = games_of_round_2("gated", 20);
    let ungated = games_of_round_2("ungated", 0);
    assert!(!gated.0 && ungated.0);
    assert_ne!(gated.1, ungated.1);
}

#[test]
#[cfg(unix)]
fn a_limit_on_the_size_of_files_gives_an_error_and_leaves_no_draft() {
    let work = tempfile::tempdir().unwrap();
    let script = r#"ulimit -f 200; exec "$0" train --game hexnut --games 4 --nodes 50 --match-games 0 --out "$1""#;
    let run = Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_quintile")]).arg(work.path()).assert();
    let message = stderr(run.code(1));
    assert!(message.contains("round-1.nnue") && message.contains("too large"), "{message}");
    let mut names = fs::read_dir(work.path()).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(names.all(|name| !name.to_string_lossy().starts_with(".quintile-draft")));
}

#[test]
fn under_the_swap_rule_only_the_first_move_is_random() {
    let work = tempfile::tempdir().unwrap();
    let recipe = "--also hexquint-swap --games 8 --nodes 50 --epochs 1 --rounds 1 --match-games 0";
    quintile(&format!("train --game hexquint {recipe} --out")).arg(work.path()).assert().success();
    let games = stored(&work.path().join("round-1.1-of-1.jsonl"));
    assert_eq!(games.len(), 8);
    for game in games {
        let random_plies = game["scores"].as_array().unwrap().iter().filter(|score| score.is_null()).count();
        assert_eq!(random_plies == 1, game["game"] == "hexquint-swap", "{game}");
    }
}

#[test]
fn most_games_begin_level_and_some_do_not() {
    let work = tempfile::tempdir().unwrap();
    let recipe = "train --game quad --games 60 --nodes 200 --start shipped --shard 1/1 --out";
    quintile(recipe).arg(work.path()).assert().success();
    let first_score = |game: &Value| game["scores"].as_array().unwrap().iter().find_map(Value::as_i64);
    let games = stored(&work.path().join("round-1.1-of-1.jsonl"));
    let level = games.iter().filter_map(first_score).filter(|score| score.abs() <= 200).count();
    assert!((20..60).contains(&level), "{level}");
}

#[test]
fn a_network_for_the_solver_does_not_depend_on_the_jobs_or_mix_with_other_training() {
    let work = tempfile::tempdir().unwrap();
    let recipe = "train --game quad --games 2 --nodes 20 --epochs 1 --rounds 1";
    let train =
        |folder: &str, more: &str| quintile(&format!("{recipe} {more} --out")).arg(work.path().join(folder)).assert();
    train("one", "--for-solver").success();
    train("two", "--for-solver --jobs 2").success();
    let [one, two] = ["one", "two"].map(|folder| fs::read(work.path().join(folder).join("round-1.nnue")).unwrap());
    assert!(one == two);
    assert!(stderr(train("one", "--match-games 0").code(2)).contains("for_solver"));
}
