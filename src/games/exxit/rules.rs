//! Dances, drops, enlargements and the score.

use super::notation;
use super::place::{Place, STONES_EACH, Stack};
use crate::games::kit::{self, Move, Names, Rules};
use crate::rules::grid::{bits, read_count};
use crate::rules::layout::{self, Hexagons, Site, Tiling};
use crate::rules::{Outcome, Refusal, Side};
use smallvec::SmallVec;

pub type Position = kit::Position<Exxit>;
pub type Pieces = layout::Pieces<u64>;

pub const MOST_TILES: u8 = 39;
/// How many tiles the players lay before a game ex nihilo begins.
const OPENING_TILES: usize = 6;

/// A dance's `to` is the last cell to get a stone, and its detail is its direction.
pub const DANCE: u16 = Move::TRAVEL;
/// An enlargement's detail has a bit for each prisoner that it frees, in the order of [`Position::prisoners`].
pub const ENLARGE: u16 = 2;
pub const OPENING: u16 = 3;

#[derive(Clone, Hash)]
pub struct Exxit {
    pub stock: u8,
    /// How many passes were made in a row.
    pub passes: u8,
    pub is_ex_nihilo: bool,
}

impl Exxit {
    pub fn start(tiles: u8, is_ex_nihilo: bool) -> Position {
        let diamond = [(0, 1, Side::White), (1, 1, Side::White), (0, 0, Side::Black), (1, 2, Side::Black)];
        let laid = if is_ex_nihilo { &[][..] } else { &diamond };
        let cells = laid.iter().map(|&(x, y, side)| (Site::new(x, y), Place::bare(side)));
        Position::new(Exxit { stock: tiles - laid.len() as u8, passes: 0, is_ex_nihilo }, STONES_EACH, cells)
    }
}

impl Position {
    #[inline(always)]
    pub fn tiles(&self) -> Pieces {
        self.layout.pieces() - self.layout.neutral()
    }

    /// The tiles whose stacks have a side's stone on top.
    #[inline(always)]
    pub fn stacks(&self, side: Side) -> Pieces {
        self.layout.held_by(side) - self.layout.neutral()
    }

    /// The stacks of both sides, and the prisoners.
    #[inline(always)]
    pub fn occupied(&self) -> Pieces {
        self.layout.held_by(Side::White) | self.layout.held_by(Side::Black)
    }

    #[inline(always)]
    pub fn is_opening(&self) -> bool {
        self.state.is_ex_nihilo && self.tiles().size() < OPENING_TILES
    }

    /// A point for each own tile, and another for each in the largest group.
    #[inline(always)]
    pub fn score(&self, side: Side) -> usize {
        let own = self.layout.of(side);
        own.size() + self.layout.groups(own).map(Pieces::size).max().unwrap_or(0)
    }

    /// The dance of an own stack in a direction, and whether it makes a prisoner; or the rule against it.
    #[inline(always)]
    pub fn dance(&self, from: Site, height: usize, direction: usize) -> Result<(Move, bool), &'static str> {
        let (mut to, mut has_met) = (from, false);
        for _ in 0..height {
            to = to + Hexagons::STEPS[direction];
            let Some(Place { tile, stack }) = self.layout.at(to) else { break };
            match stack.top() {
                _ if tile.is_none() => return Err("no stone may land on a prisoner"),
                Some(top) if !has_met && top == self.side => {
                    return Err("the first stack that a dance reaches must be the opponent's");
                }
                Some(_) if !has_met && stack.height() > height => {
                    return Err("the first stack that a dance reaches may not be taller");
                }
                top => has_met |= top.is_some(),
            }
        }
        let mv = Move { kind: DANCE, from, to, detail: direction as u16 };
        if has_met { Ok((mv, self.layout.on(to).is_empty())) } else { Err("a dance must reach another stack") }
    }

    /// The dances among which the side to move must choose.
    #[inline(always)]
    pub fn dances(&self) -> SmallVec<[Move; 16]> {
        let (mut dances, mut any_imprisons) = (SmallVec::new(), false);
        let (layout, enemies) = (&self.layout, self.stacks(!self.side));
        for piece in self.stacks(self.side) {
            let (from, height) = (layout.site(piece), layout.content(piece).stack.height());
            // A dance must reach an enemy stack, so only the lines towards those are tried.
            let mut directions = 0;
            for enemy in enemies {
                let step = layout.site(enemy) - from;
                let is_in_reach = ((step.x == 0) | (step.y == 0) | (step.x == step.y))
                    & (usize::from(step.x.unsigned_abs().max(step.y.unsigned_abs())) <= height);
                directions |= u8::from(is_in_reach) << Hexagons::direction(Site::new(step.x.signum(), step.y.signum()));
            }
            for direction in bits(directions) {
                if let Ok((mv, imprisons)) = self.dance(from, height, direction) {
                    if imprisons && !std::mem::replace(&mut any_imprisons, true) {
                        dances.clear();
                    }
                    dances.extend((imprisons == any_imprisons).then_some(mv));
                }
            }
        }
        dances
    }

    /// The prisoners' sites, in the order in which a move names them.
    #[inline(always)]
    pub fn prisoners(&self) -> SmallVec<[Site; 16]> {
        let mut sites: SmallVec<[Site; 16]> = self.layout.neutral().map(|piece| self.layout.site(piece)).collect();
        sites.sort_unstable_by_key(|site| (site.x, -site.y));
        sites
    }

    /// The sites of the prisoners that an enlargement frees.
    #[inline(always)]
    pub fn freed_by(&self, mv: Move) -> impl Iterator<Item = Site> + use<> {
        self.prisoners()
            .into_iter()
            .enumerate()
            .filter(move |(rank, _)| mv.detail >> rank & 1 != 0)
            .map(|(_, site)| site)
    }

    /// The members of a set of prisoners that touch two tiles or more.
    #[inline(always)]
    pub fn anchors(&self, prisoners: Pieces) -> Pieces {
        prisoners.keep(|piece| (self.layout.links(piece) & self.tiles()).size() >= 2)
    }

    /// The move that frees some prisoners. It touches the first of their anchors.
    #[inline(always)]
    pub fn enlargement(&self, freed: Pieces) -> Option<Move> {
        let anchor = self.layout.first_site(self.anchors(freed))?;
        let ranks = self.prisoners().into_iter().enumerate();
        let detail = ranks.map(|(rank, site)| u16::from(freed.meets(self.layout.on(site))) << rank).sum();
        Some(Move { kind: ENLARGE, detail, ..Move::place(anchor) })
    }

    /// Calls `visit` with each way to spend the stock on a connected part of a larger group.
    #[cold]
    fn for_last_enlargements(&self, group: Pieces, visit: &mut dyn FnMut(Move)) {
        for choice in (0..1_u32 << group.size()).filter(|choice| choice.count_ones() == u32::from(self.state.stock)) {
            let chosen = group.enumerate().filter(|(rank, _)| choice >> rank & 1 != 0);
            let part = chosen.fold(Pieces::NONE, |part, (_, piece)| part | Pieces::only(piece));
            self.enlargement(part).filter(|_| self.layout.is_one_group(part)).into_iter().for_each(&mut *visit);
        }
    }
}

impl Rules for Exxit {
    type Tiling = Hexagons;
    type Word = u64;
    type Content = Place;

    const MOST_PIECES: usize = (MOST_TILES + 2 * STONES_EACH) as usize;
    const HAND: Option<&str> = Some("stone");
    const NAMES: Names = Names::Fixed;
    const REPEATS: bool = true;
    const FIELDS: &[&str] = &["stock", "passes"];

    #[inline(always)]
    fn for_moves(position: &Position, mut visit: impl FnMut(Move)) {
        let layout = &position.layout;
        if position.is_opening() {
            return layout.frontier().for_each(|site| visit(Move { kind: OPENING, ..Move::place(site) }));
        }
        let dances = position.dances();
        if !dances.is_empty() {
            return dances.into_iter().for_each(visit);
        }
        if position.hand(position.side) > 0 {
            (layout.pieces() - position.occupied()).for_each(|tile| visit(Move::place(layout.site(tile))));
        }
        for group in layout.groups(layout.neutral()) {
            match group.size() <= position.state.stock.into() {
                true => position.enlargement(group).into_iter().for_each(&mut visit),
                false => position.for_last_enlargements(group, &mut visit),
            }
        }
    }

    #[inline(always)]
    fn apply(position: &mut Position, mv: Move) {
        position.state.passes = 0;
        match mv.kind {
            Move::PLACE => {
                let place = position.layout.at(mv.to).expect("a stone goes on a tile");
                position.put_from_hand(mv.to, Place { stack: Stack::EMPTY.under(position.side), ..place });
            }
            DANCE => {
                let Place { tile, stack: mut lifted } = position.layout.at(mv.from).expect("a stack dances");
                position.put(mv.from, Place { tile, stack: Stack::EMPTY });
                let mut site = mv.from;
                for stone in lifted.stones() {
                    site = site + Hexagons::STEPS[usize::from(mv.detail)];
                    let Some(place) = position.layout.at(site) else {
                        return position.put(site, Place { tile: None, stack: lifted });
                    };
                    position.put(site, Place { stack: place.stack.under(stone), ..place });
                    lifted = lifted.without_bottom();
                }
            }
            _ => {
                for site in position.freed_by(mv).chain((mv.kind == OPENING).then_some(mv.to)) {
                    let stack = position.layout.at(site).map_or(Stack::EMPTY, |prisoner| prisoner.stack);
                    stack.stones().for_each(|stone| position.hands[stone.index()] += 1);
                    position.put(site, Place::bare(position.side));
                    position.state.stock -= 1;
                }
            }
        }
    }

    #[inline(always)]
    fn note_pass(&mut self) {
        self.passes += 1;
    }

    #[inline(always)]
    fn outcome(position: &Position) -> Option<Outcome> {
        let ending = match position.state {
            Exxit { stock: 0, .. } => "last-tile",
            Exxit { passes: 2.., .. } => "passes",
            _ => return None,
        };
        Some(Outcome::by_lead(position.score(Side::White).cmp(&position.score(Side::Black)), ending))
    }

    fn refusal(position: &Position, mv: Move) -> String {
        notation::refusal(position, mv)
    }

    fn move_name(position: &Position, mv: Move) -> String {
        notation::move_name(position, mv)
    }

    fn read_move(position: &Position, name: &str) -> Result<Move, Refusal> {
        notation::read_move(position, name)
    }

    fn write_fields(&self) -> Vec<String> {
        vec![self.stock.to_string(), self.passes.to_string()]
    }

    fn read_fields(&mut self, fields: &[&str]) -> Result<(), String> {
        self.stock = read_count(fields[0], "the stock", MOST_TILES)?;
        self.passes = read_count(fields[1], "the passes in a row", 2)?;
        Ok(())
    }

    fn check(position: &Position) -> Result<(), String> {
        let stones = |side| {
            position.layout.cells().map(|(_, place)| place.stack.count(side)).sum::<usize>()
                + usize::from(position.hand(side))
        };
        match Side::BOTH.into_iter().find(|&side| stones(side) > STONES_EACH.into()) {
            Some(side) => Err(format!("{side} has more than {STONES_EACH} stones")),
            None if position.tiles().size() + usize::from(position.state.stock) > MOST_TILES.into() => {
                Err(format!("there are more than {MOST_TILES} tiles on the table and in the stock"))
            }
            None => Ok(()),
        }
    }
}
