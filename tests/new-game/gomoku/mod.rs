//! Gomoku on an endless grid, in which each stone must touch another: the example of `docs/adding-a-game.md`.

use super::kit::{self, Look, Mind, Move, Rules, Sight};
use super::{Family, Listing, swap};
use crate::rules::layout::{Shapes, SquaresWithCorners, line};
use crate::rules::{Outcome, Side};
use crate::think::search::{Stage, Tuning};
use crate::view::Rule;

const STONES_EACH: u8 = 45;

pub const FAMILY: Family = Family {
    listings: &[Listing {
        name: "gomoku",
        title: "Gomoku",
        credit: "traditional",
        words: &[swap::WORDS],
        start: |setup| Some(swap::start(Position::new(Gomoku, STONES_EACH, []), setup)),
        ..Listing::PLAIN
    }],
};

type Position = kit::Position<Gomoku>;

static FIVES: Shapes = Shapes::new(&[("five", &line::<5>()), ("five", &[(0, 0), (1, 1), (2, 2), (3, 3), (4, 4)])]);

#[derive(Clone, Hash)]
struct Gomoku;

impl Rules for Gomoku {
    type Tiling = SquaresWithCorners;
    type Word = u128;
    type Content = Side;

    const MOST_PIECES: usize = 2 * STONES_EACH as usize;
    const HAND: Option<&str> = Some("stone");
    const SHAPES: Option<&'static Shapes> = Some(&FIVES);

    #[inline(always)]
    fn for_moves(position: &Position, mut visit: impl FnMut(Move)) {
        position.layout.frontier().for_each(|site| visit(Move::place(site)));
    }

    #[inline(always)]
    fn apply(position: &mut Position, mv: Move) {
        position.put_from_hand(mv.to, position.side);
    }

    #[inline(always)]
    fn outcome(position: &Position) -> Option<Outcome> {
        position.win_by_shape().or((position.hand(position.side) == 0).then_some(Outcome::draw("no-stones")))
    }

    fn refusal(_position: &Position, _mv: Move) -> String {
        "a stone goes on an empty cell that touches another, and never moves".into()
    }
}

impl Look for Gomoku {
    const ENDINGS: &[(&str, &str)] = &[("five", "five in a row"), ("no-stones", "no stones are left")];

    fn rules(_position: &Position) -> Vec<Rule> {
        vec![
            Rule::new("Make a row of five or more of your stones: across, down or diagonal.")
                .shown_by("bbbb/wwww w 41 41 moves f2"),
            Rule::new("On your turn, place a stone so that it touches another, if only at a corner."),
        ]
    }
}

impl Mind for Gomoku {
    const DESIGN: &str = "gomoku-1";
    const TUNING: Tuning = Tuning::FOR_SHAPES;
    /// Only lines count here, and the network would learn the rings round stones by heart.
    const SIGHT: Sight = Sight::NONE;

    #[inline(always)]
    fn wins_at_once(position: &Position) -> bool {
        position.can_place_to_win(position.side)
    }

    #[inline(always)]
    fn is_forced(position: &Position) -> bool {
        position.can_place_to_win(!position.side)
    }

    #[inline(always)]
    fn for_stage(position: &Position, stage: Stage, visit: impl FnMut(Move)) {
        position.for_placements(stage, visit);
    }
}
