//! The search's fast paths, each against its plain twin.

mod inputs;
mod ordering;

use super::piece::Piece;
use super::torus::Hex;
use super::{GameType, Move, Position};
use crate::base::rng::Rng;
use crate::rules::{Game, Side};
use crate::think::search::Tactics;

/// The unfinished positions of seeded random games, with and without the expansions.
fn positions() -> impl Iterator<Item = Position> {
    (0..40).flat_map(|seed| {
        let mut rng = Rng::new(seed);
        let start = Position::start(GameType::with_expansions(if seed % 4 == 0 { "" } else { "mlp" }).unwrap());
        std::iter::successors(Some(start), move |position| Some(position.play(*rng.choose(&position.legal_moves())?)))
            .take_while(|position| position.outcome().is_none())
            .take(150)
    })
}

fn kind(position: &Position, piece: Piece) -> usize {
    8 * usize::from(piece.side() != position.side) + piece.bug() as usize
}

fn neighbours(cell: Hex) -> impl Iterator<Item = Hex> {
    (0..6).map(move |direction| cell.step(direction))
}

/// The top pieces round a cell.
fn pieces_round(position: &Position, cell: Hex) -> Vec<Piece> {
    neighbours(cell).map(|cell| position.layout.at(cell).top()).filter(|&piece| piece != Piece::NONE).collect()
}

fn queen_cell(position: &Position, side: Side) -> Option<Hex> {
    position.has_queen_down(side).then(|| position.layout.cell(Piece::queen(side)))
}

#[test]
fn the_likely_key_is_right_unless_a_piece_rests() {
    for position in positions().step_by(7) {
        for mv in position.legal_moves().into_iter().filter(|&mv| mv != Move::PASS) {
            assert_eq!(position.likely_key_after(mv), Some(position.play(mv).repetition_key()), "{}", position.fen());
        }
    }
}
