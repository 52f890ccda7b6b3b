//! The ko rule of Hex Nut. Its plain twin makes each move of the published game, and compares the FENs.

use quintile::internal::base::rng::Rng;
use quintile::{Play, Variant};
use std::collections::BTreeSet;

fn position(game: &str, line: &str) -> Result<Play, String> {
    Variant::parse(game).unwrap().position(line).map_err(|error| error.to_string())
}

#[test]
fn a_slide_may_not_bring_back_the_position_before_the_last_move() {
    //            W
    //  W B   →    B   →   W B
    let line = "wb w 0 0 moves b2c3";
    let play = position("hexnut-ko", line).unwrap();
    assert_eq!(play.legal_moves(), ["b2a2"]);
    assert!(play.check_move("b2c3").unwrap_err().to_string().contains("by the ko rule"));
    assert_eq!(position("hexnut", &format!("{line} b2c3")).unwrap().fen(), "wb w 0 0");
}

#[test]
fn the_fen_holds_the_ko() {
    let play = position("hexnut-ko", "wb w 0 0 moves b2c3").unwrap();
    assert_eq!(play.fen(), "w/b b 0 0 b2c3");
    assert_eq!(position("hexnut-ko", &play.fen()).unwrap().key(), play.key());
    let free = position("hexnut-ko", "w/b b 0 0").unwrap();
    assert_eq!((free.fen().as_str(), free.legal_moves().len()), ("w/b b 0 0 -", 2));
    assert_ne!(free.key(), play.key());
}

#[test]
fn a_bad_ko_names_its_cause() {
    for (game, fen, cause) in [
        ("hexnut-ko", "w/b b 0 0 e5", "no slide of the side to move"),
        ("hexnut-ko", "w/b b 0 0 b2c3,b2a2", "must all bring back the same position"),
        ("hexnut-ko", "wwb w 0 0 b2c3", "no move of the opponent can have led here"),
        ("hexnut-ko", "w/b b 0", "board side white-hand black-hand ko"),
        ("hexnut", "w/b b 0 0 b2c3", "4 fields"),
    ] {
        let error = position(game, fen).unwrap_err();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn the_legal_moves_are_those_of_the_plain_twin() {
    let mut rng = Rng::new(11);
    let mut banned = 0;
    let mut passes = 0;
    for start in ["startpos", "3b/1bw1/w3 w 1 1", "wbw w 0 0", "wb/bw w 1 0", "1ww/wbw/1w1 w 0 0"].repeat(6) {
        let mut play = position("hexnut-ko", start).unwrap();
        let mut earlier = String::new();
        while play.outcome().is_none() && play.plies() < 60 {
            let fen = play.fen().rsplit_once(' ').unwrap().0.to_owned();
            let mut expected = BTreeSet::from_iter(position("hexnut", &fen).unwrap().legal_moves());
            let unbanned = expected.len();
            expected.retain(|name| position("hexnut", &format!("{fen} moves {name}")).unwrap().fen() != earlier);
            banned += unbanned - expected.len();
            if expected.is_empty() {
                expected.insert("pass".into());
            }
            passes += usize::from(expected.contains("pass"));
            assert_eq!(BTreeSet::from_iter(play.legal_moves()), expected, "{fen} after {earlier}");
            play.play(rng.choose(&Vec::from_iter(expected)).unwrap()).unwrap();
            earlier = fen;
        }
    }
    assert!(banned > 100 && passes > 0, "{banned} banned slides, {passes} passes");
}
