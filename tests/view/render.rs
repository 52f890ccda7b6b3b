//! `quintile render`.

use crate::{outcome, quintile};

const PGN: &str = "[Variant \"babylon-2-2\"]\n\n1. a1a1 b1b1 2. a2b2 1-0\n\n[Variant \"Quad\"]\n\n1. d4 e5 *\n";

fn render(arguments: &[&str], input: impl Into<Vec<u8>>) -> (i32, String, String) {
    outcome(quintile(&["render"]).args(arguments).write_stdin(input))
}

/// The plies that are drawn, but for ply 0, which has no title.
fn plies(svg: &str) -> Vec<&str> {
    svg.split(">Ply ").skip(1).map(|rest| rest.split(':').next().unwrap()).collect()
}

#[test]
fn a_position_is_one_diagram_with_its_pieces() {
    let (status, svg, _) = render(&["startpos moves e5 f6 e4"], "");
    assert_eq!(status, 0);
    assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));
    let count = |class: &str| svg.matches(&format!("class=\"{class}\"")).count();
    assert_eq!([count("board"), count("white"), count("black"), count("placed")], [61, 2, 1, 1]);
    assert_eq!(plies(&svg), ["3"]);
}

#[test]
fn a_file_names_its_game_and_gives_a_sheet() {
    let (_, svg, _) = render(&["-"], PGN);
    assert_eq!((svg.matches("class=\"diagram\"").count(), plies(&svg)), (4, vec!["1", "2", "3"]));
    assert!(svg.contains(">White wins (stalemate)<"));
    assert_eq!(
        render(&["-", "--number", "2"], PGN).1,
        render(&["--game=quad", "--sheet", "startpos moves d4 e5"], "").1
    );
}

#[test]
fn plies_can_be_chosen() {
    let game = "startpos moves a1 b1 c1 d1 e1 a2 b2";
    assert_eq!(plies(&render(&[game, "--from=1", "--to=6", "--every=2"], "").1), ["1", "3", "5", "6"]);
    assert_eq!(plies(&render(&[game, "--ply=4"], "").1), ["4"]);
}

#[test]
fn a_caption_gives_the_new_names_of_cells_that_the_move_renamed() {
    let caption = |moves: &str| {
        let svg = render(&["--game=hexnut", &format!("startpos moves {moves}")], "").1;
        svg.split(">Ply 2: ").nth(1).and_then(|rest| rest.split('<').next()).unwrap().to_owned()
    };
    assert_eq!(caption("b2b3 c2b1:b2"), "Black plays c2b1:b2 (now c3 to b2)");
    assert_eq!(caption("c4 c3c2:b2"), "Black plays c3c2:b2");
}

#[test]
fn a_picked_piece_shows_where_it_can_go() {
    let targets = |name: &str| {
        let (status, svg, error) = render(&["--game=hive", "bQ../bA1wA1wQ w Base -", "--pick", name], "");
        (status, svg.matches("class=\"target\"").count(), error)
    };
    assert_eq!(targets("wq"), (0, 2, String::new()));
    assert_eq!(targets("wA1"), (0, 0, String::new()), "it is pinned");
    assert_eq!(targets("wA2").1, 5);
    assert!(matches!(targets("wA3"), (2, 0, error) if error.contains("no piece 'wA3'")));
}

#[test]
fn the_input_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    std::fs::write(path("g.pgn"), PGN).unwrap();
    std::fs::hard_link(path("g.pgn"), path("link.svg")).unwrap();
    for out in ["g.pgn", "./g.pgn", "link.svg"] {
        let (status, _, error) = render(&[&path("g.pgn"), "-o", &path(out)], "");
        assert!(status == 2 && error.contains("is the input"), "{out}: {error}");
    }
    let mut piped = std::process::Command::new(env!("CARGO_BIN_EXE_quintile"));
    piped.args(["render", "-", "-o", &path("link.svg")]).stdin(std::fs::File::open(path("g.pgn")).unwrap());
    assert_eq!(piped.output().unwrap().status.code(), Some(2));
    assert_eq!(std::fs::read_to_string(path("g.pgn")).unwrap(), PGN);
}

#[test]
fn the_ending_of_the_name_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str| {
        let path = folder.path().join(name);
        let (status, _, error) = render(&["--game=trax", "startpos moves @0+", "-o", path.to_str().unwrap()], "");
        (status, std::fs::read(path).unwrap_or_default(), error)
    };
    assert!(written("pos.svg").1.starts_with(b"<svg "));
    let png = resvg::tiny_skia::Pixmap::decode_png(&written("pos.PNG").1).unwrap();
    let is_tile = |pixel: &&resvg::tiny_skia::PremultipliedColorU8| (pixel.red(), pixel.green()) == (0xc4, 0x40);
    assert!(png.pixels().iter().filter(is_tile).count() > 2000, "the red tile is drawn");
    assert!(matches!(written("pos.jpg"), (2, bytes, error) if bytes.is_empty() && error.contains(".svg or .png")));
}

#[test]
fn a_fen_may_begin_with_a_hyphen() {
    assert_eq!(render(&["--game=diydraughts", "- w 20 10 20 10 0"], ""), render(&["--game=diydraughts"], ""));
}

#[test]
fn a_file_from_powershell_gives_the_same_picture() {
    let utf16 =
        format!("\u{feff}{}", PGN.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(render(&["-"], utf16), render(&["-"], PGN));
}

#[test]
fn bad_input_is_refused_and_the_old_picture_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("old.svg");
    let old = include_str!("../data/outputs-1/board.svg");
    std::fs::write(&out, old).unwrap();
    for (arguments, input, cause) in [
        (&["startpos moves e5 e5"][..], "", "illegal move 'e5' at ply 2"),
        (&["missing.pgn"], "", "neither a file nor a position"),
        (&["-", "--number=3"], PGN, "no game 3: it holds 2"),
        (&["-"], "\n\nstartpos moves z9\n", "line 3: illegal move 'z9'"),
        (&["startpos moves e5", "--ply=2"], "", "no ply 2"),
        (&["startpos moves e5", "--from=1", "--to=0"], "", "--from"),
    ] {
        let (status, _, error) = render(&[arguments, &["--out", out.to_str().unwrap()]].concat(), input);
        assert!(status == 2 && error.contains(cause), "{arguments:?}: {status} {error}");
    }
    assert_eq!(std::fs::read_to_string(out).unwrap(), old);
}
