//! `quintile-referee ratings`.

use crate::fixtures::{Ran, lines_of, match_of, random_games, referee, write_folder};
use quintile::internal::record::StoredGame;
use quintile::internal::referee::MatchInfo;
use serde_json::{Value, json};
use std::fs;

/// PGN of results alone: White, Black, and White's wins, draws and losses.
fn results(meetings: &[(&str, &str, [usize; 3])]) -> String {
    let games = |&(white, black, counts): &(&str, &str, [usize; 3])| {
        let game = |(result, count)| {
            format!("[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n{result}\n\n").repeat(count)
        };
        ["1-0", "1/2-1/2", "0-1"].into_iter().zip(counts).map(game).collect::<String>()
    };
    meetings.iter().map(games).collect()
}

fn rate(files: &[&str], flags: &[&str]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    (0..).zip(files).for_each(|(number, text)| fs::write(folder.path().join(format!("{number}.pgn")), text).unwrap());
    let path = folder.path();
    let mut words: Vec<&dyn AsRef<std::ffi::OsStr>> = vec![&"ratings", &path];
    words.extend(flags.iter().map(|flag| flag as &dyn AsRef<std::ffi::OsStr>));
    referee(&words)
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|engine| engine[key].clone()).collect()
}

#[test]
fn a_gauntlet_joins_a_list_at_the_gaps_that_its_scores_give() {
    // A score of 75 % is 400 log10(3) Elo.
    let files = [results(&[("b", "c", [5, 5, 0])]), results(&[("b", "a", [2, 1, 7])])];
    let list = rate(&[&files[0], &files[1]], &["--json"]).json();
    assert_eq!(column(&list["ratings"], "name"), json!(["a", "b", "c"]));
    assert_eq!(column(&list["ratings"], "elo"), json!([190.8485, 0.0, -190.8485]));
    assert_eq!(column(&list["ratings"], "games"), json!([10, 20, 10]));
    let anchored = rate(&[&files[0], &files[1]], &["--json", "--anchor", "c=1000"]).json();
    assert_eq!(column(&anchored["ratings"], "elo"), json!([1381.697, 1190.8485, 1000.0]));
    assert_eq!(anchored["ratings"][2]["error"], 0.0);
    let text = rate(&[&files[0], &files[1]], &[]).out;
    assert!(text.contains("the mean of the rated engines is 0") && text.contains("7.5/10"), "{text}");
}

#[test]
fn perfect_scores_give_bounds_and_change_no_other_rating() {
    let core = results(&[("a", "b", [6, 0, 4]), ("b", "c", [5, 2, 3])]);
    let rest = results(&[("ace", "c", [4, 0, 0]), ("x", "y", [1, 0, 1]), ("c", "p", [3, 0, 0]), ("p", "q", [1, 1, 0])]);
    let list = rate(&[&core, &rest], &["--json"]).json();
    let rated = list["ratings"].as_array().unwrap();
    assert_eq!(column(&list["ratings"], "name"), json!(["ace", "a", "b", "c", "p", "q"]));
    assert_eq!(column(&json!(rated[1..4]), "elo"), column(&rate(&[&core], &["--json"]).json()["ratings"], "elo"));
    assert!(rated[0]["elo_low"].is_number() && rated[0]["elo_high"].is_null());
    assert!(rated[5]["elo_low"].is_null() && rated[5]["elo_high"].is_number());
    assert_eq!(column(&list["unrated"], "name"), json!(["x", "y"]));
    let text = rate(&[&core, &rest], &[]).out;
    for words in [" at least -", " at most ", "x is not rated: no games link"] {
        assert!(text.contains(words), "{text}");
    }
    let names = |anchor| column(&rate(&[&core, &rest], &["--json", anchor]).json()["ratings"], "name");
    assert_eq!(names("--anchor=x=0"), json!(["x", "y"]));
    assert_eq!(names("--anchor=ace=0")[0], "ace");
    for (anchor, cause) in [("--anchor=acr=0", "nearest is ace"), ("--anchor=a", "NAME=ELO")] {
        let refused = rate(&[&core, &rest], &[anchor]);
        assert!(refused.status == 2 && refused.err.contains(cause), "{}", refused.err);
    }
}

#[test]
fn whoever_won_every_game_is_first() {
    let sweeps = [("ace", "a", [9, 0, 0]), ("ace", "b", [9, 0, 0]), ("a", "b", [5, 0, 4])];
    for meetings in 1..=3 {
        let list = rate(&[&results(&sweeps[..meetings])], &["--json"]).json();
        assert_eq!(json!([list["ratings"][0]["name"], list["unrated"]]), json!(["ace", []]));
    }
}

#[test]
fn a_game_given_twice_counts_once_and_two_games_never_count_as_one() {
    let temporary = tempfile::tempdir().unwrap();
    let path = |name: &str| temporary.path().join(name);
    let info = |started: &str| MatchInfo { started: Some(started.into()), ..match_of(&["new", "old"], 20) };
    let games = random_games(&info(""), 1);
    for (name, started) in [("first", "1"), ("copy", "1"), ("twin", "2")] {
        write_folder(path(name), &info(started), None, &games);
    }
    fs::write(path("loose.pgn"), games.iter().map(|game| StoredGame::from(game.clone()).to_pgn()).collect::<String>())
        .unwrap();
    let mut others = games.clone();
    others.iter_mut().for_each(|game| game.moves[1] = "other".into());
    fs::write(path("joined.jsonl"), lines_of(games.iter().chain(&others).chain(&games))).unwrap();
    let count =
        |one: &str, other: &str| referee(&[&"ratings", &path(one), &path(other), &"--json"]).json()["games"].clone();
    for (other, games) in [("first", 20), ("copy", 20), ("loose.pgn", 20), ("twin", 40), ("joined.jsonl", 40)] {
        assert_eq!([count("first", other), count(other, "first")], [games; 2], "{other}");
    }

    let count = |files: &[&str]| rate(files, &["--json"]).json()["games"].clone();
    let short = [results(&[("a", "b", [2, 0, 1])]), results(&[("a", "b", [1, 0, 1])])];
    assert_eq!([count(&[&short[0], &short[0]]), count(&[&short[0], &short[1]])], [3, 5]);
    let long = "[White \"a\"]\n[Black \"b\"]\n\n1. a4 a5 2. b4 b5 3. c4 c5 4. d4 d5 5. e4 e5 1/2-1/2\n\n";
    assert_eq!(count(&[&long.repeat(2), &long.repeat(3)]), 3);
}

#[test]
fn two_games_are_not_mixed_and_damage_is_counted() {
    let named = |game: &str| format!("[Variant \"{game}\"]\n{}", results(&[("a", "b", [0, 1, 0])]));
    let mixed = rate(&[&named("hexquint"), &named("quad")], &[]);
    assert!(mixed.status == 2 && mixed.err.contains("1.pgn: line 1: this is a game of quad"), "{}", mixed.err);
    assert_eq!(rate(&[&named("Base+MLP"), &named("hive-mlp")], &[]).status, 0);
    let nameless = rate(&[&named("quad"), &results(&[("a", "b", [2, 0, 0])])], &[]).out;
    assert!(nameless.contains("Taken to be quad, for want of a Variant tag: 2 games"), "{nameless}");
    assert!(rate(&[&results(&[("M\u{FFFD}ller", "b", [0, 1, 0])])], &[]).err.contains("has lost a letter"));
    assert!(rate(&[&results(&[("New 2", "new2", [0, 1, 0])])], &[]).out.contains("count as two engines"));

    let damaged = rate(&[&format!("{}[White \"a\"]\n\n1. e4 ) *\n", named("quad"))], &[]);
    assert!(damaged.status == 1 && damaged.out.contains("damaged: 1 game"), "{}", damaged.out);
}

#[test]
fn the_page_has_a_plot_and_names_stay_text() {
    let page = rate(&[&results(&[("<script>a", "b", [2, 1, 1])])], &["--html", "-"]).out;
    assert!(
        page.contains("class=\"ranking\"") && page.contains("<h2>Cross table</h2>") && page.contains("&lt;script&gt;a")
    );
    assert!(["<script", "://", "src="].iter().all(|link| !page.contains(link)));
}
