//! The search's fast paths, each against its plain twin.

use super::network::{
    COVERED, FREE, FRIENDS, HOLD, IN_HAND, KINDS, NEIGHBOURS, ON_TOP, PINNED, PLACE, SHUT_IN, STATES, TO_HOME,
    TO_TARGET,
};
use super::piece::{Bug, Piece, members, pieces_of};
use super::torus::{RING_SHAPES, ring_shape, slides};
use super::{GameType, Move, Position};
use crate::game::{Game, Side};
use crate::nnue::MAX_SLOTS;
use crate::rng::Rng;
use crate::search::Judge;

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
        return [IN_HAND + piece.index() % 16 + 16 * usize::from(side != position.side), 0, 0];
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
        PLACE + ((own_kind * STATES + state) * TO_TARGET + to_target) * TO_HOME + to_home,
        if state == COVERED { 0 } else { NEIGHBOURS + shape * FRIENDS + friends },
        hold(position, piece).map_or(0, |(way, held)| HOLD + (way * KINDS + own_kind) * KINDS + kind(position, held)),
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

#[test]
fn the_likely_key_is_right_unless_a_piece_rests() {
    for position in positions().step_by(7) {
        for mv in position.legal_moves().into_iter().filter(|&mv| mv != Move::PASS) {
            assert_eq!(position.likely_key_after(mv), Some(position.play(mv).repetition_key()), "{}", position.fen());
        }
    }
}
