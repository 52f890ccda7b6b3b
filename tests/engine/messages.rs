//! Reading and printing UGI messages.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quintile::internal::talk::ugi::{Bound, Command, Info, OptionKind, OptionSpec, Reply, Score};

#[test]
fn a_clean_message_is_printed_as_it_was_read() {
    for line in [
        "setoption name Move Overhead value a  b",
        "position fen - w 20 10 20 10 0 moves T@b2",
        "go p1time 1 p2time 2 p1inc 3 p2inc 4 movestogo 5 movetime 6 depth 7 nodes 8 infinite searchmoves a1 b2",
        "go ponder movetime 6",
        "ponderhit",
        "query islegal e5",
        "split 3",
    ] {
        assert_eq!(Command::parse(line).unwrap().to_string(), line);
    }
    for line in [
        "id name Some Engine 1.0",
        "option name Play Style type combo default Very Solid var Very Solid var Wild",
        "option name Hash type spin default 16 min 1 max 64",
        "option name Book type string default <empty>",
        "info depth 1 seldepth 2 multipv 3 score mate -4 upperbound nodes 5 time 6 nps 7 hashfull 8 pv a1 b2",
        "info string depth 3",
        "response",
        "bestmove a1",
        "bestmove a1 ponder b2",
    ] {
        assert_eq!(Reply::parse(line).unwrap().to_string(), line);
    }
}

#[test]
fn untidy_replies_are_read_for_their_plain_meaning() {
    let best = Some(Reply::BestMove { name: "E5".into(), ponder: None });
    for line in ["bestmove E5 ponder", "bestmove E5 and e6", " \tBestMove  E5\r", "\x1B[1;32mbestmove\x1B[0m E5"] {
        assert_eq!(Reply::parse(line), best, "{line}");
    }
    assert_eq!(Reply::parse("Welcome to bestmove 1.0"), None);
    let expected = Info {
        pv: vec!["a1".into(), "b2".into()],
        score: Some(Score::Cp(-12)),
        bound: Some(Bound::Lower),
        time: Some(3),
        depth: Some(4),
        wdl: Some([1, 2, 3]),
        ..Info::default()
    };
    let line = "info pv a1 b2 score -12 lowerbound wdl 1 2 3 time 3.7 nps inf nodes -1 colour blue depth 4";
    assert_eq!(Reply::parse(line), Some(Reply::Info(expected)));
    let kind = OptionKind::Spin { min: i64::MIN, max: 9 };
    let option = OptionSpec { name: "Contempt".into(), kind, default: String::new() };
    assert_eq!(Reply::parse("option name Contempt type SPIN max 9"), Some(Reply::Option(option)));
}

fn jumble() -> impl Strategy<Value = String> {
    let first = "go|info|option name|setoption name|query|perft|id|bestmove|response";
    let known =
        "depth|nodes|p1time|searchmoves|infinite|ponder|score|cp|mate|pv|string|type|spin|combo|default|min|var|value";
    let line = format!("({first})( ({known}|-?[0-9]{{1,22}}|[0-9]|[^\x1B]{{0,3}})){{0,8}}");
    proptest::string::string_regex(&line).unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_is_read_survives_printing(line in jumble()) {
        if let Ok(command) = Command::parse(&line) {
            prop_assert_eq!(Command::parse(&command.to_string()), Ok(command));
        }
        if let Some(reply) = Reply::parse(&line) {
            let printed = reply.to_string();
            prop_assert_eq!(Reply::parse(&printed).map(|again| again.to_string()), Some(printed));
        }
    }
}
