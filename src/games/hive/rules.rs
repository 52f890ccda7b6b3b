//! A position, and what a move does to it.

use super::GameType;
use super::layout::Layout;
use super::piece::{Piece, members, pieces_of, throwers_of};
use super::torus::{FULL_RING, Hex};
use crate::base::rng::mix;
use crate::rules::{Game, Outcome, Refusal, Side};

/// A piece and the cell that it ends on, however it gets there: from the hand, by its own move, or thrown.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub struct Move(u16);

impl Move {
    pub const PASS: Move = Move(0);

    #[inline(always)]
    pub(super) const fn new(piece: Piece, to: Hex) -> Self {
        Self((piece.0 as u16) << 10 | to.0)
    }

    #[inline(always)]
    pub(super) const fn piece(self) -> Piece {
        Piece((self.0 >> 10) as u8)
    }

    #[inline(always)]
    pub(super) const fn to(self) -> Hex {
        Hex(self.0 % 1024)
    }
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Position {
    pub(super) layout: Layout,
    pub(super) game_type: GameType,
    pub(super) side: Side,
    /// The piece that changed cell in the last turn, unless its rest plainly takes no move away.
    pub(super) resting: Piece,
}

impl Position {
    pub fn start(game_type: GameType) -> Self {
        Self { layout: Layout::EMPTY, game_type, side: Side::White, resting: Piece::NONE }
    }

    pub fn game_type(&self) -> GameType {
        self.game_type
    }

    /// The pieces that a side has yet to place, like ones in the order in which they enter.
    pub fn hand(&self, side: Side) -> impl Iterator<Item = Piece> {
        members(self.in_hand(side))
    }

    /// The piece that must rest in this turn, if that takes a move away.
    pub fn resting_piece(&self) -> Option<Piece> {
        let count = |position: &Self| position.count_moves_but_pass();
        let matters = || count(self) != count(&Self { resting: Piece::NONE, ..*self });
        (self.resting != Piece::NONE && self.outcome().is_none() && matters()).then_some(self.resting)
    }

    /// Whether this side's queen has no empty cell beside it.
    #[inline(always)]
    pub fn is_surrounded(&self, side: Side) -> bool {
        self.has_queen_down(side) && self.layout.ring(Piece::queen(side)) == FULL_RING
    }

    #[inline(always)]
    pub(super) fn in_hand(&self, side: Side) -> u32 {
        self.game_type.pieces() & pieces_of(side) & !self.layout.placed
    }

    #[inline(always)]
    pub(super) fn has_queen_down(&self, side: Side) -> bool {
        Piece::queen(side).is_in(self.layout.placed)
    }

    #[inline(always)]
    pub(super) fn key_of_turn(&self, side: Side) -> u64 {
        (u64::from(self.game_type.pieces()) + side as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) {
        self.side = !self.side;
        self.resting = Piece::NONE;
        if mv == Move::PASS {
            return;
        }
        let piece = mv.piece();
        let was_placed = piece.is_in(self.layout.placed);
        if was_placed {
            self.layout.lift(piece);
        }
        self.layout.put(piece, mv.to());
        self.layout.find_pins();
        if was_placed && (piece.side() == self.side || self.layout.links(piece) & throwers_of(self.side) != 0) {
            self.resting = piece;
        }
    }

    #[inline(always)]
    fn list_moves(&self, moves: &mut Vec<Move>) {
        let first = moves.len();
        let mut list = |piece, cells: &[Hex]| moves.extend(cells.iter().map(|&cell| Move::new(piece, cell)));
        let pieces = self.placeable_pieces();
        if pieces != 0 {
            let open = self.open_cells();
            members(pieces).for_each(|piece| list(piece, open.as_slice()));
        }
        self.for_movements(list);
        if moves.len() == first {
            moves.push(Move::PASS);
        }
    }

    #[inline(always)]
    fn count_moves_but_pass(&self) -> u64 {
        let mut count = self.count_placements();
        self.for_movements(
            #[inline(always)]
            |_, cells| count += cells.len() as u64,
        );
        count
    }
}

impl Game for Position {
    type Move = Move;

    const REPEATS: bool = true;

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        match (self.is_surrounded(Side::White), self.is_surrounded(Side::Black)) {
            (false, false) => None,
            (false, true) => Some(Outcome::win(Side::White, "queen-surrounded")),
            (true, false) => Some(Outcome::win(Side::Black, "queen-surrounded")),
            (true, true) => Some(Outcome::draw("both-queens-surrounded")),
        }
    }

    fn generate(&self, moves: &mut Vec<Move>) {
        self.list_moves(moves);
    }

    #[inline(always)]
    fn count_moves(&self, _: &mut Vec<Move>) -> u64 {
        self.count_moves_but_pass().max(1)
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Self {
        let mut next = *self;
        next.make(mv);
        next
    }

    #[inline(always)]
    fn play_into(&self, mv: Move, next: &mut Self) {
        *next = *self;
        next.make(mv);
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let rest = if self.resting == Piece::NONE { 0 } else { mix(!u64::from(self.layout.cell(self.resting).0)) };
        self.repetition_key() ^ rest
    }

    #[inline(always)]
    fn key_for_moves(&self) -> u64 {
        let place = |piece| u64::from(self.layout.cell(piece).0) << 8 | u64::from(self.layout.level(piece));
        members(self.layout.placed).fold(self.key(), |key, piece| mix(key ^ place(piece)))
    }

    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        self.layout.key ^ self.key_of_turn(self.side)
    }

    /// The same stacks on the same cells, whatever the numbers of like pieces, and the same legal moves.
    fn repeats(&self, earlier: &Self) -> bool {
        let describe = |position: &Self| {
            let layout = &position.layout;
            let place = |piece: Piece| (layout.cell(piece).0, layout.level(piece), piece.side().index(), piece.bug());
            let mut places: Vec<_> = members(layout.placed).map(place).collect();
            places.sort_unstable();
            (places, position.side, position.resting_piece().map(place))
        };
        describe(self) == describe(earlier)
    }

    fn symmetry_key(&self) -> u64 {
        self.key_of_least_image()
    }

    fn is_legal(&self, mv: Move, _scratch: &mut Vec<Move>) -> bool {
        let piece = mv.piece();
        if mv == Move::PASS {
            return self.legal_moves() == [Move::PASS];
        }
        if !piece.is_in(self.layout.placed) {
            let site = self.layout.at(mv.to());
            let is_open = match self.layout.placed.count_ones() {
                0 => mv.to() == Hex::ORIGIN,
                1 => site.ring() != 0,
                _ => site.ring() != 0 && site.neighbours_of(!self.side) == 0,
            };
            return piece.is_in(self.placeable_pieces()) && site.is_empty() && is_open;
        }
        self.can_move_to(self.side, piece.bit() & !self.resting.bit(), |cell| cell == mv.to())
    }

    fn fen(&self) -> String {
        self.write_fen()
    }

    fn parse_fen(&self, fields: &[&str]) -> Result<Self, String> {
        Self::read_fen(fields)
    }

    fn parse_game_line<'a>(&self, line: &'a str) -> Option<Result<(Self, Vec<&'a str>), String>> {
        let is_game_string = line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("base"));
        is_game_string.then(|| Self::read_game_string(line))
    }

    fn move_name(&self, mv: Move) -> String {
        self.write_move(mv, ',')
    }

    fn move_text(&self, mv: Move) -> String {
        self.write_move(mv, ' ')
    }

    fn is_half_a_move(&self, word: &str) -> bool {
        self.layout.placed != 0 && Piece::parse(word).is_some()
    }

    /// The boxed rules let the queen be the first piece.
    fn casual_moves(&self) -> Vec<Move> {
        if self.layout.placed & pieces_of(self.side) != 0 {
            return Vec::new();
        }
        self.open_cells().as_slice().iter().map(|&cell| Move::new(Piece::queen(self.side), cell)).collect()
    }

    fn parse_move(&self, text: &str) -> Result<Move, Refusal> {
        let mv = self.read_move(text).map_err(Refusal::Because)?;
        if self.is_legal(mv, &mut Vec::new()) { Ok(mv) } else { Err(Refusal::Because(self.rule_broken_by(mv))) }
    }
}
