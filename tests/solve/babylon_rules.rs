//! Babylon's limits and symmetries. The suite for all games checks its moves.

use quintile::Variant;

fn position(line: &str) -> Result<quintile::Play, quintile::GameError> {
    Variant::parse("babylon").unwrap().position(line)
}

#[test]
fn the_most_varied_position_plays_every_move() {
    let stacks: Vec<String> = ('a'..='p')
        .flat_map(|colour| (1..=if colour < 'i' { 4 } else { 3 }).map(move |height| format!("{colour}{height}")))
        .collect();
    let mut play = position(&format!("{} w", stacks.join(","))).unwrap();
    let moves = play.legal_moves();
    assert_eq!(moves.len(), 3 * 16 * 15 + 8 * 7 + 8 * 4 * 3 + 8 * 3 * 2);
    for name in moves {
        play.play(&name).unwrap();
        assert_eq!(play.key(), position(&play.fen()).unwrap().key());
        play.truncate(0);
    }
}

#[test]
fn limits_hold_from_both_sides() {
    assert_eq!(position("a64,p64 w moves p64a64").unwrap().fen(), "p128 b");
    for bad in ["a64,p65 w", "a0 w", "q1 w", "a1,,b1 w", "a1 b1 w", "a+1 w", "é1 w", "a1,b1", "w", "a999 w"] {
        assert!(position(bad).is_err(), "{bad}");
    }
    assert!(Variant::parse(&format!("babylon{}", "-8".repeat(16))).is_ok());
    for bad in ["-1".repeat(17), "-64-65".into(), "-3-0".into(), "-4294967295-2".into()] {
        assert!(Variant::parse(&format!("babylon{bad}")).is_err(), "{bad}");
    }
}

#[test]
fn stacks_are_read_in_any_order_and_case() {
    assert_eq!(position("B10, a2 ,b9,A1 W").unwrap().fen(), "a1,a2,b9,b10 w");
}

#[test]
fn renaming_colours_is_a_symmetry() {
    let key = |line| position(line).unwrap().symmetry_key();
    assert_eq!(key("a1,a2,b3 w"), key("p1,p2,c3 w"));
    assert_ne!(key("a1,a2,b3 w"), key("a1,b2,b3 w"));
    assert_ne!(key("a1,a2,b3 w"), key("a1,a2,b3 b"));
}
