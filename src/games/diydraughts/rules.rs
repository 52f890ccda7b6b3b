//! The position, and the turns of both phases.

use super::MoveCells;
use super::capture::Path;
use super::layout::{Layout, NO_TILE, Spot, Tiles};
use crate::base::rng::mix;
use crate::rules::grid::{Cell, bits};
use crate::rules::{Game, Outcome, Refusal, Side, folded_name};

/// A whole turn. The tile that it lays takes the next number, by which `to` may name it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Move {
    /// Where a tile is laid first, if one is.
    pub(super) tile: Spot,
    /// The tile that a piece leaves: none for a piece from the hand.
    pub(super) from: u8,
    /// The tile on which a piece ends, if one moves or is placed.
    pub(super) to: u8,
    pub(super) path: Path,
}

impl Move {
    pub(super) const PASS: Move = Move { tile: Spot::NONE, from: NO_TILE, to: NO_TILE, path: Path::EMPTY };

    /// Lays a tile, places a piece, or both.
    #[inline(always)]
    pub(super) fn placing(tile: Spot, piece: usize) -> Self {
        Self { tile, to: piece as u8, ..Self::PASS }
    }

    #[inline(always)]
    pub(super) fn is_capture(self) -> bool {
        self.path != Path::EMPTY
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Hand {
    pub tiles: u8,
    pub pieces: u8,
}

impl Hand {
    const EMPTY: Hand = Hand { tiles: 0, pieces: 0 };
}

#[derive(Clone, Copy)]
pub struct Position {
    pub(super) layout: Layout,
    /// The tiles that hold a piece.
    pub(super) pieces: Tiles,
    /// The sum of `weight * FILE^x * RANK^y` over tiles and pieces. Dividing by the origin's powers
    /// gives a value that does not depend on where the layout lies.
    polynomial: u64,
    pub(super) hands: [Hand; 2],
    pub(super) side: Side,
    pub(super) steps: u8,
    pub(super) strict: bool,
    outcome: Option<Outcome>,
}

const TILE_WEIGHTS: [u64; 2] = [mix(1) | 1, mix(2) | 1];
const PIECE_WEIGHT: u64 = mix(3) | 1;
static FILE_POWERS: [u64; 256] = powers(mix(4) << 3 | 3);
static RANK_POWERS: [u64; 256] = powers(mix(5) << 3 | 5);

const fn powers(base: u64) -> [u64; 256] {
    let mut powers = [1u64; 256];
    let mut exponent = 1;
    while exponent < 256 {
        powers[exponent] = powers[exponent - 1].wrapping_mul(base);
        exponent += 1;
    }
    powers
}

#[inline(always)]
fn term(weight: u64, spot: Spot) -> u64 {
    weight.wrapping_mul(FILE_POWERS[spot.x()]).wrapping_mul(RANK_POWERS[spot.y()])
}

impl Position {
    pub fn start(hand: Hand, strict: bool) -> Self {
        Self {
            layout: Layout::empty(),
            pieces: 0,
            polynomial: 0,
            hands: [hand; 2],
            side: Side::White,
            steps: 0,
            strict,
            outcome: None,
        }
    }

    /// This position's hands, side and steps with other tiles, named as in a position; `None` unless they are connected.
    pub(super) fn with_tiles(&self, tiles: impl Iterator<Item = (Cell, Side, bool)>) -> Option<Self> {
        let mut position = Self { layout: Layout::empty(), pieces: 0, polynomial: 0, ..*self };
        for (cell, side, has_piece) in tiles {
            let tile = position.lay(side, position.layout.spot_of(cell)?);
            if has_piece {
                position.place(tile);
            }
        }
        position.outcome = position.find_outcome(false);
        position.layout.is_connected().then_some(position)
    }

    /// Each tile's cell and colour, and whether it holds a piece.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Side, bool)> {
        let layout = &self.layout;
        (0..layout.count())
            .map(|tile| (layout.cell(layout.spot(tile)), layout.owner(tile), self.pieces >> tile & 1 != 0))
    }

    /// The cells of the pieces that the final count is made of: those in open regions.
    pub fn moving_pieces(&self, side: Side) -> Vec<Cell> {
        bits(self.open_tiles(side) & self.pieces).map(|tile| self.layout.cell(self.layout.spot(tile))).collect()
    }

    #[inline(always)]
    pub fn hand(&self, side: Side) -> Hand {
        self.hands[side.index()]
    }

    /// How many steps were made in a row.
    pub fn steps(&self) -> u8 {
        self.steps
    }

    #[inline(always)]
    pub fn is_first_phase(&self) -> bool {
        self.hands != [Hand::EMPTY; 2]
    }

    /// What a move adds to the file and rank in the name of every tile.
    pub fn name_shift(&self, mv: Move) -> (i32, i32) {
        let old_origin = self.play(mv).layout.cell(self.layout.origin);
        (old_origin.file - 1, old_origin.rank - 1)
    }

    #[inline(always)]
    pub(super) fn pieces_of(&self, side: Side) -> Tiles {
        self.pieces & self.layout.tiles_of(side)
    }

    #[inline(always)]
    pub(super) fn empty_tiles(&self, side: Side) -> Tiles {
        !self.pieces & self.layout.tiles_of(side)
    }

    #[inline(always)]
    fn lay(&mut self, side: Side, spot: Spot) -> usize {
        self.polynomial = self.polynomial.wrapping_add(term(TILE_WEIGHTS[side.index()], spot));
        self.layout.add(side, spot)
    }

    #[inline(always)]
    fn place(&mut self, tile: usize) {
        self.pieces |= 1 << tile;
        self.polynomial = self.polynomial.wrapping_add(term(PIECE_WEIGHT, self.layout.spot(tile)));
    }

    #[inline(always)]
    fn lift(&mut self, tile: usize) {
        self.pieces &= !(1 << tile);
        self.polynomial = self.polynomial.wrapping_sub(term(PIECE_WEIGHT, self.layout.spot(tile)));
    }

    /// Calls `visit` with each free cell on which the side to move may lay a tile without having to capture.
    #[inline(always)]
    pub(super) fn for_quiet_spots(&self, mut visit: impl FnMut(Spot)) {
        if self.hand(self.side).tiles > 0 {
            let openings = self.openings(self.side);
            self.layout.for_free_spots(
                #[inline(always)]
                |spot| {
                    if !openings.spots().contains(&spot) {
                        visit(spot);
                    }
                },
            );
        }
    }

    /// The tiles now on the table on which the side to move may place a piece.
    #[inline(always)]
    pub(super) fn placements(&self) -> Tiles {
        if self.hand(self.side).pieces > 0 { self.empty_tiles(self.side) } else { 0 }
    }

    /// Calls `visit` with each turn that captures nothing, in a position with no compulsory capture.
    #[inline(always)]
    pub(super) fn for_quiet_moves(&self, mut visit: impl FnMut(Move)) {
        if !self.is_first_phase() {
            for from in bits(self.pieces_of(self.side)) {
                for to in bits(self.layout.around(from) & self.empty_tiles(self.side)) {
                    visit(Move { from: from as u8, to: to as u8, ..Move::PASS });
                }
            }
        } else if self.hand(self.side) == Hand::EMPTY {
            visit(Move::PASS);
        } else {
            let old_tiles = self.placements();
            let new_tile = u64::from(self.hand(self.side).pieces > 0) << self.layout.count();
            bits(old_tiles).for_each(|to| visit(Move::placing(Spot::NONE, to)));
            self.for_quiet_spots(|spot| {
                bits(old_tiles | new_tile | 1 << NO_TILE).for_each(|to| visit(Move::placing(spot, to)))
            });
        }
    }
}

impl Game for Position {
    type Move = Move;

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    #[inline(always)]
    fn generate(&self, moves: &mut Vec<Move>) {
        if !self.push_captures(moves) {
            self.for_quiet_moves(|mv| moves.push(mv));
        }
    }

    #[inline(always)]
    fn count_moves(&self, scratch: &mut Vec<Move>) -> u64 {
        let (hand, start) = (self.hand(self.side), scratch.len());
        let is_compulsory = self.push_captures(scratch);
        let captures = &scratch[start..];
        let mut count = captures.len() as u32;
        if !is_compulsory && hand.tiles > 0 {
            let is_first_there =
                |&index: &usize| captures[..index].iter().all(|earlier| earlier.tile != captures[index].tile);
            let spots = self.layout.free_count() - (0..captures.len()).filter(is_first_there).count() as u32;
            let old_tiles = self.placements().count_ones();
            count += old_tiles + spots * (old_tiles + u32::from(hand.pieces > 0) + 1);
        } else if !is_compulsory {
            self.for_quiet_moves(|_| count += 1);
        }
        scratch.truncate(start);
        count.into()
    }

    fn play(&self, mv: Move) -> Self {
        let mut next = *self;
        self.play_into(mv, &mut next);
        next
    }

    #[inline(always)]
    fn play_into(&self, mv: Move, next: &mut Self) {
        *next = *self;
        if mv.tile != Spot::NONE {
            next.hands[self.side.index()].tiles -= 1;
            next.lay(self.side, mv.tile);
        }
        let mut captured = 0;
        self.for_jumps(mv, |leap| captured |= leap.over);
        bits(captured).for_each(|tile| next.lift(tile));
        if mv.to != NO_TILE {
            match mv.from {
                NO_TILE => next.hands[self.side.index()].pieces -= 1,
                from => next.lift(from.into()),
            }
            next.place(mv.to.into());
        }
        let is_step = mv.from != NO_TILE && !mv.is_capture();
        next.steps = if is_step { self.steps + 1 } else { 0 };
        next.side = !self.side;
        next.outcome = next.find_outcome(is_step);
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let [white, black] = self.hands;
        let counts = [white.tiles, white.pieces, black.tiles, black.pieces, self.steps, self.side as u8, 0, 1];
        // Multiplying by the powers of 255 - origin is dividing by the origin's, but for a constant.
        mix(mix(term(self.polynomial, Spot(!self.layout.origin.0))).wrapping_add(u64::from_le_bytes(counts)))
    }

    #[inline(always)]
    fn key_for_moves(&self) -> u64 {
        (0..self.layout.count()).fold(self.key(), |key, tile| mix(key ^ u64::from(self.layout.spot(tile).0)))
    }

    fn symmetry_key(&self) -> u64 {
        let key_of_image = |symmetry| {
            let shift = Cell::shift_to_b2(self.tiles().map(|(cell, ..)| cell.square_image(symmetry)));
            let tiles = self
                .tiles()
                .map(|(cell, side, has_piece)| (cell.square_image(symmetry).offset(shift), side, has_piece));
            self.with_tiles(tiles).map(|image| image.key())
        };
        (0..8).filter_map(key_of_image).fold(u64::MAX, u64::min)
    }

    fn fen(&self) -> String {
        self.write_fen()
    }

    fn parse_fen(&self, fields: &[&str]) -> Result<Self, String> {
        self.read_fen(fields)
    }

    fn move_name(&self, mv: Move) -> String {
        self.move_cells(mv).to_string()
    }

    fn parse_move(&self, text: &str) -> Result<Move, Refusal> {
        let name = folded_name(text);
        let refusal = |cells: MoveCells| Refusal::Because(self.rule_broken_by(&cells));
        self.read_move(&name).ok_or_else(|| MoveCells::parse(&name).map_or(Refusal::Unknown, refusal))
    }
}
