//! Drops, slides, passes and the end of the game.
//!
//! Two facts make slides cheap. Once the sliding tile is lifted, a carried tile touches no tile of the anchor,
//! so a shift by one cell can never land it on one. And the runs of neighbours round a tile belong to different
//! clumps unless the layout has a hole, so only then can a tile be locked in by two pivots.

use super::drops::Drops;
use super::ko::Ko;
use super::layout::{Layout, Tiles, cell_of, is_one_run, site_of, step};
use crate::base::rng::mix;
use crate::rules::grid::{Cell, bits};
use crate::rules::layout::{Hexagons, Site, Tiling, key_of};
use crate::rules::{Game, Outcome, Refusal, Side, folded_name};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Move {
    Drop(Site),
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

#[derive(Clone, Copy)]
pub struct Position {
    pub(super) layout: Layout,
    pub(super) hands: [u8; 2],
    pub(super) side: Side,
    pub(super) winner: Option<Side>,
    pub(super) has_ko_rule: bool,
    pub(super) ko: Ko,
}

impl Position {
    pub fn start() -> Self {
        let zigzag = [(2, 2, Side::White), (3, 3, Side::Black), (4, 3, Side::White), (5, 4, Side::Black)];
        Self::new(zigzag.into_iter().map(|(file, rank, side)| (Cell::new(file, rank), side)), [8, 8], Side::White)
    }

    /// `tiles` are at most ten a side, and are named as in a position: from file `b` and rank 2, within 20 of each.
    pub(super) fn new(tiles: impl Iterator<Item = (Cell, Side)>, hands: [u8; 2], side: Side) -> Self {
        let mut layout = Layout::default();
        for (site, owner) in tiles.filter_map(|(cell, owner)| Some((site_of(cell)?, owner))) {
            layout.put(site, owner);
        }
        let mut position = Self { layout, hands, side, winner: None, has_ko_rule: false, ko: Ko::NONE };
        position.winner = position.find_winner(position.layout.pieces());
        position
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Side)> {
        self.layout.cells().map(|(site, owner)| (cell_of(site), owner))
    }

    pub fn hand(&self, side: Side) -> u8 {
        self.hands[side.index()]
    }

    pub fn move_cells(&self, mv: Move) -> MoveCells {
        let layout = &self.layout;
        match mv {
            Move::Drop(site) => MoveCells::Drop(cell_of(site)),
            Move::Slide { tile, direction, pivot } => {
                let from = layout.site(tile.into());
                let carried = layout.pieces().without(tile.into()) - self.anchor(tile.into(), pivot);
                MoveCells::Slide {
                    from: cell_of(from),
                    to: cell_of(step(from, direction)),
                    pivot: cell_of(step(from, pivot)),
                    carried: carried.map(|tile| self.tile_cell(tile)).collect(),
                }
            }
            Move::Pass => MoveCells::Pass,
        }
    }

    /// What a move adds to the file and rank in the name of every tile that stays where it is.
    pub fn name_shift(&self, mv: Move) -> (i32, i32) {
        let ([left, bottom], [new_left, new_bottom]) = (self.layout.corner, self.play(mv).layout.corner);
        ((left - new_left) as i32, (bottom - new_bottom) as i32)
    }

    /// The cells of a chain that won the game.
    pub fn winning_cells(&self) -> Vec<Cell> {
        let chain = self.winner.and_then(|winner| self.layout.winning_chain(self.layout.of(winner)));
        chain.unwrap_or(Tiles::NONE).map(|tile| self.tile_cell(tile)).collect()
    }

    /// The layout under one of the 12 symmetries of the grid, with no ko.
    fn image(&self, symmetry: usize) -> Self {
        let tiles: Vec<(Cell, Side)> = self.tiles().map(|(cell, side)| (cell.hex_image(symmetry), side)).collect();
        let shift = Cell::shift_to_b2(tiles.iter().map(|&(cell, _)| cell));
        Self::new(tiles.into_iter().map(|(cell, side)| (cell.offset(shift), side)), self.hands, self.side)
    }

    fn tile_cell(&self, tile: usize) -> Cell {
        cell_of(self.layout.site(tile))
    }

    /// The clump that stays when `tile` slides round its neighbour in the direction `pivot`.
    #[inline(always)]
    pub(super) fn anchor(&self, tile: usize, pivot: u8) -> Tiles {
        let (layout, others) = (&self.layout, self.layout.pieces().without(tile));
        match is_one_run(layout.ring(tile).filled()) {
            true => others,
            false => layout.group(layout.on(step(layout.site(tile), pivot)), others),
        }
    }

    /// The directions in which a tile can slide with its pivot one direction before, and one direction after.
    #[inline(always)]
    pub(super) fn slide_directions(&self, tile: usize, has_hole: bool) -> [u8; 2] {
        let (layout, ring) = (&self.layout, self.layout.ring(tile).filled());
        let (pivot_before, pivot_after) = (!ring & Hexagons::turned(ring, 1), !ring & Hexagons::turned(ring, 5));
        let mut locked = 0;
        if has_hole || ring.count_ones() == 5 {
            for direction in bits(pivot_before & pivot_after).map(|direction| direction as u8) {
                let other_pivot = layout.on(step(layout.site(tile), (direction + 1) % 6));
                locked |= u8::from(self.anchor(tile, (direction + 5) % 6).meets(other_pivot)) << direction;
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
                |site| {
                    any = true;
                    visit(Move::Drop(site));
                },
            );
        }
        let has_hole = self.layout.has_hole();
        for tile in self.layout.of(self.side) {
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
    pub(super) fn may_drop(&self, side: Side, site: Site) -> bool {
        let near = self.layout.near(site);
        self.hand(side) > 0
            && self.layout.on(site).is_empty()
            && (near & self.layout.of(!side)).size() > (near & self.layout.of(side)).size()
    }

    /// The winner, given that only a side with one of `joined` can have a new chain.
    #[inline(always)]
    fn find_winner(&self, joined: Tiles) -> Option<Side> {
        let has_chain =
            |side| joined.meets(self.layout.of(side)) && self.layout.winning_chain(self.layout.of(side)).is_some();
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
        for tile in self.layout.of(self.side) {
            count += u16::from_le_bytes(self.slide_directions(tile, has_hole)).count_ones();
        }
        count.max(1).into()
    }

    fn play(&self, mv: Move) -> Self {
        let mut next = *self;
        self.play_into(mv, &mut next);
        next
    }

    #[inline(always)]
    fn play_into(&self, mv: Move, next: &mut Self) {
        *next = *self;
        let joined = match mv {
            Move::Drop(site) => {
                next.hands[self.side.index()] -= 1;
                next.layout.put(site, self.side);
                next.layout.on(site)
            }
            Move::Slide { tile, direction, pivot } => {
                let anchor = self.anchor(tile.into(), pivot);
                let moved = self.layout.pieces() - anchor;
                next.layout.shift(moved, Hexagons::STEPS[usize::from(direction)]);
                moved.keep(|tile| next.layout.links(tile).meets(anchor & self.layout.of(self.layout.content(tile))))
            }
            Move::Pass => Tiles::NONE,
        };
        next.layout.rebase();
        next.side = !self.side;
        next.winner = next.find_winner(joined);
        if self.has_ko_rule {
            next.ko = Ko::NONE;
            if next.winner.is_none() {
                next.ko = next.ko_after(self, mv);
            }
        }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        key_of(&(self.layout.key(), self.hands[0], self.hands[1], self.side)) ^ self.ko.key
    }

    #[inline(always)]
    fn key_for_moves(&self) -> u64 {
        self.layout.pieces().fold(self.key(), |key, tile| mix(key ^ u64::from(self.layout.site(tile).to_bits())))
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
