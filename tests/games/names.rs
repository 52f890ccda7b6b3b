//! Game names, position lines and their limits, from both sides.

use quintile::Variant;

fn position(game: &str, line: &str) -> Result<String, String> {
    Variant::parse(game).unwrap().position(line).map(|play| play.fen()).map_err(|error| error.to_string())
}

#[test]
fn names_are_read_as_people_type_them() {
    for (typed, name) in [
        ("Hex Nut", "hexnut"),
        ("diy-draughts", "diydraughts"),
        ("DIY Draughts strict 2 3", "diydraughts-strict-2-3"),
        ("HexQuint drop-all 22", "hexquint-dropall-22"),
        ("hexquint-15", "hexquint"),
    ] {
        assert_eq!(Variant::parse(typed).unwrap().name(), name);
    }
    assert!(Variant::parse("hexnt").unwrap_err().to_string().contains("the nearest name is hexnut"));
}

#[test]
fn numbers_are_checked_at_their_limits() {
    for name in ["hexquint-5", "hexquint-30", "quad-4", "diydraughts-1-1", "diydraughts-10-10", "babylon-128"] {
        assert!(Variant::parse(name).is_ok(), "{name}");
    }
    for name in [
        "hexquint-4",
        "quint-31",
        "quad-3",
        "hexquint-5-5",
        "hexnut-1",
        "diydraughts-0-1",
        "diydraughts-3-2",
        "diydraughts-11-20",
        "diydraughts-1-21",
        "babylon-129",
        "hexquint-4294967311",
    ] {
        assert!(Variant::parse(name).unwrap_err().to_string().contains(" takes "), "{name}");
    }
}

#[test]
fn position_lines_are_lenient() {
    let clean = position("hexquint", "startpos moves e5 a1 e5f6");
    assert!(clean.is_ok());
    for line in
        ["\"position startpos moves 1. E5 1... a1 2.e5-f6\"", "fen 5/6/7/8/9/8/7/6/5  w\t15 15 moves e5 a1 E5F6"]
    {
        assert_eq!(position("hexquint", line), clean);
    }
    assert_eq!(position("diydraughts", "- w 20 10 20 10").as_deref(), Ok("- w 20 10 20 10 0"));
}

#[test]
fn bad_positions_name_their_cause() {
    for (game, line, cause) in [
        ("hexquint", "5/6/7/8/9/8/7/6 w 15 15", "9 ranks"),
        ("hexquint", "5/6/7/8/8/8/7/6/5 w 15 15", "rank 5 must have 9 cells"),
        ("hexquint", "w4/6/7/8/9/8/7/6/5 w 30 15", "White has 31"),
        ("hexquint", "startpos moves e5 e5", "illegal move 'e5' at ply 2"),
        ("hexquint", "startpos moves e5e5", "illegal move"),
        ("hexnut", "w1b w 8 8", "connected"),
        ("hexnut", "w40b w 8 8", "connected"),
        ("hexnut", "wb1 w 8 8", "bounding box"),
        ("hexnut", "w w 8 8", "two tiles"),
        ("diydraughts", "W1/1B w 1 1 1 1 0", "through their sides"),
        ("diydraughts", "WB w 0 1 0 0 0", "more pieces"),
        ("diydraughts", "wb w 1 0 1 0 0", "neither side"),
        ("diydraughts", "WB w 1 1 1 1 51", "0 to 50"),
    ] {
        let error = position(game, line).unwrap_err();
        assert!(error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn the_longest_layouts_are_playable() {
    let row = "wb".repeat(10);
    for (game, board, counts) in [
        ("hexnut", row.clone(), "0 0"),
        ("hexnut", row.chars().map(String::from).collect::<Vec<_>>().join("/"), "0 0"),
        ("diydraughts", format!("W{}{}", &row[1..], &row[..19]), "0 1 1 1 0"),
    ] {
        let variant = Variant::parse(game).unwrap();
        for side in ["w", "b"] {
            let start = variant.position(&format!("{board} {side} {counts}")).unwrap();
            for name in start.legal_moves() {
                let mut play = start.clone();
                play.play(&name).unwrap();
                assert_eq!(variant.position(&play.fen()).unwrap().key(), play.key());
            }
        }
    }
}
