//! The features and tags of moves.

use super::{kind, neighbours, pieces_round, positions, queen_cell};
use crate::games::hive::contact::CONTACTS;
use crate::games::hive::ordering::{FROM_CONTACT, FROM_PLACE, PLACES, SIEGES, TO_CONTACT, TO_PLACE};
use crate::games::hive::piece::{Bug, Piece};
use crate::games::hive::torus::Hex;
use crate::games::hive::{Move, Position};
use crate::rules::Game;
use crate::think::nnue::Learning;
use crate::think::search::Tactics;

/// `vacated` is a cell that the mover has left empty. Its piece still counts if it is the other side's.
fn contact(position: &Position, cell: Hex, covered: Piece, vacated: Option<Hex>) -> usize {
    let layout = &position.layout;
    let hold = |piece: Piece| 16 * usize::from(piece.is_in(layout.pinned)) + kind(position, piece);
    let touched: Vec<_> =
        neighbours(cell).filter(|&cell| Some(cell) != vacated && !layout.at(cell).is_empty()).collect();
    let enemies = pieces_round(position, cell).iter().filter(|piece| piece.side() != position.side).count();
    match touched[..] {
        _ if covered != Piece::NONE => 32 + hold(covered),
        [only] => hold(layout.at(only).top()),
        _ => 64 + 5 * touched.len().saturating_sub(2) + enemies.min(4),
    }
}

fn plain_features(position: &Position, mv: Move) -> [usize; 5] {
    let (layout, piece, to) = (&position.layout, mv.piece(), mv.to());
    let [target, home] = [!position.side, position.side].map(|side| queen_cell(position, side));
    let distance = |cell: Hex, queen: Option<Hex>| queen.map_or(usize::MAX, |queen| cell.distance(queen).into());
    let place = |cell: Hex| distance(cell, target).min(4) * 3 + distance(cell, home).min(2);
    let from = piece.is_in(layout.placed).then(|| layout.cell(piece));
    let vacated = from.filter(|_| !piece.is_in(layout.raised));
    let covered = layout.at(to).top();
    let mover = piece.bug() as usize
        + match from {
            None => 0,
            Some(_) if piece.side() != position.side => 24,
            Some(_) if vacated.is_some() => 8,
            Some(_) => 16,
        };
    let (from_place, from_contact) = match from {
        None => (position.in_hand(position.side).count_ones() as usize, CONTACTS - 1),
        Some(cell) => (
            2 * place(cell) + usize::from(pieces_round(position, cell).len() == 1),
            CONTACTS * usize::from(piece.bug() == Bug::Ant) + contact(position, cell, layout.below(piece), None),
        ),
    };
    let siege = |queen: Option<Hex>| {
        let fills = covered == Piece::NONE && distance(to, queen) == 1;
        let frees = vacated.is_some_and(|cell| distance(cell, queen) == 1);
        (1 + usize::from(fills) - usize::from(frees)) * 7 + queen.map_or(0, |queen| pieces_round(position, queen).len())
    };
    [
        FROM_PLACE + mover * PLACES * 2 + from_place,
        TO_PLACE + (mover * PLACES + place(to)) * 2 + usize::from(covered != Piece::NONE),
        FROM_CONTACT + from_contact,
        TO_CONTACT + mover * CONTACTS + contact(position, to, covered, vacated),
        SIEGES + (usize::from(from.is_none()) * 21 + siege(target)) * 21 + siege(home),
    ]
}

fn moves_but_pass(position: &Position) -> Vec<Move> {
    position.legal_moves().into_iter().filter(|&mv| mv != Move::PASS).collect()
}

#[test]
fn the_features_from_tables_are_those_found_cell_by_cell() {
    for position in positions().step_by(3) {
        for mv in moves_but_pass(&position) {
            assert_eq!(
                position.move_features(mv).map(usize::from),
                plain_features(&position, mv),
                "{}",
                position.fen()
            );
        }
    }
}

#[test]
fn a_tag_finds_the_legal_move_that_has_it_and_no_other() {
    // Killer moves come from positions nearby, where many of them are legal.
    let mut earlier_tags = [vec![0], vec![0]];
    for position in positions().step_by(3) {
        let moves = moves_but_pass(&position);
        let tags: Vec<_> = moves.iter().map(|&mv| position.move_tag(mv)).collect();
        for &tag in earlier_tags[position.side.index()].iter().chain(&tags) {
            let expected = moves.iter().zip(&tags).find(|&(_, &other)| other == tag).map(|(&mv, _)| mv);
            let has_tag = position.has_tag(tag);
            assert_eq!(moves.iter().copied().filter(|&mv| has_tag(mv)).collect::<Vec<_>>(), expected.as_slice());
            assert_eq!(position.candidate_with_tag(tag).map(|candidate| candidate.mv), expected, "{}", position.fen());
        }
        earlier_tags[position.side.index()] = tags;
    }
}
