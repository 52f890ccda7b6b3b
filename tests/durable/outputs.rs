//! The guarded writer, in the cases that are not the same for every flag.

use crate::harness::Scratch;
#[cfg(unix)]
use crate::{assert_has, finish, spawn};
use crate::{assert_refused, assert_refused_untouched, succeed};
use resvg::tiny_skia::{Color, Pixmap};
use std::fs;

const PGN: &str = include_str!("../data/reports/format-1/games.pgn");
const PUZZLE: &str = "quintile puzzles --game quad --count 1 --plies 1";
const MATCH: &str = "quintile-referee match --game babylon --each cmd=./mock depth=1 --games 2";

fn with_games() -> Scratch {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("kept")).unwrap();
    scratch.write("kept/games.pgn", PGN);
    scratch
}

#[test]
fn a_page_does_not_replace_games() {
    let line = "quintile puzzles --count 1 --plies 1 --html kept/games.pgn";
    assert_refused_untouched(&with_games(), line, "kept", &["kept/games.pgn", "not a page by Quintile"]);
}

/// Each search would take an hour.
#[test]
fn a_map_that_cannot_be_written_is_refused_before_any_search() {
    let scratch = Scratch::new();
    assert_refused(&scratch, "quintile map --movetime 3600000 --out nodir/m.svg", &["there is no folder nodir"]);
    let wide = format!("{}/{}B17/B17/B17 w 2 1 2 1 0", "Ww".repeat(9), "b17/".repeat(15));
    let line = format!("quintile map --game diydraughts '{wide}' --movetime 3600000 --out m.png");
    assert_refused(&scratch, &line, &["the PNG would be", "write SVG"]);
}

#[test]
#[cfg(unix)]
fn the_outputs_of_the_first_releases_are_recognised() {
    let scratch = Scratch::new();
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");
    succeed(&scratch, &format!("cp '{samples}'/outputs-1/* '{samples}/proof-1.jsonl' ."));
    for (name, line) in [
        ("sheet.html", format!("{PUZZLE} --html sheet.html")),
        ("board.svg", "quintile render --out board.svg".into()),
        ("board.png", "quintile render --game babylon-2-2 --out board.png".into()),
        ("proof-1.jsonl", "quintile solve --game babylon-2-2 --memory 1 --proof proof-1.jsonl".into()),
        ("wire.log", format!("{MATCH} --log wire.log")),
        ("quintile-uhp.1", "quintile-uhp --man .".into()),
    ] {
        // So that an output which has not changed since is still seen to be written.
        let earlier = [fs::read(scratch.path(name)).unwrap(), b"\n".into()].concat();
        scratch.write(name, &earlier);
        succeed(&scratch, &line);
        assert!(fs::read(scratch.path(name)).unwrap() != earlier, "{name}");
        succeed(&scratch, &line);
    }
}

#[test]
fn other_peoples_pictures_are_kept() {
    let scratch = with_games();
    let mut photo = Pixmap::new(40, 40).unwrap();
    photo.fill(Color::WHITE);
    scratch.write("kept/photo.png", photo.encode_png().unwrap());
    scratch.write("kept/logo.svg", r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#);
    for name in ["photo.png", "logo.svg"] {
        assert_refused_untouched(
            &scratch,
            &format!("quintile render --out kept/{name}"),
            "kept",
            &["not a picture by"],
        );
    }
}

#[test]
#[cfg(unix)]
fn a_failed_write_leaves_the_earlier_file_whole() {
    let scratch = with_games();
    succeed(&scratch, "quintile render --out kept/board.svg");
    let before = scratch.files("kept");
    let failed = finish(spawn(&scratch, "ulimit -f 1; quintile render --game quad --out kept/board.svg"));
    assert_eq!(failed.status, Some(1));
    assert_has(&failed.stderr, &["cannot write kept/board.svg"]);
    assert!(scratch.files("kept") == before);
}

#[test]
#[cfg(unix)]
fn links_permissions_and_streams_are_respected() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = with_games();
    succeed(&scratch, "ln -s kept/board.svg link.svg; quintile render --out link.svg");
    let picture = succeed(&scratch, "quintile render --game quad --out -").stdout;
    succeed(&scratch, "chmod 600 kept/board.svg; quintile render --game quad --out link.svg");
    assert!(scratch.path("link.svg").is_symlink() && scratch.read("kept/board.svg") == picture);
    assert_eq!(scratch.path("kept/board.svg").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(succeed(&scratch, "quintile render --game quad --out /dev/stdout").stdout, picture);
    succeed(&scratch, &format!("echo earlier > errors; {MATCH} --log /dev/stderr 2>> errors"));
    assert_has(&scratch.read("errors"), &["earlier\n", "< ugi\n"]);
    assert_refused(&scratch, "ln -s kept/games.pgn games.svg; quintile render --out games.svg", &["would overwrite"]);
    assert_refused(&scratch, &format!("{PUZZLE} --html -"), &["standard output carries the result"]);
}

#[test]
fn no_output_is_an_input_or_another_output() {
    let scratch = Scratch::new();
    succeed(&scratch, &format!("{PUZZLE} --html sheet"));
    assert_refused(&scratch, &format!("{PUZZLE} ./sheet --html sheet"), &["is the input"]);
    #[cfg(unix)]
    assert_refused(&scratch, "quintile-referee ratings - --html sheet < sheet", &["is the input"]);
    assert_refused(
        &scratch,
        "quintile-referee tune --parameter A=1:0:2 --games 2 --html a --log ./a",
        &["two outputs"],
    );
    assert_refused(&scratch, &format!("{MATCH} --out a --log a"), &["also named as a folder"]);
}

#[test]
#[cfg(unix)]
fn the_merge_of_a_cluster_replaces_only_its_own_summaries() {
    let scratch = with_games();
    let merge = concat!("bash '", env!("CARGO_MANIFEST_DIR"), "/scripts/cluster/merge.sh' quintile-referee kept");
    succeed(&scratch, &format!("echo mine > kept/summary.txt; {MATCH} --shard 1/1 --out kept/shard"));
    assert_has(&finish(spawn(&scratch, merge)).stderr, &["a summary that no merge wrote"]);
    assert_eq!(scratch.read("kept/summary.txt"), "mine\n");
    succeed(&scratch, &format!("rm kept/summary.txt; {merge}"));
    succeed(&scratch, merge);
}

#[test]
#[cfg(unix)]
fn a_game_is_saved_only_to_pgn_that_will_last() {
    let scratch = with_games();
    succeed(&scratch, &format!("{MATCH} --out played"));
    scratch.write("kept/book", "startpos moves e5\n");
    scratch.write(
        "kept/wide.pgn",
        "\u{FEFF}[Event \"?\"]\n\n*\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let save = |name: &str| {
        scratch.write("typed", format!("e5\nsave {name}\n"));
        finish(spawn(&scratch, "quintile play --side both < typed"))
    };
    let before = (scratch.files("kept"), scratch.files("played"));
    for name in ["kept/book", "kept/wide.pgn", "played/games.jsonl", "played/games.pgn"] {
        assert_has(&save(name).stderr, &["cannot write", name]);
    }
    assert!((scratch.files("kept"), scratch.files("played")) == before);
    scratch.write("kept/games.pgn", format!("{} ; no line end", PGN.trim_end()));
    assert_eq!(save("kept/games.pgn").status, Some(0));
    assert_has(&scratch.read("kept/games.pgn"), &["; no line end\n\n[Event "]);
}
