//! What is known of a move before it is searched: its features, whose weights a network learns, and a prior by hand.

use super::moves::Destinations;
use super::piece::{Bug, Piece, members, pieces_of};
use super::torus::Hex;
use super::{Move, Position};
use crate::nnue::MoveFeatures;
use crate::search::{Candidate, Candidates, Weighing};
use std::hint::select_unpredictable as select;

/// A mover is an own bug from the hand, from the ground or from the top of the hive, or a bug of the other side.
const MOVERS: usize = 32;
/// A cell's distances from the other side's queen, to 4, and from the own queen, to 2.
const PLACES: usize = 5 * 3;
/// What a cell holds or touches: see [`Position::contact`].
const CONTACTS: usize = 96;

const FROM_PLACE: usize = 0;
const TO_PLACE: usize = FROM_PLACE + MOVERS * PLACES * 2;
const FROM_CONTACT: usize = TO_PLACE + MOVERS * PLACES * 2;
const TO_CONTACT: usize = FROM_CONTACT + 2 * CONTACTS;
const SIEGES: usize = TO_CONTACT + MOVERS * CONTACTS;
pub const FEATURES: usize = SIEGES + 2 * 3 * 7 * 3 * 7;

/// What all the moves of one piece have in common.
#[derive(Clone, Copy)]
struct Departure {
    piece: Piece,
    mover: usize,
    from_place: u16,
    from_contact: u16,
    /// Whether it leaves an empty cell beside the other side's queen, and beside its own.
    frees: [bool; 2],
}

/// What a piece finds on the cell that it ends on. All pieces from the hand find the same.
#[derive(Clone, Copy)]
struct Arrival {
    cell: Hex,
    /// Twice the cell's place, and one more if it is occupied.
    place: u8,
    contact: u8,
}

/// By an arrival's place: whether it fills a cell beside the other side's queen, and beside the own.
static FILLS: [[u8; 2]; 32] = {
    let mut fills = [[0; 2]; 32];
    let mut place = 0;
    while place < PLACES {
        fills[2 * place] = [(place / 3 == 1) as u8, (place % 3 == 1) as u8];
        place += 1;
    }
    fills
};

/// Where the queens are: the other side's first.
#[derive(Clone, Copy)]
struct Queens {
    cells: [Hex; 2],
    /// Added to a distance, so that a queen in hand is far from everything.
    absence: [u8; 2],
    filled: [usize; 2],
}

impl Queens {
    #[inline(always)]
    fn distances(&self, cell: Hex) -> [usize; 2] {
        [
            usize::from(cell.distance(self.cells[0]) + self.absence[0]).min(4),
            usize::from(cell.distance(self.cells[1]) + self.absence[1]).min(2),
        ]
    }
}

impl Position {
    /// Offers every legal move. It is kept apart from the search, so that its loops have the registers to themselves.
    #[inline(never)]
    pub(super) fn offer_moves(&self, candidates: &mut Candidates<Move>) {
        crate::cpu::accelerated(
            #[inline(always)]
            || {
                let queens = self.queens();
                let mut offer = candidates.weighing();
                if self.offer_placements(&mut offer, &queens) + self.offer_movements(&mut offer, &queens) == 0 {
                    offer.push(self.describe_move(Move::PASS));
                }
            },
        );
    }

    /// Returns how many there are.
    #[inline(always)]
    fn offer_placements(&self, offer: &mut Weighing<Move>, queens: &Queens) -> usize {
        let pieces = self.placeable_pieces();
        if pieces == 0 {
            return 0;
        }
        let open = self.open_cells();
        let mut arrivals = [Arrival { cell: Hex::ORIGIN, place: 0, contact: 0 }; Destinations::ROOM];
        let arrivals = &mut arrivals[..open.as_slice().len()];
        for (arrival, &cell) in arrivals.iter_mut().zip(open.as_slice()) {
            *arrival = self.arrival(Piece::NONE, cell, queens);
        }
        for piece in members(pieces) {
            let from = self.departure(piece, queens);
            offer.push_each(
                arrivals,
                #[inline(always)]
                |to| self.describe(&from, to, queens),
            );
        }
        pieces.count_ones() as usize * arrivals.len()
    }

    /// Returns how many there are.
    #[inline(always)]
    fn offer_movements(&self, offer: &mut Weighing<Move>, queens: &Queens) -> usize {
        let mut count = 0;
        self.for_movements(
            #[inline(always)]
            |piece, cells| {
                let from = self.departure(piece, queens);
                offer.push_each(
                    cells,
                    #[inline(always)]
                    |cell| self.describe(&from, self.arrival(piece, cell, queens), queens),
                );
                count += cells.len();
            },
        );
        count
    }

    #[inline(always)]
    pub(super) fn describe_move(&self, mv: Move) -> (Candidate<Move>, MoveFeatures) {
        let queens = self.queens();
        self.describe(&self.departure(mv.piece(), &queens), self.arrival(mv.piece(), mv.to(), &queens), &queens)
    }

    #[inline(always)]
    fn queens(&self) -> Queens {
        let mut queens = Queens { cells: [Hex::ORIGIN; 2], absence: [9; 2], filled: [0; 2] };
        for (index, side) in [!self.side, self.side].into_iter().enumerate() {
            if self.has_queen_down(side) {
                queens.cells[index] = self.layout.cell(Piece::queen(side));
                queens.absence[index] = 0;
                queens.filled[index] = self.layout.ring(Piece::queen(side)).count_ones() as usize;
            }
        }
        queens
    }

    /// For a piece that arrives on a cell: the piece that it covers, or its only neighbour, each with its kind and
    /// whether it was pinned already; or else how many neighbours it has of each side.
    #[inline(always)]
    fn contact(&self, cell: Hex, ring: u8, covered: Piece) -> usize {
        let layout = &self.layout;
        let is_climb = covered != Piece::NONE;
        let held = select(is_climb, covered, layout.at(cell.step(ring.trailing_zeros() as usize)).top());
        let hold = 32 * usize::from(is_climb) + 16 * usize::from(held.is_in(layout.pinned)) + self.kind(held);
        let enemies = (layout.at(cell).neighbours_of(!self.side) as usize).min(4);
        let neighbours = ring.count_ones() as usize;
        select(is_climb | (neighbours == 1), hold, 64 + 5 * neighbours.saturating_sub(2) + enemies)
    }

    #[inline(always)]
    fn departure(&self, piece: Piece, queens: &Queens) -> Departure {
        let layout = &self.layout;
        let bug = piece.bug() as usize;
        if !piece.is_in(layout.placed) {
            // In place of a cell: how much is left in hand.
            let stock = self.in_hand(self.side).count_ones() as usize;
            let from_place = (FROM_PLACE + bug * PLACES * 2 + stock) as u16;
            let from_contact = (FROM_CONTACT + CONTACTS - 1) as u16;
            return Departure { piece, mover: bug, from_place, from_contact, frees: [false; 2] };
        }
        let cell = layout.cell(piece);
        let is_raised = piece.is_in(layout.raised);
        let is_own = piece.is_in(pieces_of(self.side));
        let mover = bug + 8 * if is_own { 1 + usize::from(is_raised) } else { 3 };
        let [to_target, to_home] = queens.distances(cell);
        let is_leaf = layout.links(piece).is_power_of_two();
        let place = (mover * PLACES + to_target * 3 + to_home) * 2 + usize::from(is_leaf);
        let contact = self.contact(cell, layout.ring(piece), layout.below(piece));
        Departure {
            piece,
            mover,
            from_place: (FROM_PLACE + place) as u16,
            from_contact: (FROM_CONTACT + CONTACTS * usize::from(piece.bug() == Bug::Ant) + contact) as u16,
            frees: [to_target == 1 && !is_raised, to_home == 1 && !is_raised],
        }
    }

    /// The neighbours of a cell, once a piece has left for it.
    #[inline(always)]
    fn ring_on_arrival(&self, piece: Piece, cell: Hex) -> u8 {
        let layout = &self.layout;
        let leaves_ground = piece.is_in(layout.placed & !layout.raised);
        layout.at(cell).ring() & !if leaves_ground { cell.bit_towards(layout.cell(piece)) } else { 0 }
    }

    #[inline(always)]
    fn arrival(&self, piece: Piece, cell: Hex, queens: &Queens) -> Arrival {
        let site = self.layout.at(cell);
        let [to_target, to_home] = queens.distances(cell);
        let place = (to_target * 3 + to_home) * 2 + usize::from(!site.is_empty());
        let contact = self.contact(cell, self.ring_on_arrival(piece, cell), site.top());
        Arrival { cell, place: place as u8, contact: contact as u8 }
    }

    #[inline(always)]
    fn describe(&self, from: &Departure, to: Arrival, queens: &Queens) -> (Candidate<Move>, MoveFeatures) {
        let is_placement = from.mover < 8;
        let contact = from.mover * CONTACTS + usize::from(to.contact);
        // 0 frees a cell beside the queen, 1 changes nothing, and 2 fills one.
        let fills = FILLS[usize::from(to.place % 32)];
        let attack = 1 + usize::from(fills[0]) - usize::from(from.frees[0]);
        let burden = 1 + usize::from(fills[1]) - usize::from(from.frees[1]);
        let sieges =
            (((usize::from(is_placement) * 3 + attack) * 7 + queens.filled[0]) * 3 + burden) * 7 + queens.filled[1];
        let features = [
            from.from_place,
            (TO_PLACE + from.mover * PLACES * 2 + usize::from(to.place)) as u16,
            from.from_contact,
            (TO_CONTACT + contact) as u16,
            (SIEGES + sieges) as u16,
        ];
        let is_pin = self.ring_on_arrival(from.piece, to.cell).is_power_of_two()
            & !is_placement
            & (self.layout.at(to.cell).neighbours_of(self.side) == 0);
        let prior = 900 * attack as i32 - 500 * burden as i32 + 400 * i32::from(is_pin);
        let traits = [from.piece.index() * 1031 + to.cell.index() * 5, contact];
        (Candidate::quiet(Move::new(from.piece, to.cell), prior, traits), features)
    }
}
