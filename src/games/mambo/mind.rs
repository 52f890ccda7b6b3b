//! Each group's size and liberties, and what a tile would do to the groups at its points.

use super::groups::Group;
use super::rules::{Mambo, Position};
use super::tile::Tile;
use crate::games::kit::{Description, Mind, Move, Sheet, Sight};
use crate::rules::layout::{Hexagons, Tiling};
use crate::rules::{Game, Verdict};
use crate::think::nnue::{Shipped, Tables, tables};
use crate::think::search::{Chances, Tuning};

/// Mambo, Mamba and Mamboa, each with the seat whose group it is.
const VIEWS: usize = 3 * 2;
/// Leads of this many bands or more look alike.
const GREAT_LEAD: usize = 10;
/// A point with no colour, or its seat with its group's liberties up to four.
const POINTS: usize = 1 + 2 * 4;

static NETWORK: Shipped = Shipped::new(include_bytes!("network.nnue"));

tables!(INPUTS {
    /// Whether the largest group wins, the lead in it, and how many tiles are left.
    LEAD = [2, 2 * GREAT_LEAD + 1, 12];
    GROUP = [VIEWS, 14, 8];
    LOOP = [VIEWS, 8];
    /// A cell with two coloured points, where kills count or not.
    NARROW = [2, POINTS, POINTS];
});

tables!(FEATURES {
    /// By variant and the seat of the band: the point under the tip; those under the band; how large a group the band
    /// makes beside the largest; and the neighbours.
    TIP = [VIEWS, POINTS];
    BAND = [VIEWS, 2, POINTS, POINTS];
    GROWTH = [VIEWS, 6, 12];
    NEIGHBOURS = [VIEWS, 64];
});

impl Position {
    #[inline(always)]
    fn view(&self, seat: usize) -> usize {
        2 * (usize::from(self.state.loops_win) + usize::from(self.state.loops_win && self.state.kills_win)) + seat
    }

    #[inline(never)]
    fn is_winning(&self, mv: Move) -> bool {
        self.play(mv).outcome().is_some_and(|outcome| outcome.verdict == Verdict::Win(self.side))
    }

    #[inline(always)]
    fn point(&self, group: Group) -> usize {
        group.colour.map_or(0, |colour| 4 * self.seat(colour) + usize::from(group.liberties).clamp(1, 4))
    }
}

impl Mind for Mambo {
    const DESIGN: &str = "mambo-1";
    const SHIPPED: Option<&'static Shipped> = Some(&NETWORK);
    const TUNING: Tuning =
        Tuning { lmp_base: 4, lmp_scale: 8, rfp_margin: 120, futility_margin: 140, ..Tuning::STANDARD };
    const CHANCES: Chances = Chances {
        wins: [0, 0, 6, 17, 27, 34, 35, 38, 43, 18, 44, 45, 46, 49, 57, 70, 88, 98, 99],
        losses: [100, 100, 93, 79, 69, 61, 59, 57, 53, 28, 49, 50, 50, 47, 38, 25, 10, 1, 1],
    };
    const SIGHT: Sight = Sight::NONE;
    const INPUTS: Tables = INPUTS;
    const FEATURES: Tables = FEATURES;

    #[inline(always)]
    fn add_inputs(position: &Position, sheet: &mut Sheet) {
        let (side, groups, kills_win) = (position.side, &position.state.groups, usize::from(position.state.kills_win));
        let lead = (usize::from(groups.largest(side)) + GREAT_LEAD).saturating_sub(groups.largest(!side).into());
        let pool = usize::from(position.state.pool);
        sheet.add(LEAD.at([kills_win, lead, if pool < 5 { pool - 1 } else { 3 + pool / 5 }]));
        for group in groups.all() {
            let view = position.view(usize::from(group.colour != Some(side)));
            sheet.add(GROUP.at([view, group.bands.into(), group.liberties.into()]));
            if group.loops() > 0 {
                sheet.add(LOOP.at([view, group.liberties.into()]));
            }
        }
        for &opening in groups.openings() {
            let at = groups.at(opening);
            let (first, second, third) = (position.point(at[0]), position.point(at[1]), position.point(at[2]));
            let most = first.max(second).max(third);
            if first + second + third > most {
                sheet.add(NARROW.at([kills_win, most, first + second + third - most]));
            }
        }
    }

    #[inline(always)]
    fn describer(position: &Position) -> impl FnMut(Move) -> Description {
        let groups = &position.state.groups;
        // Moves mostly come in the order of the openings.
        let mut openings = groups.openings().iter().copied().cycle().peekable();
        let largest = [position.side, !position.side].map(|colour| usize::from(groups.largest(colour)));
        let filled = position.layout.area(position.layout.pieces());
        #[inline(always)]
        move |mv| {
            while openings.next_if(|opening| opening.cell != mv.to).is_some() {}
            let opening = *openings.peek().expect("a legal move is on an opening");
            let (tile, numbers, at) = (Tile::numbered(mv.detail), opening.numbers, groups.at(opening));
            let (seat, tip) = (position.seat(tile.band), usize::from(tile.tip));
            let (view, [one, other]) = (position.view(seat), [(tip + 1) % 3, (tip + 2) % 3]);
            let is_loop = numbers[one] == numbers[other];
            let size = 1 + usize::from(at[one].bands) + if is_loop { 0 } else { at[other].bands.into() };
            let ends = [position.point(at[one]), position.point(at[other])];
            let features = [
                TIP.at([view, position.point(at[tip])]),
                BAND.at([view, is_loop.into(), ends[0].max(ends[1]), ends[0].min(ends[1])]),
                GROWTH.at([view, (size + 3).saturating_sub(largest[seat]), size]),
                NEIGHBOURS.at([view, Hexagons::turned(filled.neighbours(mv.to), 2 * tip as isize).into()]),
                0,
            ];
            let urgency = at.iter().filter(|group| group.liberties == 1).count() as i32;
            Description { prior: 3000 * urgency + if seat == 0 { 200 * size.min(10) as i32 } else { 0 }, features }
        }
    }

    /// The lead in the largest group, and how short of liberties each side's weakest group is.
    #[inline(always)]
    fn evaluate(position: &Position) -> i32 {
        let groups = &position.state.groups;
        let worth = |colour| {
            let safety = groups.of(colour).map(|group| group.liberties.min(3)).min().unwrap_or(3);
            let size = i32::from(groups.largest(colour));
            if position.state.kills_win { 60 * size + 60 * i32::from(safety) } else { -60 * size }
        };
        worth(position.side) - worth(!position.side)
    }

    /// It finds only the kills of a group that has one liberty.
    #[inline(always)]
    fn wins_at_once(position: &Position) -> bool {
        let (groups, mut wins) = (&position.state.groups, false);
        let is_prey = |group: &Group| group.liberties == 1 && group.colour == Some(!position.side);
        if position.state.kills_win && groups.all().iter().any(is_prey) {
            // A band of the prey's own colour seldom kills it, so those tiles are tried last.
            for band in [position.side, !position.side] {
                for &opening in groups.openings().iter().filter(|&&opening| groups.at(opening).iter().any(is_prey)) {
                    position.for_tiles(opening, |mv| {
                        wins = wins || (Tile::numbered(mv.detail).band == band && position.is_winning(mv));
                    });
                }
            }
        }
        wins
    }
}
