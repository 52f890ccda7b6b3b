//! The network's inputs.

use super::{kind, neighbours, pieces_round, positions, queen_cell};
use crate::games::hive::Position;
use crate::games::hive::network::{
    COVERED, FREE, FRIENDS, HOLD, IN_HAND, KINDS, LIBERTY, NEIGHBOURS, ON_TOP, PINNED, PLACE, RESCUE, SHUT_IN, STATES,
    TO_HOME, TO_TARGET,
};
use crate::games::hive::piece::{Bug, Piece, members, pieces_of, throwers_of};
use crate::games::hive::torus::{Hex, RING_SHAPES, ring_shape, slides};
use crate::rules::{Game, Side};
use crate::think::nnue::MAX_SLOTS;

fn state(position: &Position, piece: Piece) -> usize {
    let layout = &position.layout;
    let powers = position.powers(piece) & !Bug::Mosquito.pieces();
    let leaps = [Bug::Beetle, Bug::Grasshopper, Bug::Ladybug].iter().any(|bug| powers & bug.pieces() != 0);
    if !piece.is_in(layout.tops) {
        COVERED
    } else if piece.is_in(layout.raised) {
        ON_TOP
    } else if piece.is_in(layout.pinned) {
        PINNED
    } else if leaps || (powers != 0 && slides(layout.ring(piece)) != 0) {
        FREE
    } else {
        SHUT_IN
    }
}

/// How a piece holds another, and which.
fn hold(position: &Position, piece: Piece) -> Option<(usize, Piece)> {
    let layout = &position.layout;
    let neighbours: Vec<_> = members(layout.links(piece)).collect();
    let enemies: Vec<_> = members(layout.links(piece) & pieces_of(!piece.side())).collect();
    match (&neighbours[..], &enemies[..]) {
        _ if piece.is_in(layout.raised) => Some((2, layout.below(piece))),
        _ if !piece.is_in(layout.tops) => None,
        (&[only], _) => Some((1, only)),
        (_, &[only]) => Some((0, only)),
        _ => None,
    }
}

fn plain_inputs(position: &Position, piece: Piece) -> [usize; 3] {
    let layout = &position.layout;
    let side = piece.side();
    if !piece.is_in(layout.placed) {
        return [IN_HAND.first + piece.index() % 16 + 16 * usize::from(side != position.side), 0, 0];
    }
    let distance = |owner: Side| {
        let steps = layout.cell(piece).distance(layout.cell(Piece::queen(owner)));
        position.has_queen_down(owner).then_some(usize::from(steps))
    };
    let to_target = distance(!side).map_or(TO_TARGET - 1, |steps| steps.min(TO_TARGET - 2));
    let to_home = distance(side).map_or(TO_HOME - 1, |steps| steps.min(TO_HOME - 1));
    let own_kind = kind(position, piece);
    let state = state(position, piece);
    let is_free = usize::from(state == FREE || state == ON_TOP);
    let friends = members(layout.links(piece) & pieces_of(side)).count().min(FRIENDS - 1);
    let shape = (own_kind * 2 + is_free) * RING_SHAPES + ring_shape(layout.ring(piece));
    [
        PLACE.first + ((own_kind * STATES + state) * TO_TARGET + to_target) * TO_HOME + to_home,
        if state == COVERED { 0 } else { NEIGHBOURS.first + shape * FRIENDS + friends },
        hold(position, piece)
            .map_or(0, |(way, held)| HOLD.first + (way * KINDS + own_kind) * KINDS + kind(position, held)),
    ]
}

#[test]
fn the_inputs_of_all_pieces_at_once_are_those_of_each_alone() {
    let mut states_seen = [false; STATES];
    for position in positions() {
        let mut slots = [0; MAX_SLOTS];
        let free = position.write_pieces(Side::White, &mut slots) | position.write_pieces(Side::Black, &mut slots);
        let mut expected = [0; MAX_SLOTS];
        let mut expected_free = 0;
        for piece in members(position.game_type.pieces()) {
            for (group, pattern) in plain_inputs(&position, piece).into_iter().enumerate() {
                expected[32 * group + piece.index()] = pattern as u16;
            }
        }
        for piece in members(position.layout.placed) {
            states_seen[state(&position, piece)] = true;
            expected_free |= if matches!(state(&position, piece), FREE | ON_TOP) { piece.bit() } else { 0 };
        }
        assert_eq!((slots, free), (expected, expected_free), "{}", position.fen());
    }
    assert_eq!(states_seen, [true; STATES]);
}

fn plain_liberty(position: &Position, side: Side, throwers: u32, cell: Hex) -> usize {
    let site = position.layout.at(cell);
    if !site.is_empty() {
        return 0;
    }
    let round = pieces_round(position, cell);
    let lacks = |side: Side| usize::from(round.iter().all(|piece| piece.side() != side));
    let is_shared = neighbours(cell).any(|other| Some(other) == queen_cell(position, !side));
    let is_beside_thrower = round.iter().any(|piece| piece.is_in(throwers));
    let shape = usize::from(side != position.side) * RING_SHAPES + ring_shape(site.ring());
    LIBERTY.first
        + (shape * 3 + lacks(side) + 2 * lacks(!side)) * 4
        + 2 * usize::from(is_shared)
        + usize::from(is_beside_thrower)
}

fn plain_rescue(position: &Position, home: Hex, thrower: Piece) -> usize {
    let (layout, queen) = (&position.layout, Piece::queen(thrower.side()));
    let guards = pieces_round(position, home);
    if !guards.contains(&thrower) {
        return 0;
    }
    let crowd = |landing: Hex| neighbours(landing).filter(|&cell| cell != home && !layout.at(cell).is_empty()).count();
    let landings = neighbours(layout.cell(thrower)).filter(|&cell| layout.at(cell).is_empty());
    let can_throw_queen = queen.is_in(layout.tops) && !queen.is_in(layout.pinned);
    let case = usize::from(queen.side() != position.side) * 2 + usize::from(can_throw_queen);
    RESCUE.first + (case * 4 + guards.len().max(2) - 2) * 6 + landings.map(crowd).min().unwrap_or(6) - 1
}

#[test]
fn the_inputs_round_a_queen_are_those_found_cell_by_cell() {
    let mut rescues_seen = 0;
    for position in positions() {
        for side in Side::BOTH {
            let (layout, Some(home)) = (&position.layout, queen_cell(&position, side)) else { continue };
            let throwers = throwers_of(side) & layout.tops & !layout.raised;
            let (mut liberties, mut rescues) = ([0; 6], vec![0; throwers.count_ones() as usize]);
            position.write_liberties(side, throwers, &mut liberties);
            position.write_rescues(side, throwers, layout.links(layout.at(home).top()), &mut rescues);
            let expected = neighbours(home)
                .map(|cell| plain_liberty(&position, side, throwers, cell))
                .chain(members(throwers).map(|thrower| plain_rescue(&position, home, thrower)));
            let found = liberties.iter().chain(&rescues).map(|&slot| usize::from(slot));
            assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{}", position.fen());
            rescues_seen += rescues.iter().filter(|&&slot| slot != 0).count();
        }
    }
    assert!(rescues_seen > 100);
}
