//! What is known of a move before it is searched: its features, whose weights a network learns, and a prior by hand.

use super::contact::CONTACTS;
use super::moves::Destinations;
use super::piece::{Bug, Piece, members, pieces_of};
use super::torus::{CELLS, FULL_RING, Hex, distance_table};
use super::{Move, Position};
use crate::think::nnue::MoveFeatures;
use crate::think::search::{Candidate, Candidates, Weighing};

/// A mover is an own bug from the hand, from the ground or from the top of the hive, or a bug of the other side.
const MOVERS: usize = 32;
/// A cell's distances from the other side's queen, to 4, and from the own queen, to 2.
pub const PLACES: usize = 5 * 3;

pub const FROM_PLACE: usize = 0;
pub const TO_PLACE: usize = FROM_PLACE + MOVERS * PLACES * 2;
pub const FROM_CONTACT: usize = TO_PLACE + MOVERS * PLACES * 2;
pub const TO_CONTACT: usize = FROM_CONTACT + 2 * CONTACTS;
pub const SIEGES: usize = TO_CONTACT + MOVERS * CONTACTS;
pub const FEATURES: usize = SIEGES + 2 * 3 * 7 * 3 * 7;

/// What all the moves of one piece have in common.
#[derive(Clone, Copy)]
struct Departure {
    piece: Piece,
    mover: usize,
    /// Its features by place and by contact.
    features: [u16; 2],
    /// Whether it leaves an empty cell beside the other side's queen, and beside its own.
    frees: [bool; 2],
    /// Its siege feature, if it fills no cell beside a queen.
    siege: usize,
}

/// What a piece finds on the cell that it ends on. All pieces from the hand find the same.
#[derive(Clone, Copy)]
struct Arrival {
    cell: Hex,
    /// Twice the cell's place, and one more if it is occupied.
    place: u8,
    contact: u8,
}

/// Whether an arrival fills a cell beside the other side's queen, and beside the own.
#[inline(always)]
const fn fills(place: u8) -> [bool; 2] {
    [place / 6 == 1 && place.is_multiple_of(2), place % 6 == 2]
}

/// By an arrival's place: what it adds to the siege feature.
static SIEGE_STEPS: [u8; 256] = {
    let mut steps = [0; 256];
    let mut place = 0;
    while place < 2 * PLACES {
        let [target, home] = fills(place as u8);
        steps[place] = (target as u8 * 7 * 3 + home as u8) * 7;
        place += 1;
    }
    steps
};

/// Each queen's share of twice a place: when she is in hand, and so far from everything, and when she is down.
static PLACE_SHARES: [[[u8; CELLS]; 2]; 2] =
    [[[4 * 6; CELLS], distance_table(4, 6)], [[2 * 2; CELLS], distance_table(2, 2)]];

/// Where the queens are: the other side's first.
#[derive(Clone, Copy)]
struct Queens {
    cells: [Hex; 2],
    shares: [&'static [u8; CELLS]; 2],
    filled: [usize; 2],
}

impl Queens {
    /// Twice the cell's place.
    #[inline(always)]
    fn place(&self, cell: Hex) -> u8 {
        self.shares[0][cell.minus(self.cells[0])] + self.shares[1][cell.minus(self.cells[1])]
    }
}

impl Position {
    /// Offers every legal move. It is kept apart from the search, so that its loops have the registers to themselves.
    #[inline(never)]
    pub(super) fn offer_moves(&self, candidates: &mut Candidates<Move>) {
        crate::base::cpu::accelerated(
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
                &from.features,
                #[inline(always)]
                |to| self.describe(&from, to),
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
                    &from.features,
                    #[inline(always)]
                    |cell| self.describe(&from, self.arrival(piece, cell, queens)),
                );
                count += cells.len();
            },
        );
        count
    }

    #[inline(always)]
    pub(super) fn describe_move(&self, mv: Move) -> (Candidate<Move>, MoveFeatures) {
        let queens = self.queens();
        let from = self.departure(mv.piece(), &queens);
        let [from_place, from_contact] = from.features;
        let (candidate, [to_place, to_contact, siege]) =
            self.describe(&from, self.arrival(mv.piece(), mv.to(), &queens));
        (candidate, [from_place, to_place, from_contact, to_contact, siege])
    }

    #[inline(always)]
    fn queens(&self) -> Queens {
        let mut queens =
            Queens { cells: [Hex::ORIGIN; 2], shares: [&PLACE_SHARES[0][0], &PLACE_SHARES[1][0]], filled: [0; 2] };
        for (index, side) in [!self.side, self.side].into_iter().enumerate() {
            if self.has_queen_down(side) {
                queens.cells[index] = self.layout.cell(Piece::queen(side));
                queens.shares[index] = &PLACE_SHARES[index][1];
                queens.filled[index] = self.layout.ring(Piece::queen(side)).count_ones() as usize;
            }
        }
        queens
    }

    #[inline(always)]
    fn departure(&self, piece: Piece, queens: &Queens) -> Departure {
        let layout = &self.layout;
        let bug = piece.bug() as usize;
        // For each queen, 0 frees a cell beside her, 1 changes nothing, and 2 fills one.
        let siege = |is_placement: bool, frees: [bool; 2]| {
            let attack = 3 * usize::from(is_placement) + usize::from(!frees[0]);
            SIEGES + ((attack * 7 + queens.filled[0]) * 3 + usize::from(!frees[1])) * 7 + queens.filled[1]
        };
        if !piece.is_in(layout.placed) {
            // In place of a cell: how much is left in hand.
            let stock = self.in_hand(self.side).count_ones() as usize;
            let features = [(FROM_PLACE + bug * PLACES * 2 + stock) as u16, (FROM_CONTACT + CONTACTS - 1) as u16];
            return Departure { piece, mover: bug, features, frees: [false; 2], siege: siege(true, [false; 2]) };
        }
        let cell = layout.cell(piece);
        let is_raised = piece.is_in(layout.raised);
        let is_own = piece.is_in(pieces_of(self.side));
        let mover = bug + 8 * if is_own { 1 + usize::from(is_raised) } else { 3 };
        let place = queens.place(cell);
        let is_leaf = layout.links(piece).is_power_of_two();
        let from_place = FROM_PLACE + mover * PLACES * 2 + usize::from(place) + usize::from(is_leaf);
        let contact = self.contact(cell, layout.ring(piece), layout.below(piece));
        let from_contact = FROM_CONTACT + CONTACTS * usize::from(piece.bug() == Bug::Ant) + usize::from(contact);
        let frees = fills(place + u8::from(is_raised));
        Departure {
            piece,
            mover,
            features: [from_place as u16, from_contact as u16],
            frees,
            siege: siege(false, frees),
        }
    }

    /// The neighbours of a cell, once a piece has left for it.
    #[inline(always)]
    fn ring_on_arrival(&self, piece: Piece, cell: Hex) -> u8 {
        let layout = &self.layout;
        let leaves_ground = piece.is_in(layout.placed & !layout.raised);
        let lost = if leaves_ground { FULL_RING } else { 0 };
        layout.at(cell).ring() & !(lost & cell.bit_towards(layout.cell(piece)))
    }

    #[inline(always)]
    fn arrival(&self, piece: Piece, cell: Hex, queens: &Queens) -> Arrival {
        let site = self.layout.at(cell);
        let place = queens.place(cell) + u8::from(!site.is_empty());
        Arrival { cell, place, contact: self.contact(cell, self.ring_on_arrival(piece, cell), site.top()) }
    }

    /// The candidate, and its features by place, by contact and by siege.
    #[inline(always)]
    fn describe(&self, from: &Departure, to: Arrival) -> (Candidate<Move>, [u16; 3]) {
        let contact = from.mover * CONTACTS + usize::from(to.contact);
        let features = [
            (TO_PLACE + from.mover * PLACES * 2 + usize::from(to.place)) as u16,
            (TO_CONTACT + contact) as u16,
            (from.siege + usize::from(SIEGE_STEPS[usize::from(to.place)])) as u16,
        ];
        let [attack, burden] = [0, 1].map(|queen| 1 + i32::from(fills(to.place)[queen]) - i32::from(from.frees[queen]));
        let is_pin = self.ring_on_arrival(from.piece, to.cell).is_power_of_two()
            & (from.mover >= 8)
            & (self.layout.at(to.cell).neighbours_of(self.side) == 0);
        let prior = 900 * attack - 500 * burden + 400 * i32::from(is_pin);
        let traits = [from.piece.index() * 1031 + to.cell.index() * 5, contact];
        (Candidate::quiet(Move::new(from.piece, to.cell), prior, traits), features)
    }
}
