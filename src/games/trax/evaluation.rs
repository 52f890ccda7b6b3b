//! The hand evaluation: each open track is worth something for its form.

use super::form::{FORMS, Form};
use super::rules::Position;

/// What a track promises its owner.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Prospect {
    /// Its worth if the owner is to move.
    pub on_turn: i16,
    pub off_turn: i16,
    /// Whether it looks one move short of a loop or a line.
    pub is_attack: bool,
}

/// The worths are rounded from a fit to short searches of self-play positions.
static PROSPECTS: [Prospect; FORMS] = {
    let mut prospects = [Prospect::new([0, 0], false); FORMS];
    prospects[Form::parallel(1, 0).index()].is_attack = true;
    prospects[Form::parallel(2, 0).index()].is_attack = true;
    let bends = [
        // A corner, as a lone curve has, and corners with longer legs.
        (Form::square(-1, -1), [170, 75]),
        (Form::square(-1, -2), [90, 35]),
        (Form::square(-2, -2), [35, -30]),
        // Ends that one straight brings level, and those that two do.
        (Form::parallel(1, 1), [205, 70]),
        (Form::parallel(2, 1), [230, 0]),
        (Form::parallel(1, 2), [90, 55]),
        (Form::parallel(2, 2), [75, 0]),
        (Form::parallel(3, 0), [90, 20]),
    ];
    let mut index = 0;
    while index < bends.len() {
        prospects[bends[index].0.index()] = Prospect::new(bends[index].1, false);
        index += 1;
    }
    let mut stretch = 0;
    while stretch < 6 * 3 * 3 {
        let missing = stretch / 9;
        let outward = stretch / 3 % 3;
        let anchored = stretch % 3;
        let worths = match (missing, outward) {
            (..=2, 2) => [480, 330],
            (..=2, _) => [350, 180],
            (3, 1..) => [200, 70],
            (4, 1..) => [60, 0],
            (5, 1..) => [10, 0],
            _ => [0, 0],
        };
        if anchored <= outward {
            prospects[Form::stretch(missing, outward, anchored).index()] = Prospect::new(worths, missing <= 1);
        }
        stretch += 1;
    }
    prospects
};

impl Prospect {
    const fn new([on_turn, off_turn]: [i16; 2], is_attack: bool) -> Self {
        Self { on_turn, off_turn, is_attack }
    }

    #[inline(always)]
    pub fn of(form: Form) -> Self {
        PROSPECTS[form.index()]
    }
}

impl Position {
    #[inline(always)]
    pub(super) fn hand_value(&self) -> i32 {
        let mut value = 0;
        self.layout.for_forms(
            self.rules,
            #[inline(always)]
            |[end, _], form| {
                let prospect = Prospect::of(form);
                value += i32::from(if end.colour() == self.side { prospect.on_turn } else { -prospect.off_turn });
            },
        );
        value
    }
}
