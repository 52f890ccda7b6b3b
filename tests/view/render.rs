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
    std::fs::write(&out, "old").unwrap();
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
    assert_eq!(std::fs::read_to_string(out).unwrap(), "old");
}
