//! `quintile solve --proof` and `quintile verify`.

use crate::{position, run};
use quintile::internal::base::rng::Rng;
use serde_json::{Value, json};

fn proof_of(game: &str, line: &str, flags: &[&str]) -> Vec<Value> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.jsonl");
    let args = ["solve", "--game", game, line, "--proof", path.to_str().unwrap()];
    let (status, _, err) = run(&[&args, flags].concat());
    assert_eq!((status, err.as_str(), folder.path().read_dir().unwrap().count()), (0, "", 1));
    std::fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn text_of(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// The status, the verdict and the messages.
fn verify(bytes: impl AsRef<[u8]>) -> (i32, Value, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let (status, out, err) = run(&["verify", "--json", file.path().to_str().unwrap()]);
    (status, serde_json::from_str(&out).unwrap_or_default(), err)
}

fn escape_of(verdict: &Value) -> Vec<&str> {
    verdict["escape"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect()
}

/// Plays a proof as the manual describes it, against random defences. Returns the plies of the game.
fn play_out(proof: &[Value], rng: &mut Rng) -> usize {
    let text = |key: &str| proof[0][key].as_str().unwrap();
    let step_of = |id: &Value| proof[1..].iter().find(|step| step["id"] == *id).unwrap_or(&Value::Null);
    let (mut play, mut step) = (position(text("game"), text("fen")), step_of(&json!(0)));
    while let Some(random) = rng.choose(&play.legal_moves()).cloned() {
        let ends =
            |name: &String| crate::after(&play, name).outcome().is_some_and(|end| end.verdict.word() == text("result"));
        if quintile::Verdict::Win(play.side_to_move()).word() == text("result") {
            let win = play.legal_moves().into_iter().find(ends);
            play.play(&win.unwrap_or_else(|| step["move"].as_str().unwrap().into())).unwrap();
        } else {
            step = step_of(step["replies"].get(&random).unwrap_or(&step["otherwise"]));
            play.play(&random).unwrap();
        }
    }
    assert_eq!(play.outcome().unwrap().verdict.word(), text("result"), "{play:?}");
    play.plies()
}

#[test]
fn a_proof_is_verified_and_wins_against_random_defence() {
    let cases = [
        ("diydraughts-2-3", "startpos moves T@b2+P@b2 T@c2", &["--shortest"][..]),
        ("hexquint", "3b1/6/3b3/3ww3/3wbb3/2wwwb2/3w3/2bb2/5 w 8 8", &["--jobs", "2"]),
        ("hexquint", crate::DEEP_WIN, &[]),
        ("quad", "startpos moves d4 a1 d1 a8 d3", &[]),
        ("trax", r"startpos moves @0+ A0\ A0\ B2\ @3/ @3+ B4+", &[]),
    ];
    let mut rng = Rng::new(1);
    for (game, line, flags) in cases {
        let proof = proof_of(game, line, flags);
        let (status, verdict, _) = verify(text_of(&proof));
        assert_eq!((status, &verdict["holds"]), (0, &json!(true)), "{game}: {verdict}");
        assert!((0..20).all(|_| play_out(&proof, &mut rng) as u64 <= verdict["within_plies"].as_u64().unwrap()));
    }
}

#[test]
fn a_proof_whose_plans_did_not_fit_in_memory_is_still_whole() {
    assert_eq!(verify(text_of(&proof_of("hexquint", crate::DEEP_WIN, &["--memory", "1"]))).1["holds"], true);
}

#[test]
fn a_proof_that_lacks_any_one_line_is_refused_with_the_way_to_that_position() {
    let proof = proof_of("babylon-2-3-4", "startpos", &[]);
    assert!(proof.len() > 5 && verify(text_of(&proof)).0 == 0);
    for index in 1..proof.len() {
        let mut cut = proof.clone();
        cut.remove(index);
        let (status, verdict, _) = verify(text_of(&cut));
        let mut play = position("babylon-2-3-4", "startpos");
        play.play_all(escape_of(&verdict)).unwrap();
        assert_eq!((status, &verdict["cause"]), (1, &json!(format!("the proof has no move for {}", play.fen()))));
    }
}

#[test]
fn false_and_damaged_proofs_are_refused_with_the_cause() {
    let proof = proof_of("babylon-2-3-4", "startpos", &[]);
    let whole = text_of(&proof);
    let changed = |index: usize, key: &str, value: Value| {
        let mut lines = proof.clone();
        lines[index][key] = value;
        text_of(&lines)
    };
    let rival = json!({ "id": proof[1]["id"], "move": "c9c9" });
    for (text, cause) in [
        (changed(0, "result", json!("p2win")), "\"escape\":["),
        (changed(1, "move", json!("c9c9")), "'c9c9' is illegal"),
        (changed(1, "fen", json!("a1 w")), "line 2: a step has either an id or a FEN"),
        (format!("{whole}{}\n", json!({ "fen": "z1 w", "move": "a1a1" })), "bad FEN"),
        (whole[..whole.len() - 9].into(), "no move for"),
        (format!("{whole}{rival}\n"), "an earlier line gives another step"),
        (format!("{whole}rubbish\n"), "expected value"),
        (changed(0, "result", json!("draw")), "only p1win or p2win"),
        (changed(0, "format", json!(3)), "format 3 is newer"),
        (text_of(&proof[1..]), "a proof begins with"),
        (String::new(), "it is empty"),
    ] {
        let (status, verdict, err) = verify(text);
        assert!(
            status == 1 && verdict["holds"] != true && format!("{verdict}{err}").contains(cause),
            "{cause}: {verdict} {err}"
        );
    }
}

#[test]
fn the_stored_proofs_hold_however_they_were_saved() {
    for text in [include_str!("../data/proof-1.jsonl"), include_str!("../data/proof-2.jsonl")] {
        let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into(), text.replace('\n', "\r\n\r\n").into_bytes(), utf16] {
            assert_eq!(verify(bytes).1["holds"], true);
        }
    }
}

#[test]
fn without_a_winner_an_older_proof_is_left_as_it_was() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let older = include_str!("../data/proof-1.jsonl");
    std::fs::write(&file, older).unwrap();
    for (args, cause) in
        [(["4b/6/7/8/9/8/7/6/w4 w 0 0", "--memory=16"], "drawn"), (["startpos", "--movetime=20"], "unknown")]
    {
        let (status, _, err) = run(&[&["solve", "--proof", file.path().to_str().unwrap()][..], &args].concat());
        assert!(status == 1 && err.contains(cause), "{err}");
        assert_eq!(std::fs::read_to_string(&file).unwrap(), older);
    }
    let (status, out, err) = run(&["solve", "--proof", "/no/such/folder/proof.jsonl"]);
    assert!(status == 2 && out.is_empty() && err.contains("cannot write"), "{err}");
}
