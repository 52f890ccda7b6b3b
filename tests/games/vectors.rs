use quintile::{Play, Variant};
use std::sync::atomic::AtomicBool;

#[test]
fn perft_counts_match() {
    let rows: Vec<&str> = include_str!("../data/perft.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 15);
    for row in rows {
        let fields: Vec<&str> = row.split('\t').collect();
        let play = Variant::parse(fields[0]).unwrap().position(fields[1]).unwrap();
        for (count, depth) in fields[2].split(' ').zip(1..) {
            assert_eq!(play.perft(depth, &AtomicBool::new(false)), count.parse().ok(), "{row} at depth {depth}");
        }
    }
}

#[test]
fn rule_cases_match() {
    #[derive(serde::Deserialize)]
    struct Case {
        game: String,
        case: String,
        position: String,
        moves: Vec<String>,
        fen: String,
        result: String,
        legal: Vec<String>,
    }
    let lines: Vec<&str> = include_str!("../data/cases.jsonl").lines().collect();
    assert_eq!(lines.len(), 41);
    for line in lines {
        let case: Case = serde_json::from_str(line).unwrap();
        let mut play = Variant::parse(&case.game).unwrap().position(&case.position).unwrap();
        play.play_all(&case.moves).unwrap();
        let mut legal = play.legal_moves();
        legal.sort();
        let result = play.outcome().map_or("none", |outcome| outcome.verdict.word());
        assert_eq!((play.fen(), result, legal), (case.fen, &*case.result, case.legal), "{}", case.case);
    }
}

/// Each row's game after its moves, and its last two fields.
fn played_rows(tables: [&str; 2]) -> Vec<(Play, &str, &str)> {
    let played = tables.into_iter().flat_map(|table| table.lines().skip(1)).map(|row| {
        let [game, moves, third, fourth] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let play = Variant::parse(game).unwrap().position(&format!("startpos moves {moves}"));
        let play = play.unwrap_or_else(|error| panic!("{row}: {error}"));
        assert_eq!(play.moves().join(" "), moves);
        (play, third, fourth)
    });
    played.collect()
}

#[test]
fn perft_counts_after_recorded_moves_match() {
    let rows = played_rows([include_str!("../data/kit-perft.tsv"), include_str!("../data/sprouts-perft.tsv")]);
    assert_eq!(rows.len(), 364 + 103);
    for (play, depth, count) in rows {
        assert_eq!(play.perft(depth.parse().unwrap(), &AtomicBool::new(false)), count.parse().ok(), "{play:?} {depth}");
    }
}

#[test]
fn whole_games_end_as_recorded() {
    let rows = played_rows([include_str!("../data/kit-games.tsv"), include_str!("../data/sprouts-games.tsv")]);
    assert_eq!(rows.len(), 127 + 18);
    for (play, result, ending) in rows {
        assert_eq!(
            play.outcome().map(|outcome| (outcome.verdict.word(), outcome.ending)),
            Some((result, ending)),
            "{play:?}"
        );
    }
}
