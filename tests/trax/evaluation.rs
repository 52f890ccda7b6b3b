//! The hand evaluation and the network's inputs, which must depend on the layout alone, and what the search finds with them.

use crate::diagram::drawn;
use crate::{positions, reread};
use quintile::internal::games::trax::Position;
use quintile::internal::rules::Game;
use quintile::internal::think::nnue::Inputs;
use quintile::internal::think::nnue::Learning;
use quintile::internal::think::search::{Limits, Score, Searcher, Tactics};

/// The hand evaluation, and the network's inputs in order.
pub fn view(position: &Position) -> (i32, Vec<u16>) {
    let mut inputs = Inputs::NONE;
    position.fill_inputs(&mut inputs);
    inputs.slots.sort_unstable();
    (position.evaluate(), inputs.slots.into_iter().filter(|&pattern| pattern != 0).collect())
}

/// The position with its rows of cells rearranged, and each of the letters `PpSsBb` replaced.
fn redrawn(position: &Position, rearranged: fn(Vec<Vec<char>>) -> Vec<Vec<char>>, letters: &str) -> Position {
    let fen = position.fen();
    let (board, side) = fen.split_once(' ').unwrap();
    let cells = |row: &str| {
        let mut cells = Vec::new();
        for run in row.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit()) {
            match "PpSsBb".find(char::from(run[0])) {
                Some(index) => cells.extend(letters.chars().nth(index)),
                None => cells.extend(vec!['.'; str::from_utf8(run).unwrap().parse().unwrap()]),
            }
        }
        cells
    };
    let text = |row: Vec<char>| {
        let runs = row.chunk_by(|&one, &next| one == '.' && next == '.');
        runs.map(|run| if run[0] == '.' { run.len().to_string() } else { run[0].into() }).collect::<String>()
    };
    let rows: Vec<String> = rearranged(board.split('/').map(cells).collect()).into_iter().map(text).collect();
    position.parse_fen(&[&rows.join("/"), side]).unwrap()
}

/// Two mirror images, from which all symmetries follow.
fn images(position: &Position) -> [Position; 2] {
    let upside_down = |rows: Vec<Vec<char>>| rows.into_iter().rev().collect();
    let transposed =
        |rows: Vec<Vec<char>>| (0..rows[0].len()).map(|x| rows.iter().map(|row| row[x]).collect()).collect();
    [redrawn(position, upside_down, "PpbBsS"), redrawn(position, transposed, "pPSsbB")]
}

#[test]
fn a_layout_is_judged_alike_however_it_arose_and_lies() {
    let mut patterns = std::collections::HashSet::new();
    for position in positions(8).filter(|position| position.size().0 > 0) {
        let seen = (view(&position), position.symmetry_key());
        for image in images(&position).into_iter().chain([reread(&position)]) {
            assert_eq!((view(&image), image.symmetry_key()), seen, "{} as {}", position.fen(), image.fen());
        }
        patterns.extend(seen.0.1);
    }
    assert!(patterns.len() > 500, "{}", patterns.len());
    assert!(patterns.iter().all(|&pattern| usize::from(pattern) < Position::NETWORK.unwrap().patterns.size()));
}

#[test]
fn the_features_of_moves_are_in_range_and_alike_in_a_mirror() {
    let features = |position: &Position| {
        let mut features: Vec<_> = position.legal_moves().into_iter().map(|mv| position.move_features(mv)).collect();
        features.sort_unstable();
        features
    };
    let limit = Position::NETWORK.unwrap().move_features;
    for position in positions(4).filter(|position| position.size().0 > 0) {
        let seen = features(&position);
        assert!(seen.as_flattened().iter().all(|&feature| usize::from(feature) < limit), "{}", position.fen());
        // So few tiles form no cave, where features are only guessed.
        if position.tiles().count() < 5 {
            assert!(images(&position).iter().all(|image| features(image) == seen), "{}", position.fen());
        }
    }
}

#[test]
fn the_search_proves_a_win_in_three_moves() {
    let layout = r"
          b
        b / w .
          w
        w / b .
          b   w
        w \ b + b
          w   w
        b \ w / b
          b   b
        ";
    let play = drawn("trax", 'b', layout);
    let limits = Limits { nodes: Some(20_000), ..Limits::default() };
    let report = play.searchable().search(&mut Searcher::new(1).unwrap(), &limits, &false.into(), &mut |_| {});
    assert_eq!(report.unwrap().score, Score::Mate(5));
}
