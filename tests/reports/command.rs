//! `quintile-referee report`, and its rules for shards.

use crate::fixtures::{Ran, data, lines_of, match_of, random_games, referee, saved_forms, write_folder};
use quintile::internal::record::{GameReader, GameRecord, StoredGame};
use quintile::internal::referee::stats::Sprt;
use quintile::internal::referee::{MatchInfo, Shard};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

fn shards(parent: &Path, info: &MatchInfo, games: &[GameRecord]) -> [PathBuf; 3] {
    [1, 2, 3]
        .map(|index| write_folder(parent.join(format!("shard-{index}")), info, Some(Shard { index, count: 3 }), games))
}

fn assert_refused(ran: Ran, cause: &str) {
    assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause), "{}: {}{}", ran.status, ran.out, ran.err);
}

#[test]
fn all_shards_equal_the_unsharded_match_and_a_doubled_one_counts_once() {
    let sprt = MatchInfo { sprt: Some(Sprt::new(0.0, 40.0)), ..match_of(&["new", "old"], 200) };
    for info in [sprt, match_of(&["a", "b", "c", "d"], 10)] {
        let (temporary, games) = (tempfile::tempdir().unwrap(), random_games(&info, 1));
        let whole = write_folder(temporary.path().join("whole"), &info, None, &games);
        let whole = referee(&[&"report", &whole, &"--json"]);
        assert_eq!(whole.json()["finished"], true);
        let parent = temporary.path().join("split");
        let [first, second, third] = shards(&parent, &info, &games);
        assert_eq!(referee(&[&"report", &third, &first, &second, &"--json"]).out, whole.out);
        assert_eq!(referee(&[&"report", &parent, &"--json"]).out, whole.out);
        let stale = write_folder(temporary.path().join("stale"), &info, "2/3".parse().ok(), &games[..9]);
        let doubled = referee(&[&"report", &stale, &parent, &"--json"]);
        assert!(doubled.out == whole.out && doubled.err.contains("3 games given more than once"), "{}", doubled.err);
    }
}

#[test]
fn missing_and_unfinished_shards_are_named_and_end_the_sprt() {
    let info = MatchInfo { sprt: Some(Sprt::new(0.0, 40.0)), ..match_of(&["new", "old"], 600) };
    let (temporary, mut games) = (tempfile::tempdir().unwrap(), random_games(&info, 1));
    // Shard 2 has played pairs 2 and 5, and half of pair 8.
    games.retain(|game| game.pair % 3 != 2 || game.id <= 15);
    let [first, second, third] = shards(temporary.path(), &info, &games);
    let fields = |ran: Ran| {
        let (all, names) = (ran.json(), ["games", "finished", "missing_shards", "unfinished_shards"]);
        json!([
            names.map(|name| &all[name]),
            all["pairings"][0]["sprt"]["pairs"],
            all["pairings"][0]["sprt"]["verdict"]
        ])
    };
    let all = referee(&[&"report", &first, &second, &third, &"--json"]);
    assert_eq!(fields(all), json!([[405, false, [], [2]], 7, "inconclusive"]));
    assert_eq!(
        fields(referee(&[&"report", &first, &third, &"--json"])),
        json!([[400, false, [2], []], 1, "inconclusive"])
    );
    let text = referee(&[&"report", &second]);
    assert!(text.status == 0 && text.out.contains("Missing shards: 1/3, 3/3.\nUnfinished shard: 2/3."), "{}", text.out);
}

#[test]
fn folders_of_different_matches_are_refused() {
    let (temporary, info) = (tempfile::tempdir().unwrap(), match_of(&["new", "old"], 6));
    let folder = |name: &str, info: &MatchInfo, shard: &str| {
        write_folder(temporary.path().join(name), info, shard.parse().ok(), &[])
    };
    let first = folder("first", &info, "1/2");
    let reseeded = folder("seed", &MatchInfo { settings: json!({"seed": 2}), ..info.clone() }, "2/2");
    let rebuilt = folder("hash", &MatchInfo { hashes: [("new".into(), "00".into())].into(), ..info.clone() }, "2/2");
    assert_refused(referee(&[&"report", &first, &reseeded]), "different matches (settings");
    assert_refused(referee(&[&"report", &first, &rebuilt]), "different matches (hashes.new");
    assert_refused(referee(&[&"report", &first, &folder("third", &info, "2/3")]), "different splits");
}

#[test]
fn a_torn_line_is_left_out_and_other_damage_is_refused() {
    let (temporary, info) = (tempfile::tempdir().unwrap(), match_of(&["new", "old"], 6));
    let folder = write_folder(temporary.path().join("match"), &info, None, &random_games(&info, 1));
    let log = folder.join("games.jsonl");
    let whole = fs::read_to_string(&log).unwrap();
    let torn = &whole[..whole.len() - 30];
    fs::write(&log, torn).unwrap();
    let ran = referee(&[&"report", &folder, &"--json"]);
    assert!(ran.status == 0 && ran.json()["games"] == 5 && ran.err.contains("line 6 is unfinished"), "{}", ran.err);
    assert_refused(referee(&[&"report", &folder, &"--html", &log]), "would overwrite");
    assert_eq!(fs::read_to_string(&log).unwrap(), torn);
    fs::write(&log, whole.replacen("\"id\":3", "\"id\"", 1)).unwrap();
    assert_refused(referee(&[&"report", &folder]), "games.jsonl: line 3: not a game record");
    assert_refused(referee(&[&"report", &temporary.path().join("typo")]), "typo");
    fs::remove_dir_all(&folder).unwrap();
    assert_refused(referee(&[&"report", &temporary.path()]), "holds no match");
}

#[test]
fn games_without_their_settings_are_still_summed() {
    let (temporary, info) = (tempfile::tempdir().unwrap(), match_of(&["z", "y", "x"], 4));
    let mut games = random_games(&info, 1);
    games.reverse();
    let folder = write_folder(temporary.path().join("match"), &info, None, &games);
    let expected = referee(&[&"report", &folder, &"--json"]).json();
    fs::remove_file(folder.join("match.json")).unwrap();
    assert_eq!(referee(&[&"report", &folder.join("games.jsonl"), &"--json"]).json(), expected);
}

#[test]
fn the_page_has_its_plots_and_needs_nothing_else() {
    let temporary = tempfile::tempdir().unwrap();
    let info = MatchInfo { sprt: Some(Sprt::new(0.0, 0.5)), ..match_of(&["new", "old"], 2000) };
    let folder = write_folder(temporary.path().join("match"), &info, None, &random_games(&info, 1));
    let file = temporary.path().join("page.html");
    assert!(referee(&[&"report", &folder, &"--html", &file]).out.contains("new vs old"));
    let page = fs::read_to_string(file).unwrap();
    for title in ["Score over time", "LLR over time", "Game lengths", "How games ended", "Seats"] {
        assert!(page.contains(&format!("<h2>{title}</h2>")), "{title}");
    }
    assert!(["<dt>nElo</dt>", "<dt>LLR</dt>", "pentanomial"].iter().all(|term| page.contains(term)));
    assert!(["src=", "href=", "url(", "<script", "://"].iter().all(|link| !page.contains(link)));
    assert!(page.matches("<svg").count() == 3 && page.len() < 60_000, "{}", page.len());
    assert_refused(referee(&[&"report", &folder, &"--html", &temporary.path().join("no/page.html")]), "cannot write");
}

/// Whether `now` has every key of `then`, with the same value.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Object(fields)) => fields.iter().all(|(key, old)| now.get(key).is_some_and(|new| keeps(new, old))),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(a, b)| keeps(a, b))
        }
        (Value::Number(new), Value::Number(old)) => (new.as_f64().unwrap() - old.as_f64().unwrap()).abs() < 1e-9,
        _ => now == then,
    }
}

#[test]
fn a_folder_of_format_1_still_opens() {
    let folder = data("reports/format-1");
    let mut stored: Value = serde_json::from_slice(&fs::read(folder.join("summary.json")).unwrap()).unwrap();
    let now = referee(&[&"report", &folder, &"--json"]).json();
    // Its table of ratings was fitted with a game that was never played, and so disagreed with its pairing.
    for (place, side) in [1.0, -1.0].into_iter().enumerate() {
        stored["ratings"][place]["elo"] = json!(side * stored["pairings"][0]["elo"].as_f64().unwrap() / 2.0);
        stored["ratings"][place]["elo_error"] = json!(now["ratings"][place]["elo_error"].as_f64().unwrap());
    }
    assert!(keeps(&now, &stored));
    let games = |name: &str| {
        let essence = |game: StoredGame| (game.position_line(), game.game, game.white, game.result, game.notes);
        GameReader::new(fs::File::open(folder.join(name)).unwrap())
            .map(|game| essence(game.unwrap()))
            .collect::<Vec<_>>()
    };
    assert_eq!(games("games.pgn"), games("games.jsonl"));
    assert_eq!(stored["games"], games("games.pgn").len());

    let copy = tempfile::tempdir().unwrap();
    fs::copy(folder.join("games.jsonl"), copy.path().join("games.jsonl")).unwrap();
    for form in saved_forms(&fs::read_to_string(folder.join("match.json")).unwrap()) {
        fs::write(copy.path().join("match.json"), form).unwrap();
        assert!(keeps(&referee(&[&"report", &copy.path(), &"--json"]).json(), &stored));
    }
}

#[test]
fn the_joined_games_of_several_matches_are_refused_with_a_pointer_to_ratings() {
    let temporary = tempfile::tempdir().unwrap();
    let file = temporary.path().join("all.jsonl");
    let first = random_games(&match_of(&["new", "old"], 20), 1);
    for engines in [["new", "old"], ["new", "third"]] {
        fs::write(&file, lines_of(first.iter().chain(&random_games(&match_of(&engines, 10), 2)))).unwrap();
        assert_refused(referee(&[&"report", &file]), "quintile-referee ratings");
    }
    fs::write(&file, lines_of(first.iter().chain(&first))).unwrap();
    assert_eq!(referee(&[&"report", &file, &"--json"]).json()["games"], 20);
}

#[test]
fn pgn_is_summed_up_whether_it_is_ours_or_another_arbiters() {
    let temporary = tempfile::tempdir().unwrap();
    let file = temporary.path().join("copy.pgn");
    fs::copy(data("reports/format-1/games.pgn"), &file).unwrap();
    let ours = referee(&[&"report", &file, &"--json"]).json();
    let stored = referee(&[&"report", &data("reports/format-1"), &"--json"]).json();
    assert!(["game", "games", "seats", "reasons", "endings", "plies"].iter().all(|key| ours[key] == stored[key]));

    let game = |(white, black, result)| format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 e5 {result}\n\n");
    let games = [("a", "b", "1-0"), ("a", "b", "1/2-1/2"), ("b", "a", "0-1"), ("b", "a", "1-0"), ("b", "a", "1-0")];
    fs::write(&file, games.map(game).concat()).unwrap();
    let pairing = &referee(&[&"report", &file, &"--json"]).json()["pairings"][0];
    assert_eq!(json!([pairing["wins"], pairing["losses"], pairing["pentanomial"]]), json!([2, 2, [0, 1, 0, 0, 1]]));
}

#[test]
fn the_table_of_a_tournament_says_where_its_zero_is() {
    let temporary = tempfile::tempdir().unwrap();
    let info = match_of(&["a", "b", "c"], 4);
    let folder = write_folder(temporary.path().join("match"), &info, None, &random_games(&info, 1));
    assert!(referee(&[&"report", &folder]).out.contains("the mean of the rated engines is 0"));
}
