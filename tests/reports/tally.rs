//! Adding up records.

use crate::fixtures::{game, match_of, random_games};
use quintile::internal::base::rng::Rng;
use quintile::internal::record::{GameRecord, GameResult, Reason};
use quintile::internal::referee::MatchInfo;
use quintile::internal::referee::report::{Summary, Tally};
use quintile::internal::referee::stats::{Pentanomial, Sprt, SprtVerdict};
use serde_json::{Value, json};

fn summary_of(info: &MatchInfo, games: &[GameRecord]) -> Summary {
    let mut tally = Tally::new(info);
    games.iter().for_each(|game| assert_eq!(tally.add(game), Ok(true)));
    tally.summary()
}

fn scripted(info: &MatchInfo, half_points: &[usize]) -> Vec<GameRecord> {
    (1..).zip(half_points).map(|(id, &half_points)| game(info, id, half_points)).collect()
}

fn json_of(summary: &Summary) -> Value {
    serde_json::from_str(&summary.to_json()).unwrap()
}

#[test]
fn totals_by_engine_and_by_seat() {
    let info = match_of(&["new", "old"], 8);
    let mut games = scripted(&info, &[2, 2, 2, 0, 1, 2, 0]);
    (games[6].reason, games[6].ending) = (Reason::Crash, None);
    let summary = summary_of(&info, &games);
    let json = json_of(&summary);
    assert_eq!((&json["games"], &json["finished"]), (&json!(7), &json!(false)));
    assert_eq!(json["seats"], json!({"p1win": 3, "p2win": 3, "draw": 1}));
    assert_eq!(json["reasons"], json!({"rules": 5, "repetition": 1, "crash": 1}));
    assert_eq!(json["endings"], json!({"quint": 5, "repetition": 1}));
    assert_eq!(json["plies"], json!({"min": 2, "median": 4.0, "mean": 27.0 / 7.0, "max": 6}));
    let pairing = &json["pairings"][0];
    assert_eq!([&pairing["wins"], &pairing["draws"], &pairing["losses"]], [4, 1, 2]);
    assert_eq!((&pairing["pentanomial"], &pairing["sprt"]), (&json!([0, 0, 1, 1, 1]), &Value::Null));
    assert_eq!(json["ratings"][0]["forfeits"], json!({"crash": 1}));
    assert!(summary.to_text().contains("new: crash 1") && summary.to_text().contains("7 of 8 games"));
}

#[test]
fn the_order_of_the_records_changes_nothing() {
    let sprt = MatchInfo { sprt: Some(Sprt::new(0.0, 30.0)), ..match_of(&["new", "old"], 300) };
    for info in [sprt, match_of(&["a", "b", "c", "d"], 30)] {
        let mut games = random_games(&info, 1);
        let in_order = summary_of(&info, &games);
        for seed in 0..5 {
            Rng::new(seed).shuffle(&mut games);
            let shuffled = summary_of(&info, &games);
            assert_eq!((shuffled.to_json(), shuffled.to_html()), (in_order.to_json(), in_order.to_html()));
        }
    }
}

#[test]
fn the_first_crossing_is_final() {
    let sprt = Sprt::new(0.0, 50.0);
    let info = MatchInfo { sprt: Some(sprt), ..match_of(&["new", "old"], 400) };
    let crossing = (1..).find(|&pairs| sprt.llr(&Pentanomial([0, 0, 0, 0, pairs])) >= 19f64.ln()).unwrap();
    let results: Vec<usize> = (0..400).map(|at| if at < 2 * crossing { 2 } else { 0 }).collect();
    let (games, mut tally) = (scripted(&info, &results), Tally::new(&info));
    games[1..].iter().for_each(|game| assert_eq!(tally.add(game), Ok(true)));
    assert!(!tally.is_decided() && !tally.contains(1) && tally.contains(2) && tally.contains(400));
    tally.add(&games[0]).unwrap();
    let summary = tally.summary();
    let outcome = summary.pairings[0].sprt.unwrap();
    assert_eq!((outcome.verdict, outcome.pairs), (SprtVerdict::H1, crossing));
    assert_eq!((summary.games, summary.uncounted_games), (2 * crossing, 400 - 2 * crossing));
    assert_eq!((summary.pairings[0].losses, summary.finished), (0, true));
    let score = tally.running_score();
    assert!(
        score.starts_with(&format!("+{} =0 -0  LLR ", 2 * crossing)) && score.contains(")  Elo at least"),
        "{score}"
    );
}

#[test]
fn a_pair_with_a_disagreement_is_counted_apart() {
    let info = MatchInfo { sprt: Some(Sprt::new(0.0, 5.0)), ..match_of(&["new", "old"], 4) };
    let mut games = scripted(&info, &[2, 2, 0, 1]);
    (games[1].result, games[1].reason) = (GameResult::None, Reason::Disagreement);
    let summary = summary_of(&info, &games);
    let pairing = &summary.pairings[0];
    assert_eq!((summary.games, summary.unscored_pairs, summary.seats.p1win), (4, 1, 0));
    assert_eq!((pairing.wins, pairing.pentanomial.0, pairing.sprt.unwrap().pairs), (0, [0, 1, 0, 0, 0], 1));
}

#[test]
fn a_repeat_counts_once_and_a_stranger_is_refused() {
    let info = match_of(&["a", "b", "c"], 2);
    let (first, mut tally) = (game(&info, 1, 2), Tally::new(&info));
    assert_eq!([tally.add(&first), tally.add(&first)], [Ok(true), Ok(false)]);
    let second = game(&info, 2, 2);
    for (stranger, cause) in [
        (GameRecord { white: "z".into(), ..second.clone() }, "'z' is not an engine"),
        (GameRecord { white: "c".into(), ..second.clone() }, "different engines"),
        (GameRecord { game: "quad".into(), ..second }, "a game of 'quad'"),
    ] {
        assert!(tally.add(&stranger).unwrap_err().contains(cause), "{cause}");
    }
    assert_eq!(tally.recorded(), 1);
}

#[test]
fn degenerate_matches_print_no_nonsense() {
    for results in [&[][..], &[2], &[2; 40], &[0; 40], &[1; 40], &[2, 0, 2, 0], &[2, 2, 2, 1]] {
        for (engines, sprt) in
            [(&["a", "b"][..], Some(Sprt::new(-1e4, 1e4))), (&["a", "b"], None), (&["a", "b", "c"], None)]
        {
            let info = MatchInfo { sprt, ..match_of(engines, 40) };
            let summary = summary_of(&info, &scripted(&info, results));
            for output in [summary.to_text(), summary.to_html(), format!("{summary:?}")] {
                let words: Vec<&str> = output.split(|letter: char| !letter.is_alphabetic()).collect();
                assert!(!words.contains(&"inf") && !words.contains(&"NaN") && !output.contains("± 0"), "{output}");
            }
        }
    }
}

#[test]
fn repeated_games_and_a_seat_that_always_wins_are_noted() {
    let info = match_of(&["a", "b"], 8);
    let mut games = scripted(&info, &[2, 1, 2, 0, 0, 0, 2, 2]);
    assert_eq!(summary_of(&info, &games).notes(), [""; 0]);
    for game in &mut games {
        (game.moves, game.result) = (vec![format!("e{}", game.pair % 2)], GameResult::P2Win);
    }
    let summary = summary_of(&info, &games);
    assert_eq!(summary.distinct_games, 2);
    assert!(summary.to_text().contains("2 of 8 games are distinct") && summary.to_text().contains("Black took every"));
}

#[test]
fn a_tournament_is_ranked() {
    let info = match_of(&["strong", "middle", "weak"], 200);
    let summary = summary_of(&info, &random_games(&info, 3));
    assert_eq!(summary.ratings.iter().map(|engine| &engine.name).collect::<Vec<_>>(), ["strong", "middle", "weak"]);
    assert!(summary.ratings.iter().all(|engine| engine.wins + engine.draws + engine.losses == 400));
    assert!(summary.to_text().contains("middle vs weak") && summary.to_html().contains("<h2>Ratings</h2>"));
    let sweep = summary_of(&info, &scripted(&info, &[2, 2, 2, 2, 1, 1]));
    assert!(sweep.ratings[0].name == "strong" && sweep.to_text().contains("strong  at least "), "{}", sweep.to_text());
}

#[test]
fn names_stay_text() {
    let name = "<script>alert(\"x\")</script>\u{1b}[2J\n&";
    for engines in [&[name, "b"][..], &[name, "b", "c"]] {
        let info = MatchInfo { game: name.into(), settings: json!({name: [name]}), ..match_of(engines, 6) };
        let mut games = random_games(&info, 1);
        games.iter_mut().for_each(|game| (game.ending, game.reason) = (Some(name.into()), Reason::Time));
        let summary = summary_of(&info, &games);
        assert!(!summary.to_html().contains("<script") && summary.to_html().contains("&lt;script&gt;alert(&quot;x"));
        assert!(!summary.to_text().contains('\u{1b}') && !summary.to_text().contains("\n&"));
        assert_eq!(json_of(&summary)["pairings"][0]["engines"][0], name);
    }
}
