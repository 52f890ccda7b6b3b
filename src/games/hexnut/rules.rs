//! Drops, slides, passes and the end of the game.
//!
//! Two facts make slides cheap. Once the sliding tile is lifted, a carried tile touches no tile of the anchor,
//! so a shift by one cell can never land it on one. And the runs of neighbours round a tile belong to different
//! clumps unless the layout has a hole, so only then can a tile be locked in by two pivots.

use super::drops::Drops;
use super::ko::Ko;
use super::layout::{Layout, Spot, TILES, Tiles, numbers_of, owner, turned};
use crate::base::rng::mix;
use crate::rules::grid::{Cell, bits};
use crate::rules::{Game, Outcome, Refusal, Side, folded_name};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Move {
    Drop(Spot),
    /// `direction` and `pivot` are neighbouring directions from the tile.
    Slide {
        tile: u8,
        direction: u8,
        pivot: u8,
    },
    Pass,
}

/// A move in the cell names of the position before it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum MoveCells {
    Drop(Cell),
    Slide { from: Cell, to: Cell, pivot: Cell, carried: Vec<Cell> },
    Pass,
}

#[derive(Clone)]
pub struct Position {
    pub(super) layout: Layout,
    pub(super) hands: [u8; 2],
    pub(super) side: Side,
    pub(super) winner: Option<Side>,
    pub(super) has_ko_rule: bool,
    pub(super) ko: Ko,
}

/// By side, then by the cell as `32 * rank + file` from the origin.
static TILE_KEYS: [[u64; 32 * (TILES + 1)]; 2] = {
    let mut keys = [[0; 32 * (TILES + 1)]; 2];
    let mut index = 0;
    while index < 2 * keys[0].len() {
        keys[index % 2][index / 2] = mix(0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(index as u64 + 1));
        index += 1;
    }
    keys
};

impl Position {
    pub fn start() -> Self {
        let zigzag = [(2, 2, Side::White), (3, 3, Side::Black), (4, 3, Side::White), (5, 4, Side::Black)];
        Self::new(zigzag.into_iter().map(|(file, rank, side)| (Cell::new(file, rank), side)), [8, 8], Side::White)
    }

    /// `tiles` are at most ten a side, and are named as in a position: from file `b` and rank 2, within 20 of each.
    pub(super) fn new(tiles: impl Iterator<Item = (Cell, Side)>, hands: [u8; 2], side: Side) -> Self {
        let mut layout = Layout::default();
        for (cell, owner) in tiles {
            layout.add(owner, layout.origin.offset((cell.file - 1, cell.rank - 1)));
        }
        let mut position = Self { layout, hands, side, winner: None, has_ko_rule: false, ko: Ko::NONE };
        position.winner = position.find_winner(position.layout.tiles);
        position
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Side)> {
        bits(self.layout.tiles).map(|tile| (self.tile_cell(tile), owner(tile)))
    }

    pub fn hand(&self, side: Side) -> u8 {
        self.hands[side.index()]
    }

    pub fn move_cells(&self, mv: Move) -> MoveCells {
        let layout = &self.layout;
        match mv {
            Move::Drop(spot) => MoveCells::Drop(layout.cell(spot)),
            Move::Slide { tile, direction, pivot } => {
                let from = layout.spot(tile.into());
                let carried = layout.tiles & !self.anchor(tile.into(), pivot.into()) & !(1 << tile);
                MoveCells::Slide {
                    from: layout.cell(from),
                    to: layout.cell(from.step(direction.into())),
                    pivot: layout.cell(from.step(pivot.into())),
                    carried: bits(carried).map(|tile| self.tile_cell(tile)).collect(),
                }
            }
            Move::Pass => MoveCells::Pass,
        }
    }

    /// What a move adds to the file and rank in the name of every tile that stays where it is.
    pub fn name_shift(&self, mv: Move) -> (i32, i32) {
        let (files, ranks) = self.layout.origin.offset((1, 1)).beyond(self.play(mv).layout.origin);
        (files as i32 - 1, ranks as i32 - 1)
    }

    /// The cells of a chain that won the game.
    pub fn winning_cells(&self) -> Vec<Cell> {
        let chain = self.winner.and_then(|winner| self.layout.winning_chain(self.layout.tiles_of(winner)));
        bits(chain.unwrap_or(0)).map(|tile| self.tile_cell(tile)).collect()
    }

    /// The layout under one of the 12 symmetries of the grid, with no ko.
    fn image(&self, symmetry: usize) -> Self {
        let tiles: Vec<(Cell, Side)> = self.tiles().map(|(cell, side)| (cell.hex_image(symmetry), side)).collect();
        let shift = Cell::shift_to_b2(tiles.iter().map(|&(cell, _)| cell));
        Self::new(tiles.into_iter().map(|(cell, side)| (cell.offset(shift), side)), self.hands, self.side)
    }

    fn tile_cell(&self, tile: usize) -> Cell {
        self.layout.cell(self.layout.spot(tile))
    }

    /// The clump that stays when `tile` slides round its neighbour in the direction `pivot`.
    #[inline(always)]
    pub(super) fn anchor(&self, tile: usize, pivot: usize) -> Tiles {
        let (layout, ring) = (&self.layout, self.layout.ring(tile));
        let others = layout.tiles & !(1 << tile);
        let has_one_run = (ring & !turned(ring, 1)).is_power_of_two();
        if has_one_run { others } else { layout.clump(layout.at(layout.spot(tile).step(pivot)), others) }
    }

    /// The directions in which a tile can slide with its pivot one direction before, and one direction after.
    #[inline(always)]
    pub(super) fn slide_directions(&self, tile: usize, has_hole: bool) -> [u8; 2] {
        let (layout, ring) = (&self.layout, self.layout.ring(tile));
        let (pivot_before, pivot_after) = (!ring & turned(ring, 1), !ring & turned(ring, 5));
        let mut locked = 0;
        if has_hole || ring.count_ones() == 5 {
            for direction in bits(pivot_before & pivot_after) {
                let other_pivot = layout.at(layout.spot(tile).step((direction + 1) % 6));
                locked |= u8::from(self.anchor(tile, (direction + 5) % 6) & other_pivot != 0) << direction;
            }
        }
        let [banned_before, banned_after] = self.ko.banned_directions(tile);
        [pivot_before & !(locked | banned_before), pivot_after & !(locked | banned_after)]
    }

    #[inline(always)]
    pub(super) fn slides(&self, tile: usize, has_hole: bool) -> impl Iterator<Item = Move> {
        const DIRECTIONS: [[u8; 2]; 12] =
            [[0, 5], [1, 0], [2, 1], [3, 2], [4, 3], [5, 4], [0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 0]];
        let [pivot_before, pivot_after] = self.slide_directions(tile, has_hole);
        bits(u16::from(pivot_before) | u16::from(pivot_after) << 6).map(move |index| {
            let [direction, pivot] = DIRECTIONS[index];
            Move::Slide { tile: tile as u8, direction, pivot }
        })
    }

    /// Calls `visit` with each legal move.
    #[inline(always)]
    pub(super) fn for_moves(&self, mut visit: impl FnMut(Move)) {
        let mut any = false;
        if self.hand(self.side) > 0 {
            Drops::find(&self.layout, self.side).for_each(
                #[inline(always)]
                |spot| {
                    any = true;
                    visit(Move::Drop(spot));
                },
            );
        }
        let has_hole = self.layout.has_hole();
        for tile in bits(self.layout.tiles_of(self.side)) {
            for slide in self.slides(tile, has_hole) {
                any = true;
                visit(slide);
            }
        }
        if !any {
            visit(Move::Pass);
        }
    }

    #[inline(always)]
    pub(super) fn may_drop(&self, side: Side, spot: Spot) -> bool {
        let near = self.layout.near(spot);
        self.hand(side) > 0
            && self.layout.at(spot) == 0
            && (near & numbers_of(!side)).count_ones() > (near & numbers_of(side)).count_ones()
    }

    /// The winner, given that only a side with one of `joined` can have a new chain.
    #[inline(always)]
    fn find_winner(&self, joined: Tiles) -> Option<Side> {
        let has_chain =
            |side| joined & numbers_of(side) != 0 && self.layout.winning_chain(self.layout.tiles_of(side)).is_some();
        if has_chain(!self.side) { Some(!self.side) } else { has_chain(self.side).then_some(self.side) }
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
        self.winner.map(|winner| Outcome::win(winner, "chain"))
    }

    #[inline(always)]
    fn generate(&self, moves: &mut Vec<Move>) {
        self.for_moves(|mv| moves.push(mv));
    }

    #[inline(always)]
    fn count_moves(&self, _scratch: &mut Vec<Move>) -> u64 {
        let mut count = if self.hand(self.side) > 0 { Drops::find(&self.layout, self.side).count() } else { 0 };
        let has_hole = self.layout.has_hole();
        for tile in bits(self.layout.tiles_of(self.side)) {
            count += u16::from_le_bytes(self.slide_directions(tile, has_hole)).count_ones();
        }
        count.max(1).into()
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Self {
        let mut next = self.clone();
        let joined = match mv {
            Move::Drop(spot) => {
                next.hands[self.side.index()] -= 1;
                1 << next.layout.add(self.side, spot)
            }
            Move::Slide { tile, direction, pivot } => {
                next.layout.slide(tile.into(), self.anchor(tile.into(), pivot.into()), direction.into())
            }
            Move::Pass => 0,
        };
        next.layout.follow_edges();
        next.side = !self.side;
        next.winner = next.find_winner(joined);
        if self.has_ko_rule {
            next.ko = Ko::NONE;
            if next.winner.is_none() {
                next.ko = next.ko_after(self, mv);
            }
        }
        next
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let mut key = mix(!(u64::from(u16::from_le_bytes(self.hands)) << 1 | self.side.index() as u64));
        for tile in bits(self.layout.tiles) {
            let (file, rank) = self.layout.spot(tile).beyond(self.layout.origin);
            key ^= TILE_KEYS[owner(tile).index()][32 * rank + file];
        }
        key ^ self.ko.key
    }

    fn symmetry_key(&self) -> u64 {
        let banned = self.banned_slides().next().map(|slide| self.without_ko().play(slide));
        let key_of_image = |symmetry| {
            self.image(symmetry).key() ^ banned.as_ref().map_or(0, |banned| mix(banned.image(symmetry).key()))
        };
        (0..12).map(key_of_image).fold(u64::MAX, u64::min)
    }

    fn fen(&self) -> String {
        if self.has_ko_rule { format!("{} {}", self.write_fen(), self.ko_field()) } else { self.write_fen() }
    }

    fn parse_fen(&self, fields: &[&str]) -> Result<Self, String> {
        if self.has_ko_rule { Self::read_ko_fen(fields) } else { Self::read_fen(fields) }
    }

    fn move_name(&self, mv: Move) -> String {
        self.write_move(mv)
    }

    fn parse_move(&self, text: &str) -> Result<Move, Refusal> {
        let name = folded_name(text);
        self.read_move(&name).ok_or_else(|| self.rule_broken_by(&name).map_or(Refusal::Unknown, Refusal::Because))
    }
}
