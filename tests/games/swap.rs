//! The swap rule.

use quintile::internal::base::rng::Rng;
use quintile::{Play, Side, Variant};

fn position(game: &str, line: &str) -> Play {
    Variant::parse(game).unwrap().position(line).unwrap()
}

fn may_swap(play: &Play) -> bool {
    let is_listed = play.legal_moves().iter().any(|name| name == "swap");
    assert_eq!(play.check_move("swap").is_ok(), is_listed, "{}", play.fen());
    is_listed
}

#[test]
fn a_swap_turns_the_counter_black_exchanges_the_hands_and_gives_white_the_move() {
    //  . . .         . . .
    //  . W .   →     . B .
    //  . . .         . . .
    for (game, fen) in [
        ("hexquint-swap", "5/6/7/8/4b4/8/7/6/5 w 15 14"),
        ("hexquint-dropall-swap-22", "5/6/7/8/4b4/8/7/6/5 w 22 21"),
        ("quint-swap", "8/8/8/4b3/8/8/8/8 w 20 19"),
    ] {
        let play = position(game, "startpos moves e5 swap");
        assert_eq!((play.fen().as_str(), play.key()), (fen, position(game, fen).key()));
    }
}

#[test]
fn only_black_may_swap_and_only_a_first_counter() {
    assert!(may_swap(&position("hexquint-swap", "5/6/7/8/4w4/8/7/6/5 b 3 4")));
    for line in [
        "startpos",
        "startpos moves e5 swap",
        "startpos moves e5 swap a1",
        "startpos moves e5 a1 e6",
        "5/6/7/8/4w4/8/7/6/5 b 14 14",
        "5/6/7/8/4w4/8/7/6/5 w 14 15",
        "5/6/7/8/4b4/8/7/6/5 b 14 15",
        "5/6/7/8/3ww4/8/7/6/5 b 14 15",
    ] {
        let play = position("hexquint-swap", line);
        assert!(!may_swap(&play), "{line}");
        assert!(play.check_move("swap").unwrap_err().to_string().contains("only Black may swap"), "{line}");
    }
}

#[test]
fn the_published_games_have_no_swap() {
    for game in ["hexquint", "hexquint-dropall", "quint", "quad"] {
        assert!(!may_swap(&position(game, "startpos moves e5")), "{game}");
    }
}

#[test]
fn all_other_moves_are_those_of_the_published_game() {
    for (game, published) in [("hexquint-swap", "hexquint"), ("quint-swap", "quint")] {
        let mut rng = Rng::new(5);
        let mut play = position(game, "startpos");
        while play.outcome().is_none() && play.plies() < 60 {
            let mut expected = position(published, &play.fen()).legal_moves();
            expected.extend((play.plies() == 1).then(|| "swap".into()));
            assert_eq!(play.legal_moves(), expected, "{}", play.fen());
            play.play(if play.plies() == 1 { "swap" } else { rng.choose(&expected).unwrap() }).unwrap();
        }
    }
}

/// So a rule that binds only the starter, such as Quad's, and a ko pass to the other side too.
#[test]
fn after_a_swap_white_has_all_the_games_that_black_had() {
    for rules in Variant::rule_sets().filter(|rules| rules.name().ends_with("-swap")) {
        for first in rules.start().legal_moves().iter().step_by(3) {
            let swapped = rules.position(&format!("startpos moves {first} swap")).unwrap();
            let published = position(rules.name().trim_end_matches("-swap"), &format!("startpos moves {first}"));
            let counts = |play: &Play| [1, 2].map(|depth| play.perft(depth, &false.into()));
            assert_eq!((swapped.side_to_move(), counts(&swapped)), (Side::White, counts(&published)), "{swapped:?}");
            assert_eq!(counts(&rules.position(&swapped.fen()).unwrap()), counts(&swapped), "{swapped:?}");
        }
    }
}

#[test]
fn a_fen_that_could_not_tell_says_that_the_swap_is_still_ahead() {
    let fens =
        ["", "d3", "d3 swap", "d3 d4"].map(|moves| position("six-swap", &format!("startpos moves {moves}")).fen());
    assert_eq!(fens, ["wb w 20 20 swap", "2w/wb1 b 19 20 swap", "2b/bw1 w 20 19", "2b/2w/wb1 w 19 19"]);
    assert_eq!([&fens[1], "2w/wb1 b 19 20"].map(|fen| may_swap(&position("six-swap", fen))), [true, false]);
}
