//! Laying a tile, the tiles that follow from it, and the end of the game.

use super::groups::{Groups, Opening};
use super::tile::{TO_POINTS, Tile};
use crate::games::kit::{self, Derived, Move, Rules};
use crate::rules::grid::{bits, read_count};
use crate::rules::layout::{Content, Hexagons, Site, Tiling};
use crate::rules::{Outcome, Refusal, Side};

pub type Position = kit::Position<Mambo>;

pub const LARGEST_POOL: u8 = 56;
/// The last turn gets all its automatic tiles, even if the pool is short.
const MOST_AUTOMATIC: usize = 4;

#[derive(Clone, Copy, Hash)]
pub struct Mambo {
    /// The tiles that are left.
    pub pool: u8,
    /// Where kills do not win, the largest group loses.
    pub kills_win: bool,
    pub loops_win: bool,
    pub groups: Derived<Groups>,
}

impl Position {
    /// The colours that the tiles round a cell give its points.
    #[inline(always)]
    fn colours_at(&self, cell: Site) -> [Option<Side>; 3] {
        let colour = |corner: usize| {
            let from = |other: usize| Some(self.layout.at(cell + TO_POINTS[corner] - TO_POINTS[other])?.colour(other));
            from((corner + 1) % 3).or_else(|| from((corner + 2) % 3))
        };
        [colour(0), colour(1), colour(2)]
    }

    /// The one tile that an empty cell must get, if its three points are coloured, but not all alike.
    #[inline(always)]
    fn automatic_tile(&self, cell: Site) -> Option<Tile> {
        // One neighbour colours only one point.
        if self.layout.around(cell, Hexagons::SIDES).size() < 2 {
            return None;
        }
        let colours = self.colours_at(cell);
        let number = bits(Tile::fitting(colours)).next().filter(|_| colours.iter().all(Option::is_some))?;
        Some(Tile::numbered(number as u16))
    }

    /// The opening on a cell, if it is one.
    pub fn opening(&self, cell: Site) -> Option<Opening> {
        self.state.groups.openings().iter().copied().find(|opening| opening.cell == cell)
    }

    #[inline(always)]
    pub fn for_tiles(&self, opening: Opening, mut visit: impl FnMut(Move)) {
        for tile in bits(self.state.groups.tiles_for(opening)) {
            visit(Move { detail: tile as u16, ..Move::place(opening.cell) });
        }
    }

    #[inline(always)]
    fn lay(&mut self, cell: Site, tile: Tile) {
        self.put(cell, tile);
        self.state.pool = self.state.pool.saturating_sub(1);
    }
}

impl Rules for Mambo {
    type Tiling = Hexagons;
    type Word = u64;
    type Content = Tile;

    const MOST_PIECES: usize = LARGEST_POOL as usize + MOST_AUTOMATIC;
    const FIELDS: &[&str] = &["pool"];
    const SWAP_EXAMPLE: Option<&str> = Some("startpos moves b2brr swap");

    #[inline(always)]
    fn for_moves(position: &Position, mut visit: impl FnMut(Move)) {
        for &opening in position.state.groups.openings() {
            position.for_tiles(opening, &mut visit);
        }
    }

    #[inline(always)]
    fn apply(position: &mut Position, mv: Move) {
        position.lay(mv.to, Tile::numbered(mv.detail));
        for direction in bits(Hexagons::SIDES & !position.layout.ring_at(mv.to).filled()) {
            let cell = mv.to + Hexagons::STEPS[direction];
            if let Some(tile) = position.automatic_tile(cell) {
                position.lay(cell, tile);
            }
        }
    }

    #[inline(always)]
    fn refresh(position: &mut Position) {
        position.state.groups.0.find(&position.layout);
    }

    #[inline(always)]
    fn outcome(position: &Position) -> Option<Outcome> {
        let Mambo { pool, kills_win, loops_win, groups } = &position.state;
        let feat = |colour: Side| {
            let has_killed = *kills_win && groups.of(!colour).any(|group| group.liberties == 0);
            let has_loops = *loops_win && groups.of(colour).any(|group| group.loops() >= 2);
            has_killed.then_some("kill").or(has_loops.then_some("loops")).map(|ending| Outcome::win(colour, ending))
        };
        match [feat(Side::White), feat(Side::Black)] {
            [Some(_), Some(_)] => Some(Outcome::win(position.side, "both")),
            [None, None] if *pool == 0 => {
                let lead = groups.largest(Side::White).cmp(&groups.largest(Side::Black));
                Some(Outcome::by_lead(
                    if *kills_win { lead } else { lead.reverse() },
                    if lead.is_eq() { "tie" } else { "size" },
                ))
            }
            [red, blue] => red.or(blue),
        }
    }

    fn refusal(position: &Position, mv: Move) -> String {
        let rule = match position.opening(mv.to) {
            _ if position.layout.pieces().is_empty() => {
                "the first tile is b2brr or b2rbb, since all others are those two, turned"
            }
            _ if position.layout.at(mv.to).is_some() => "a tile must go on an empty cell",
            _ if !position.layout.frontier().has(mv.to) => "a tile must go beside another",
            None => "the three points of this cell have one colour, so no tile fits there",
            Some(_) => "a tile must keep the colour of each point that has one",
        };
        rule.into()
    }

    fn move_name(position: &Position, mv: Move) -> String {
        position.name(mv.to) + &Tile::numbered(mv.detail).text()
    }

    fn read_move(position: &Position, mut name: &str) -> Result<Move, Refusal> {
        let cell = position.read_site(&mut name)?;
        let tile = Tile::parse(name)
            .ok_or("the cell is followed by the colours of its three points, not all alike, as in c3rrb")?;
        Ok(Move { detail: tile.number(), ..Move::place(cell) })
    }

    fn write_fields(&self) -> Vec<String> {
        vec![self.pool.to_string()]
    }

    fn read_fields(&mut self, fields: &[&str]) -> Result<(), String> {
        read_count(fields[0], "the pool", LARGEST_POOL).map(|pool| self.pool = pool)
    }

    fn check(position: &Position) -> Result<(), String> {
        let (layout, pool) = (&position.layout, usize::from(position.state.pool));
        if pool > 0 && layout.pieces().size() + pool > LARGEST_POOL.into() {
            return Err(format!("there are more than {LARGEST_POOL} tiles on the table and in the pool"));
        }
        if let Some((cell, _)) =
            layout.cells().find(|&(cell, tile)| Tile::fitting(position.colours_at(cell)) >> tile.number() & 1 == 0)
        {
            return Err(format!("the tile on {} does not match its neighbours", position.name(cell)));
        }
        let mut unfilled = None;
        layout.frontier().for_each(|cell| unfilled = unfilled.or(position.automatic_tile(cell).map(|_| cell)));
        unfilled.map_or(Ok(()), |cell| Err(format!("{} lacks its automatic tile", position.name(cell))))
    }
}
