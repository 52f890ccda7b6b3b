//! The network's three inputs for each piece.
//!
//! A side's pieces are worked on at once, in 16-bit arithmetic with no branch and no table.

use super::Position;
use super::layout::Site;
use super::network::{
    COVERED, FREE, FRIENDS, HOLD, IN_HAND, KINDS, NEIGHBOURS, ON_TOP, PINNED, PLACE, SHUT_IN, STATES, TO_HOME,
    TO_TARGET,
};
use super::piece::{Bug, Piece, members, pieces_of};
use super::torus::{Hex, RING_SHAPES, ring_shape, slides};
use crate::rules::Side;
use crate::think::nnue::MAX_SLOTS;
use std::hint::select_unpredictable as select;

/// The piece numbers of one side.
const LANES: usize = 16;

const LEAPERS: u16 = (Bug::Beetle.pieces() | Bug::Grasshopper.pieces() | Bug::Ladybug.pieces()) as u16;
const MOSQUITO: u16 = Bug::Mosquito.pieces() as u16;

/// The bug of a set of one piece.
#[inline(always)]
fn bug_of(set: u16) -> u16 {
    const WITH_DIGIT: [u16; 3] = {
        let mut sets = [0; 3];
        let mut index = 0;
        while index < 3 * Bug::ALL.len() {
            sets[index % 3] |= ((index / 3) >> (index % 3) & 1) as u16 * Bug::ALL[index / 3].pieces() as u16;
            index += 1;
        }
        sets
    };
    let digit = |place: usize| u16::from(set & WITH_DIGIT[place] != 0) << place;
    digit(0) + digit(1) + digit(2)
}

/// What has to be looked up for each piece of a side.
struct Surroundings {
    cells: [Hex; LANES],
    /// From [`Surroundings::of_site`].
    sites: [u16; LANES],
    own_links: [u16; LANES],
    other_links: [u16; LANES],
}

/// The bit that says that a piece can slide.
const CAN_SLIDE: u16 = 1 << 7;

impl Surroundings {
    /// The shape of the ring with the number of friends in it, and [`CAN_SLIDE`].
    #[inline(always)]
    fn of_site(site: Site, side: Side) -> u16 {
        static BY_SIDE: [[u8; Site::NEIGHBOURHOODS]; 2] = {
            let mut tables = [[0; Site::NEIGHBOURHOODS]; 2];
            let mut index = 0;
            while index < 2 * Site::NEIGHBOURHOODS {
                let site = Site::with_neighbourhood(index / 2);
                let friends = site.neighbours_of(Side::BOTH[index % 2]) as usize;
                let pattern = ring_shape(site.ring()) * FRIENDS + if friends < FRIENDS { friends } else { FRIENDS - 1 };
                tables[index % 2][index / 2] =
                    pattern as u8 | if slides(site.ring()) != 0 { CAN_SLIDE as u8 } else { 0 };
                index += 1;
            }
            tables
        };
        BY_SIDE[side.index()][site.neighbourhood()].into()
    }
}

impl Position {
    /// Writes the inputs of one side's pieces, and returns those that are free to move.
    #[inline(always)]
    pub(super) fn write_pieces(&self, side: Side, slots: &mut [u16; MAX_SLOTS]) -> u32 {
        let layout = &self.layout;
        let first = LANES * side.index();
        let half = |set: u32, side: Side| (set >> (LANES * side.index())) as u16;
        let mut around = Surroundings {
            cells: [Hex::ORIGIN; LANES],
            sites: [0; LANES],
            own_links: [0; LANES],
            other_links: [0; LANES],
        };
        for lane in 0..LANES {
            let piece = Piece((first + lane) as u8);
            around.cells[lane] = layout.cell(piece);
            around.sites[lane] = Surroundings::of_site(layout.at(layout.cell(piece)), side);
            around.own_links[lane] = half(layout.links(piece), side);
            around.other_links[lane] = half(layout.links(piece), !side);
        }
        // Otherwise the compiler merges the two loops, and uses no vector instructions.
        let around = std::hint::black_box(&around);

        let target = layout.cell(Piece::queen(!side));
        let home = layout.cell(Piece::queen(side));
        // A queen in hand is further than any on the table.
        let least_to_target = if self.has_queen_down(!side) { 0 } else { TO_TARGET as u16 - 1 };
        let least_to_home = if self.has_queen_down(side) { 0 } else { TO_HOME as u16 - 1 };
        let in_hand = half(self.in_hand(side), side);
        let placed = half(layout.placed, side);
        let tops = half(layout.tops, side);
        let raised = half(layout.raised, side);
        let pinned = half(layout.pinned, side);
        let first_kind = 8 * u16::from(side != self.side);
        let mut places = [0; LANES];
        let mut neighbours = [0; LANES];
        let mut holdings = [0; LANES];
        let mut free = 0;
        for lane in 0..LANES {
            let bit = 1_u16 << lane;
            let is_in = |set: u16| set & bit != 0;
            let kind = first_kind + bug_of(bit);
            let own_links = around.own_links[lane];
            let other_links = around.other_links[lane];
            let powers = select(is_in(MOSQUITO), (own_links | other_links) & !MOSQUITO, bit);
            let has_way_out = (powers & LEAPERS != 0) | ((around.sites[lane] & CAN_SLIDE != 0) & (powers != 0));
            let mut state = select(has_way_out, FREE as u16, SHUT_IN as u16);
            state = select(is_in(pinned), PINNED as u16, state);
            state = select(is_in(raised), ON_TOP as u16, state);
            state = select(is_in(tops), state, COVERED as u16);
            let is_free = (state == FREE as u16) | (state == ON_TOP as u16);
            free |= select(is_free, bit, 0);

            let to_target = around.cells[lane].computed_distance(target).min(TO_TARGET as u16 - 2).max(least_to_target);
            let to_home = around.cells[lane].computed_distance(home).min(TO_HOME as u16 - 1).max(least_to_home);
            let place = ((kind * STATES as u16 + state) * TO_TARGET as u16 + to_target) * TO_HOME as u16 + to_home;
            let waiting = select(is_in(in_hand), IN_HAND.first as u16 + 2 * first_kind + lane as u16, 0);
            places[lane] = select(is_in(placed), PLACE.first as u16 + place, waiting);

            let table = (kind * 2 + u16::from(is_free)) * (RING_SHAPES * FRIENDS) as u16;
            neighbours[lane] =
                select(is_in(tops), NEIGHBOURS.first as u16 + table + (around.sites[lane] & !CAN_SLIDE), 0);

            // A piece on the ground holds its only neighbour, or the only one of the other side.
            let holds_friend = other_links == 0;
            let held = select(holds_friend, own_links, other_links);
            let holds = is_in(tops) & (held != 0) & (held & held.wrapping_sub(1) == 0);
            let is_leaf = holds_friend | (own_links == 0);
            let held_kind = select(holds_friend, first_kind, first_kind ^ 8) + bug_of(held);
            let hold = (u16::from(is_leaf) * KINDS as u16 + kind) * KINDS as u16 + held_kind;
            holdings[lane] = select(holds, HOLD.first as u16 + hold, 0);
        }
        for (group, patterns) in [places, neighbours, holdings].iter().enumerate() {
            slots[2 * LANES * group + first..][..LANES].copy_from_slice(patterns);
        }
        // A piece on top holds the one under it.
        for piece in members(layout.raised & pieces_of(side)) {
            let hold = (2 * KINDS + self.kind(piece)) * KINDS + self.kind(layout.below(piece));
            slots[64 + piece.index()] = (HOLD.first + hold) as u16;
        }
        u32::from(free) << first
    }
}
