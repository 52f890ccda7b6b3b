//! The race to a total that wins: each die's value, its freedom, and its best partner.

use super::rules::{Cubeo, Position};
use crate::games::kit::{Description, Mind, Move, Sheet, Sight};
use crate::rules::Side;
use crate::rules::layout::{Pieces, Squares, Tiling};
use crate::think::nnue::{Shipped, Tables, tables};
use crate::think::search::{Chances, Tuning};

/// Values are seen in sixths of the number of faces, so that one network serves all sizes of dice.
const VALUES: usize = 7;

static NETWORK: Shipped = Shipped::new(include_bytes!("network.nnue"));

tables!(INPUTS {
    /// A die by its seat, whether it is pinned, shut in or free, its value, and that of its greatest own neighbour.
    DIE = [2, 3, VALUES, VALUES];
    /// A seat's two greatest values; and how many dice it has on the table, with their total.
    BEST = [2, VALUES, VALUES];
    FORCE = [2, 7, 12];
    /// How many dice of a seat are free, and on how many cells it could add one.
    FREEDOM = [2, 5, 5];
    TOTALS = [12, 12];
});

tables!(FEATURES {
    /// The kind of move, the value of its die, and that of the greatest own die beside the cell that it ends on.
    MEETING = [3, VALUES, VALUES];
});

impl Position {
    #[inline(always)]
    fn sixths(&self, value: usize) -> usize {
        if self.state.faces == 6 { value } else { (6 * value).div_ceil(self.state.faces.into()) }
    }

    #[inline(always)]
    fn greatest(&self, dice: Pieces<u32>) -> usize {
        dice.map(|die| self.layout.content(die).value).max().unwrap_or(0).into()
    }

    #[inline(always)]
    fn total(&self, side: Side) -> usize {
        self.layout.of(side).map(|die| usize::from(self.layout.content(die).value)).sum()
    }
}

impl Mind for Cubeo {
    const DESIGN: &str = "cubeo-1";
    const SHIPPED: Option<&'static Shipped> = Some(&NETWORK);
    const TUNING: Tuning = Tuning { rfp_margin: 120, futility_margin: 140, ..Tuning::STANDARD };
    const LONG_GAME: usize = 120;
    const CHANCES: Chances = Chances {
        wins: [0, 0, 2, 14, 36, 43, 47, 47, 50, 23, 48, 48, 46, 51, 55, 76, 96, 99, 100],
        losses: [100, 99, 97, 83, 60, 54, 50, 48, 47, 31, 49, 48, 49, 46, 42, 20, 3, 0, 0],
    };
    const SIGHT: Sight = Sight { rings: true, ..Sight::NONE };
    const MOVE_KINDS: usize = 3;
    const INPUTS: Tables = INPUTS;
    const FEATURES: Tables = FEATURES;

    #[inline(always)]
    fn add_inputs(position: &Position, sheet: &mut Sheet) {
        let (layout, formation) = (&position.layout, position.formation());
        let totals = [position.side, !position.side].map(|side| position.sixths(position.total(side)));
        sheet.add(TOTALS.at(totals));
        for side in Side::BOTH {
            let (seat, own) = (position.seat(side), layout.of(side));
            let (mut best, mut second) = (0, 0);
            for die in own {
                let freedom =
                    if formation.pinned.has(die) { 0 } else { 1 + usize::from(formation.is_open(layout.site(die))) };
                let value = position.sixths(layout.content(die).value.into());
                sheet.add(DIE.at([seat, freedom, value, position.sixths(position.greatest(layout.links(die) & own))]));
                (best, second) = (best.max(value), second.max(value.min(best)));
            }
            let places =
                if position.hand(side) > 0 { position.places_to_add(side, &formation.outside).size() } else { 0 };
            sheet.add(BEST.at([seat, best, second]));
            sheet.add(FORCE.at([seat, own.size(), totals[seat]]));
            sheet.add(FREEDOM.at([seat, (own - formation.pinned).size(), places]));
        }
    }

    #[inline(always)]
    fn describer(position: &Position) -> impl FnMut(Move) -> Description {
        let (layout, mut standard) = (&position.layout, position.standard_describer());
        #[inline(always)]
        move |mv| {
            let (mut description, mover) = (standard(mv), layout.on(mv.from));
            let beside = match layout.on(mv.to) {
                none if none.is_empty() => (layout.around(mv.to, Squares::SIDES) & layout.of(position.side)) - mover,
                partner => partner,
            };
            let [own, other] = [mover, beside].map(|dice| position.sixths(position.greatest(dice)));
            description.features[0] = MEETING.at([mv.kind.into(), own, other]);
            Description { prior: if mv.kind == Move::TRAVEL { 0 } else { 1000 }, ..description }
        }
    }

    /// Adding raises the total, and merging gathers it.
    #[inline(always)]
    fn evaluate(position: &Position) -> i32 {
        let worth = |side| (100 * position.total(side) + 60 * position.greatest(position.layout.of(side))) as i32;
        worth(position.side) - worth(!position.side)
    }

    #[inline(always)]
    fn wins_at_once(position: &Position) -> bool {
        let (layout, own) = (&position.layout, position.layout.of(position.side));
        let exceeds = |die, others| {
            usize::from(layout.content(die).value) + position.greatest(others) > position.state.faces.into()
        };
        let mut hopefuls = own.keep(|die| exceeds(die, layout.links(die) & own));
        !hopefuls.is_empty() && {
            let formation = position.formation();
            hopefuls.any(|die| exceeds(die, position.partners(die, &formation)))
        }
    }
}
