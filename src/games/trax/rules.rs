//! Moves, their legality, and the end of the game.

use super::frame::LINE_LENGTH;
use super::layout::Layout;
use super::reach::MoveSet;
use super::spot::{Move, Spot};
use super::threat::ThreatCache;
use super::tile::{Direction, Shape, Tile};
use super::tracks::Completed;
use crate::base::rng::mix;
use crate::rules::grid::{Cell, bits};
use crate::rules::{Game, Outcome, Refusal, Side};

/// A game whose layout comes to be this many cells wide or tall is drawn. The limit is ours.
pub const SIZE_LIMIT: i32 = 64;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Rules {
    Unlimited,
    /// Lines count for nothing.
    Loop,
    /// The layout must stay within 8 by 8 cells, and a game with no move left is drawn.
    EightByEight,
    /// The same, but whoever made the last move loses.
    LastLoses,
}

impl Rules {
    #[inline(always)]
    pub fn is_eight_by_eight(self) -> bool {
        matches!(self, Rules::EightByEight | Rules::LastLoses)
    }

    #[inline(always)]
    pub fn has_lines(self) -> bool {
        self != Rules::Loop
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Loop(Side),
    Line(Side),
    Stalemate,
    SizeLimit,
}

pub struct Position {
    pub(super) layout: Layout,
    pub(super) rules: Rules,
    pub(super) side: Side,
    pub(super) ending: Option<Ending>,
    pub(super) threat_cache: ThreatCache,
}

impl Clone for Position {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { layout: self.layout.clone(), threat_cache: ThreatCache::default(), ..*self }
    }
}

impl Position {
    pub fn start(rules: Rules) -> Self {
        Self::new(rules, &[], Side::White)
    }

    /// `tiles` match each other, and are named as in a position.
    pub(super) fn new(rules: Rules, tiles: &[(Cell, Tile)], side: Side) -> Self {
        let (layout, completed) = Layout::from_tiles(tiles);
        let mut position = Self { layout, rules, side, ending: None, threat_cache: ThreatCache::default() };
        position.ending = position.find_ending(completed);
        position
    }

    #[inline(always)]
    fn find_ending(&self, Completed { loops, lines }: Completed) -> Option<Ending> {
        let winners = loops | if self.rules.has_lines() { lines } else { 0 };
        let frame = self.layout.frame;
        if winners != 0 {
            let mover = !self.side;
            let winner = if winners >> mover.index() & 1 == 1 { mover } else { self.side };
            Some(if loops >> winner.index() & 1 == 1 { Ending::Loop(winner) } else { Ending::Line(winner) })
        } else if self.rules.is_eight_by_eight() {
            // While the box can grow, a tile beside it is always legal.
            (frame.width.min(frame.height) == LINE_LENGTH && !self.has_move()).then_some(Ending::Stalemate)
        } else {
            (frame.extent() >= SIZE_LIMIT).then_some(Ending::SizeLimit)
        }
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) {
        let completed = self.layout.lay(mv).expect("the move is legal");
        self.side = !self.side;
        self.ending = self.find_ending(completed);
    }

    #[inline(never)]
    fn has_move(&self) -> bool {
        let has_move_at = |spot| {
            let is_legal = |shape| !self.layout.has_cave() || self.layout.allows(Move::new(spot, shape));
            self.has_room_at(spot) && bits(self.layout.at(spot).shapes()).any(is_legal)
        };
        self.layout.ends().iter().any(|end| has_move_at(end.spot()))
    }

    /// Whether a tile on an open cell would keep the layout within the size that the rules allow.
    #[inline(always)]
    pub(super) fn has_room_at(&self, spot: Spot) -> bool {
        let frame = self.layout.frame;
        !self.rules.is_eight_by_eight() || frame.holding(spot.beyond(frame.origin)).extent() <= LINE_LENGTH
    }

    /// Calls `visit` with open cells and a bit for each of some shapes, so that each legal move comes up once.
    #[inline(always)]
    pub(super) fn for_open_cells(&self, mut visit: impl FnMut(Spot, u8)) {
        let layout = &self.layout;
        if layout.frame.width == 0 {
            return visit(layout.frame.origin, layout.at(layout.frame.origin).shapes());
        }
        let mut doubtful = MoveSet::default();
        layout.add_cave_moves(&mut doubtful);
        let illegal = layout.illegal_among(&doubtful);
        for &end in layout.ends() {
            let edges = layout.at(end.spot());
            // A cell with two ends is taken at its white one.
            let is_taken = (end.colour() == Side::White) | !edges.has_both_colours();
            if self.has_room_at(end.spot()) {
                visit(end.spot(), if is_taken { edges.shapes() & !illegal.shapes_at(end.spot()) } else { 0 });
            }
        }
    }

    /// The colours whose loops or lines a move completes, a bit for each; `None` if it is illegal. Its tile must fit.
    #[inline(never)]
    pub(super) fn completed_by(&self, mv: Move) -> Option<u8> {
        if !self.has_room_at(mv.spot()) {
            return None;
        }
        let Completed { loops, lines } = self.layout.clone().lay(mv).ok()?;
        Some(loops | if self.rules.has_lines() { lines } else { 0 })
    }

    /// The layout under one of the eight symmetries of a square.
    fn image(&self, symmetry: usize) -> Self {
        let image_of = |direction: Direction| {
            let (column, row) = direction.offset();
            let image = Cell::new(column, row).square_image(symmetry);
            Direction::ALL.into_iter().find(|other| other.offset() == (image.file, image.rank)).unwrap_or(direction)
        };
        let to_top = Direction::ALL.into_iter().find(|&side| image_of(side) == Direction::Up).unwrap_or(Direction::Up);
        let turned = |tile: Tile| {
            let exit = image_of(tile.shape.exit(to_top));
            let shape = Shape::ALL.into_iter().find(|shape| shape.exit(Direction::Up) == exit).unwrap_or(tile.shape);
            Tile { shape, top: tile.colour(to_top) }
        };
        let mut tiles: Vec<_> = self.tiles().map(|(cell, tile)| (cell.square_image(symmetry), turned(tile))).collect();
        let (columns, rows) = Cell::shift_to_b2(tiles.iter().map(|&(cell, _)| cell));
        tiles.iter_mut().for_each(|(cell, _)| *cell = cell.offset((columns - 1, rows - 1)));
        Self::new(self.rules, &tiles, self.side)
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
        Some(match self.ending? {
            Ending::Loop(winner) => Outcome::win(winner, "loop"),
            Ending::Line(winner) => Outcome::win(winner, "line"),
            Ending::Stalemate if self.rules == Rules::LastLoses => Outcome::win(self.side, "stalemate"),
            Ending::Stalemate => Outcome::draw("stalemate"),
            Ending::SizeLimit => Outcome::draw("size-limit"),
        })
    }

    #[inline(always)]
    fn generate(&self, moves: &mut Vec<Move>) {
        self.for_open_cells(
            #[inline(always)]
            |spot, shapes| {
                // Three are written and the surplus is cut, since a branch on their number is hard to predict.
                const IN_ORDER: [[u8; 3]; 8] =
                    [[0; 3], [0; 3], [1; 3], [0, 1, 0], [2; 3], [0, 2, 0], [1, 2, 0], [0, 1, 2]];
                let length = moves.len() + shapes.count_ones() as usize;
                moves.extend_from_slice(&IN_ORDER[usize::from(shapes % 8)].map(|shape| Move::new(spot, shape.into())));
                moves.truncate(length);
            },
        );
    }

    #[inline(always)]
    fn count_moves(&self, _scratch: &mut Vec<Move>) -> u64 {
        let mut count = 0;
        self.for_open_cells(|_, shapes| count += u64::from(shapes.count_ones()));
        count
    }

    fn play(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.make(mv);
        next
    }

    #[inline(always)]
    fn play_into(&self, mv: Move, next: &mut Self) {
        next.layout.clone_from(&self.layout);
        (next.rules, next.side, next.threat_cache) = (self.rules, self.side, self.threat_cache.handed_on());
        next.make(mv);
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        mix(self.layout.hash.wrapping_add(1 + self.side.index() as u64))
    }

    #[inline(always)]
    fn key_for_moves(&self) -> u64 {
        mix(self.key() ^ self.layout.frame.origin.number() as u64)
    }

    fn symmetry_key(&self) -> u64 {
        (0..8).map(|symmetry| self.image(symmetry).key()).fold(u64::MAX, u64::min)
    }

    fn fen(&self) -> String {
        self.write_fen()
    }

    fn parse_fen(&self, fields: &[&str]) -> Result<Self, String> {
        Self::read_fen(self.rules, fields)
    }

    fn move_name(&self, mv: Move) -> String {
        format!("{}{}", Self::cell_name(self.move_cell(mv)), mv.shape().symbol())
    }

    fn parse_move(&self, text: &str) -> Result<Move, Refusal> {
        self.read_move(text).map_err(Refusal::Because)
    }
}
