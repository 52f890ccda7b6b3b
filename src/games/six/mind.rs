//! Threats, the pieces worth moving, and what captures would cost.

use super::rules::{MOST_EACH, Pieces, Position, Six};
use crate::games::kit::{Description, Mind, Move, Sheet, Sight};
use crate::rules::Side;
use crate::think::nnue::{Shipped, Tables, tables};
use crate::think::search::{Chances, Stage, Tuning};

/// With this few pieces left in both hands together, the captures of the moving phase begin to matter.
const LATE_HANDS: u8 = 6;
/// How many of the pieces that capture nothing are tried first.
const IDLE_PIECES: usize = 3;
const COUNTS: usize = MOST_EACH as usize + 1;

static NETWORK: Shipped = Shipped::new(include_bytes!("network.nnue"));

tables!(INPUTS {
    MATERIAL = [COUNTS, COUNTS];
    /// A piece that holds the layout together: its seat, and how many of its own side and of the other it would cut off.
    SPLIT = [2, 5, 7];
});

tables!(FEATURES {
    LOSSES = [5, 7];
});

impl Position {
    /// How many pieces of its own side and of the other are lost if a piece is lifted.
    #[inline(always)]
    fn losses(&self, piece: usize) -> [usize; 2] {
        let (layout, owner) = (&self.layout, self.layout.content(piece));
        let rest = layout.pieces().without(piece);
        let lost = |kept: Pieces| [owner, !owner].map(|side| ((rest - kept) & layout.of(side)).size());
        let best = self.largest_parts(layout.site(piece)).into_iter().map(lost).min_by_key(|lost| lost[0]);
        best.unwrap_or_default()
    }
}

impl Mind for Six {
    const DESIGN: &str = "six-1";
    const SHIPPED: Option<&'static Shipped> = Some(&NETWORK);
    const TUNING: Tuning = Tuning::FOR_SHAPES;
    const LONG_GAME: usize = 100;
    const CHANCES: Chances = Chances {
        wins: [0, 0, 1, 10, 26, 37, 43, 44, 52, 51, 51, 50, 55, 60, 70, 86, 96, 99, 100],
        losses: [100, 100, 98, 90, 74, 62, 57, 55, 47, 48, 49, 50, 45, 40, 29, 13, 3, 0, 0],
    };
    const SIGHT: Sight = Sight { rings: true, ..Sight::NONE };
    const INPUTS: Tables = INPUTS;
    const FEATURES: Tables = FEATURES;

    #[inline(always)]
    fn add_inputs(position: &Position, sheet: &mut Sheet) {
        let (layout, side) = (&position.layout, position.side);
        if position.hand(Side::White) + position.hand(Side::Black) <= LATE_HANDS {
            sheet.add(MATERIAL.at([position.material(side), position.material(!side)]));
            for piece in layout.cut_pieces() {
                let [own, enemy] = if position.state.may_split { position.losses(piece) } else { [0; 2] };
                sheet.add(SPLIT.at([position.seat(layout.content(piece)), own, enemy]));
            }
        }
    }

    #[inline(always)]
    fn describer(position: &Position) -> impl FnMut(Move) -> Description {
        let mut standard = position.standard_describer();
        // The moves of one piece come together.
        let mut last = None;
        #[inline(always)]
        move |mv| {
            let mut description = standard(mv);
            if let Some(piece) = position.layout.on(mv.from).first() {
                let [own, enemy] = match last {
                    Some((known, losses)) if known == piece => losses,
                    _ => last.insert((piece, position.losses(piece))).1,
                };
                description.features[0] = LOSSES.at([own, enemy]);
                description.prior += 1500 * (enemy.min(6) as i32 - own.min(6) as i32);
            }
            description
        }
    }

    #[inline(always)]
    fn evaluate(position: &Position) -> i32 {
        position.lead_in_windows()
            + 100 * (position.material(position.side) as i32 - position.material(!position.side) as i32)
    }

    /// With an empty hand, the sixth piece must be one that can be spared.
    #[inline(always)]
    fn wins_at_once(position: &Position) -> bool {
        let (layout, side) = (&position.layout, position.side);
        position.windows.threats(side).any(|(window, _)| {
            position.hand(side) > 0
                || !(layout.of(side) - layout.on_any(window.sites()) - layout.cut_pieces()).is_empty()
        })
    }

    /// Once pieces move, captures can meet a threat too, and the search is left to find that out.
    #[inline(always)]
    fn is_forced(position: &Position) -> bool {
        position.hand(position.side) > 0 && position.can_place_to_win(!position.side)
    }

    #[inline(always)]
    fn for_stage(position: &Position, stage: Stage, visit: impl FnMut(Move)) {
        if position.hand(position.side) > 0 {
            position.for_placements(stage, visit);
        } else if stage != Stage::Forcing {
            let (own, cuts) = (position.layout.of(position.side), position.layout.cut_pieces());
            let likely = (own & cuts) | position.idlest(own - cuts, IDLE_PIECES);
            let pieces = if stage == Stage::Rest { own - likely } else { likely };
            position.for_moves_of(pieces, cuts, visit);
        }
    }
}
