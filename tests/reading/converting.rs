//! `quintile convert`.

use crate::programs::Desk;
use crate::{SGF, TRX};
use quintile::internal::base::rng::Rng;
use quintile::internal::record::{Form, GameReader, GameResult, Score, SearchNote, StoredGame};
use quintile::{Play, Variant};

fn random_game(variant: &Variant, rng: &mut Rng) -> StoredGame {
    const NAMES: [&str; 6] = ["Ann", "Bo de Vries", "a vs b", "\"X\" [1]; {y} \\", "René", "Trax"];
    const REMARKS: [&str; 5] = ["book", "5s", "1. e5 1-0; \"so\"", "[Event \"x\"]", "Resign"];
    let mut play = variant.start();
    for _ in 0..1 + rng.below(60) {
        rng.choose(&play.legal_moves()).map(|name| play.play(name).unwrap());
    }
    let results = [GameResult::P1Win, GameResult::P2Win, GameResult::Draw, GameResult::None];
    let note = SearchNote { time_ms: 5, depth: Some(2), score: Some(Score::Cp(-3)) };
    StoredGame {
        game: Some(variant.to_string()),
        moves: play.moves(),
        white: rng.choose(&NAMES).map(|&name| name.into()),
        black: rng.choose(&NAMES).map(|&name| name.into()),
        result: play.outcome().map_or(*rng.choose(&results).unwrap(), |outcome| outcome.verdict.into()),
        opening_plies: 1,
        notes: (0..play.plies()).map(|ply| (ply > 0).then_some(note)).collect(),
        last_comment: rng.choose(&REMARKS).map(|&text| text.into()),
        tags: vec![("Event".into(), "Club night".into())],
        ..StoredGame::default()
    }
}

fn read_all(text: &str, default: &Variant) -> Vec<(StoredGame, Variant, Play)> {
    let replayed = |mut game: StoredGame| game.replay(default).map(|(variant, play)| (game, variant, play));
    GameReader::new(text.as_bytes())
        .map(|game| game.and_then(replayed).unwrap_or_else(|error| panic!("{error}\n{text}")))
        .collect()
}

#[test]
fn random_games_come_back_from_every_form() {
    let mut rng = Rng::new(25);
    for variant in Variant::rule_sets() {
        let games: Vec<StoredGame> = (0..6).map(|_| random_game(&variant, &mut rng)).collect();
        let pgn: String = games.iter().map(StoredGame::to_pgn).collect();
        let own_forms = match variant.listing().name {
            "hive" => &[Form::Mzinga, Form::Gamestring][..],
            "trax" => &[Form::Trx],
            _ => &[],
        };
        for &form in [Form::Pgn, Form::Jsonl, Form::Positions].iter().chain(own_forms) {
            let write =
                |(mut game, variant, play): (StoredGame, _, _)| game.written_as(form, &variant, &play).unwrap().0;
            let text: String = read_all(&pgn, &variant).into_iter().map(write).collect();
            let again = read_all(&text, &if form == Form::Positions { variant.clone() } else { Variant::default() });
            assert_eq!(again.len(), games.len(), "{text}");
            for (game, (read, rules, _)) in games.iter().zip(again) {
                let kept = |game: &StoredGame| {
                    let has_names = !matches!(form, Form::Positions | Form::Gamestring);
                    let notes: Vec<_> = game.notes.iter().flatten().copied().collect();
                    (
                        game.moves.clone(),
                        (form != Form::Positions).then_some(game.result),
                        has_names
                            .then(|| (game.white.clone(), game.black.clone(), game.tag("Event").map(String::from))),
                        has_names.then_some((game.opening_plies, notes)),
                        game.last_comment.clone().filter(|_| has_names && form != Form::Jsonl),
                    )
                };
                assert_eq!((kept(&read), &rules), (kept(game), &variant), "{text}");
            }
        }
    }
}

#[test]
fn each_form_is_written_as_its_programs_expect() {
    let desk = Desk::with(&[("game.sgf", SGF), ("games.trx", TRX)]);
    let ran = desk.run("quintile convert game.sgf --to mzinga");
    ran.assert_says(0, &["game.sgf, line 1: MzingaViewer will refuse this game"]);
    let mzinga = ran.out;
    assert!(
        mzinga.starts_with("[GameType \"Base+MLP\"]\n[Date \"2026.03.07\"]\n")
            && mzinga.contains("[Result \"BlackWins\"]")
    );
    let moves =
        "\n\n1. wQ\n2. bL wQ-\n3. wB1 \\wQ\n4. bQ bL/\n5. wB1 wQ\n{ On top [of her] }\n6. bA1 bL\\\n\nBlackWins\n\n";
    assert!(mzinga.ends_with(moves), "{mzinga}");
    let game_string = "Base+MLP;BlackWins;White[4];wQ;bL wQ-;wB1 \\wQ;bQ bL/;wB1 wQ;bA1 bL\\\n";
    assert_eq!(desk.out("quintile convert game.sgf --to gamestring"), game_string);
    let trx = desk.out("quintile convert games.trx --to trx");
    assert!(trx.starts_with("Trax\nAnn vs Bo\n  1 @0/\n  2 B1\\   ; A remark"), "{trx}");
    assert!(trx.ends_with("  4 Resign\n\nLoop Trax\n  1 @0+\n  2 B1+\n  3 Time\n\n"), "{trx}");
}

#[test]
fn a_game_that_a_form_cannot_hold_is_reported_and_the_rest_go_on() {
    let desk = Desk::with(&[("a.trx", TRX), ("b.sgf", SGF), ("c.txt", "wQbQ w Base -")]);
    let ran = desk.run("quintile convert . --game hive --to gamestring");
    ran.assert_says(1, &["a.trx, line 13: that form is for Hive", "c.txt, line 1: the game begins at", "3 of 4"]);
    assert_eq!(ran.out.lines().count(), 1);
}

#[test]
fn a_folder_gets_a_file_for_each_game_and_loses_none() {
    let desk = Desk::with(&[("games", &SGF.replace("\"Bo\"", "\"../Bo\"").repeat(2))]);
    let command = "quintile convert games --to mzinga --out out";
    assert_eq!([desk.out(command), desk.out(command)], ["", ""]);
    let second = desk.0.path().join("out/00002-Ann-___Bo.pgn");
    assert!(std::fs::read_to_string(&second).unwrap().ends_with("BlackWins\n\n"));
    std::fs::write(&second, "my notes").unwrap();
    desk.run(command).assert_says(1, &["would overwrite"]);
    assert_eq!(std::fs::read_to_string(&second).unwrap(), "my notes");
}

#[test]
fn a_reviewed_game_keeps_all_its_tags() {
    let tags = [
        "[Event \"x\"]",
        "[WhiteElo \"1500\"]",
        "[Annotator \"Cy\"]",
        "[Note \"one\"]",
        "[Note \"two\"]",
        "[Site \"y\"]",
    ];
    let desk = Desk::with(&[("game", &format!("{}\n[GameType \"Base\"]\n1. wS1 *", tags.join("\n")))]);
    let reviewed = desk.out("quintile analyze game --depth 1 --format pgn");
    assert!(tags.iter().chain(&["[GameType \"Base\"]"]).all(|tag| reviewed.contains(tag)), "{reviewed}");
}
