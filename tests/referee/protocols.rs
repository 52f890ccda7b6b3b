//! Every promise of the referee, in every protocol.

use crate::harness::*;
use serde_json::{Value, json};

/// Each protocol but UGI, which the other files use, with a game of its own.
const PROTOCOLS: [(&str, &str); 3] = [("uci", "chess"), ("uai", "ataxx"), ("uhp", "hive-mlp")];

fn flags(protocol: &str, game: &str) -> String {
    format!("--game {game} --max-plies 16 --each cmd=./mock proto={protocol} args=proto={protocol}")
}

fn hive(keys: &str) -> String {
    format!("{} {keys}", flags("uhp", "hive"))
}

#[test]
fn a_failing_engine_forfeits_for_the_right_reason() {
    for (protocol, game) in PROTOCOLS {
        for (fault, limit, reason) in [
            ("fault=crash", "depth=1", "crash"),
            ("fault=orphan", "depth=1", "crash"),
            ("fault=crash on=uginewgame", "depth=1", "crash"),
            ("fault=crash on=position", "depth=1", "crash"),
            ("fault=illegal", "depth=1", "illegal-move"),
            ("fault=empty", "depth=1", "illegal-move"),
            ("fault=rubbish", "depth=1", "illegal-move"),
            ("fault=endless-line", "depth=1", "illegal-move"),
            ("fault=silent", "depth=1 --response-timeout 1.5", "no-response"),
            ("fault=chatter every=1", "st=0.05 --response-timeout 1.5", "time"),
            ("delay=400", "tc=0.05", "time"),
        ] {
            let scratch = Scratch::new();
            let summary = scratch.play(&format!(
                "{} --games 2 --concurrency 2 --engine name=good depth=1 --engine name=bad 'args=proto={protocol} {fault}' {limit}",
                flags(protocol, game)
            ));
            assert_eq!(summary["reasons"], json!({ reason: 2 }), "{protocol} {fault}");
            assert!(scratch.records("out").iter().all(|record| loser(record) == Some("bad")), "{protocol} {fault}");
        }
    }
}

#[test]
fn shards_and_a_resumed_match_give_the_games_of_a_whole_one() {
    for (protocol, game) in PROTOCOLS {
        let scratch = Scratch::new();
        let flags = format!("{} depth=1 option.hash=32", flags(protocol, game));
        scratch.play(&format!("{flags} --games 2"));
        let resumed = scratch.play(&format!("{flags} --games 6 --log out/wire"));
        assert_eq!(resumed["reasons"], json!({"max-plies": 6}));
        let set = if protocol == "uhp" { "< options set Hash 32" } else { "< setoption name Hash value 32" };
        assert_has(&scratch.read("out/wire"), &[set, "game 3 begins"]);
        for shard in [1, 2] {
            scratch.run(&format!("{flags} --games 6 --shard {shard}/2 --out shards/{shard} --json")).summary();
        }
        assert_eq!(scratch.command("report shards --json").summary(), resumed);
    }
}

#[test]
fn each_dialect_names_the_clocks_and_counts_mates_its_own_way() {
    for (protocol, game, go) in [
        ("uci", "chess", "go wtime 61000 btime 32000 winc 1000 binc 2000"),
        ("uai", "ataxx", "go btime 61000 wtime 32000 binc 1000 winc 2000"),
    ] {
        let scratch = Scratch::new();
        let engine = |mate, tc| format!("--engine 'args=proto={protocol} info=score_mate_{mate}' tc={tc}");
        scratch.play(&format!(
            "{} --games 2 --log wire {} {}",
            flags(protocol, game),
            engine(3, "60+1"),
            engine(-3, "30+2")
        ));
        assert_has(&scratch.read("wire"), &[&format!("< {protocol}newgame"), go]);
        let searches = &scratch.records("out")[0]["searches"];
        assert_eq!((&searches[0]["score"], &searches[1]["score"]), (&json!({"mate": 5}), &json!({"mate": -6})));
    }
}

#[test]
fn ataxx_engines_are_told_where_the_pieces_start() {
    let scratch = Scratch::new();
    scratch.play(&format!("{} depth=1 --games 2 --log wire", flags("uai", "ataxx")));
    let log = scratch.read("wire");
    assert!(log.contains("< position fen x5o/7/7/7/7/7/o5x x 0 1 moves ") && !log.contains("startpos"));
}

#[test]
fn an_engine_of_another_protocol_is_told_so() {
    let scratch = Scratch::new();
    #[cfg(unix)]
    scratch.script("touchy", "read -r word; [ \"$word\" = uci ] || exit 1; echo uciok; cat");
    for (keys, spoken) in [
        ("cmd=./mock args=proto=uci", "uci"),
        ("cmd=./mock args=proto=uai proto=uci", "uai"),
        ("cmd=./mock args=proto=uhp", "uhp"),
        ("cmd=./mock proto=uhp", "ugi"),
        #[cfg(unix)]
        ("cmd=./touchy", "uci"),
    ] {
        let refusal = scratch.refusal(&format!("--game hive --startup-timeout 600 --engine {keys}"));
        assert_has(&refusal, &[&format!("seems to speak {}", spoken.to_uppercase()), &format!("add proto={spoken}")]);
    }
}

#[test]
#[cfg(unix)]
fn a_slow_engine_is_not_taken_for_one_of_another_protocol() {
    let scratch = Scratch::new();
    scratch.script("slow", "sleep 1.5; exec ./mock");
    assert_eq!(scratch.play(&format!("{QUICK} --engine cmd=./slow --engine name=b --games 2"))["games"], 2);
}

#[test]
fn uhp_and_ugi_play_the_same_game_of_hive() {
    let essence = |engines: &str| {
        let scratch = Scratch::new();
        scratch.play(&format!("--game Base+MLP --games 4 --max-plies 40 --each cmd=./mock depth=1 {engines}"));
        let records = scratch.records("out");
        assert!(records.iter().all(|record| replay(record).plies() > 4 && record["detail"].is_null()));
        records.iter().map(|record| json!([record["moves"], record["searches"][0]["depth"]])).collect::<Vec<Value>>()
    };
    assert_eq!(essence("--engine proto=uhp args=proto=uhp --engine name=b"), essence(""));
    assert_eq!(essence("--engine proto=uhp 'args=proto=uhp style=echo' --engine name=b"), essence(""));
}

#[test]
fn a_uhp_engine_is_told_its_time_in_a_form_that_it_takes() {
    for (times, limit, command) in [
        ("", "st=3700", "bestmove time 01:01:40"),
        ("", "st=20.25", "bestmove time 00:00:20.250"),
        ("", "tc=96+4", "bestmove time 00:00:08"),
        ("seconds", "st=20.25", "bestmove seconds 20.250"),
        ("whole", "tc=60+1", "bestmove time 00:00:03"),
        ("whole", "depth=2", "bestmove depth 2"),
    ] {
        let scratch = Scratch::new();
        let summary = scratch.play(&hive(&format!("args=times={times} {limit} --games 2 --log wire")));
        assert_eq!(summary["reasons"], json!({"max-plies": 2}));
        assert_has(&scratch.read("wire"), &[&format!("< {command}\n")]);
    }
}

#[test]
fn what_a_protocol_cannot_express_is_refused() {
    let scratch = Scratch::new();
    let start = quintile::Variant::parse("hive").unwrap().position("startpos moves wA1").unwrap();
    scratch.write("book", start.fen());
    for (flags, cause) in [
        (hive("nodes=100"), "no limit on nodes"),
        (hive("depth=2 st=1"), "not both"),
        (hive("args=times=whole st=0.5"), "only whole seconds"),
        (hive("args=times=whole tc=60"), "only whole seconds"),
        (hive("depth=1 --openings book"), "cannot set up a position from a FEN"),
        (hive("depth=1 option.Hash=13"), "err unlucky"),
        (hive("depth=1 option.Greed=7"), "from 0.1 to 0.9"),
        (format!("{} args=expansions=Mosquito", flags("uhp", "hive-mp")), "does not list the Pillbug"),
        (flags("uhp", "hexquint"), "UHP is for Hive"),
        (format!("{} args=style=orthodox", flags("uci", "chess960")), "no option UCI_Chess960"),
        (flags("uci", "ugi:pile"), "--judge"),
        ("--game chess".into(), "does not play chess"),
    ] {
        assert_has(&scratch.refusal(&flags), &[cause]);
    }
}

#[test]
fn a_uhp_engine_with_other_rules_neither_hangs_nor_forfeits() {
    for (lie, detail) in
        [("gameover", "holds the game finished (draw) after 6 plies"), ("illegal", "refuses the legal move")]
    {
        let scratch = Scratch::new();
        let finished = scratch.run(&hive(&format!("args=lie={lie} depth=1 --games 4 --out out")));
        assert_eq!(finished.status, Some(1));
        assert_has(&finished.stderr, &[detail]);
        let records = scratch.records("out");
        assert!(
            records.len() == 4 && records.iter().all(|game| game["reason"] == "disagreement" && loser(game).is_none())
        );
    }
}

#[test]
fn a_uhp_option_needs_no_bounds() {
    use quintile::internal::talk::drivers::uhp::{option, set_option};
    let declared = ["Width;int;3;3", "Rate;double;0.5;0.5;;", "Least;int;3;3;1", "Style;enum;a;a"]
        .map(|line| option(line).unwrap());
    for (name, value, is_valid) in [
        ("Width", "-99", true),
        ("Width", "x", false),
        ("Rate", "7.5", true),
        ("Least", "0", false),
        ("Style", "b", true),
    ] {
        assert_eq!(set_option(&declared, name, value).is_ok(), is_valid, "{name} {value}");
    }
}
