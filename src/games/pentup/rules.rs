//! Where a piece may lie, and who has won. A move's detail is its form, and its cell is the form's anchor.

use super::pentominoes::{Area, Forms, LENGTHS, LETTERS, PENTOMINOES, anchored};
use crate::base::text::excerpt;
use crate::games::kit::{self, Move, Names, Rules};
use crate::rules::grid::bits;
use crate::rules::layout::{Content, Pieces, Site, Squares, Tiling};
use crate::rules::{Outcome, Refusal, Side};
use std::cmp::Ordering;

pub type Position = kit::Position<PentUp>;

/// No piece lies higher. Level 0 is the hand.
pub const LEVELS: usize = 13;

/// The uppermost piece on a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Top {
    pub owner: Side,
    pub letter: u8,
    pub level: u8,
}

impl Content for Top {
    #[inline(always)]
    fn owner(self) -> Option<Side> {
        Some(self.owner)
    }

    /// The letter, in upper case for White, and the level.
    fn text(self) -> String {
        let text = format!("{}{}", &LETTERS[self.letter.into()..][..1], self.level);
        if self.owner == Side::White { text } else { text.to_lowercase() }
    }

    fn parse(text: &str) -> Option<Self> {
        let (letter, level) = text.split_at_checked(1)?;
        Some(Top {
            owner: Side::BOTH[usize::from(!LETTERS.contains(letter))],
            letter: LETTERS.find(&letter.to_ascii_uppercase())? as u8,
            level: level.parse().ok().filter(|&level| (1..LEVELS).contains(&usize::from(level)))?,
        })
    }
}

#[derive(Clone, Hash)]
pub struct PentUp {
    /// By side and letter.
    pub levels: [[u8; 12]; 2],
    pub is_misere: bool,
}

impl PentUp {
    /// How many pieces a side has on each level.
    #[inline(always)]
    pub fn counts(&self, side: Side) -> [u8; LEVELS] {
        let mut counts = [0; LEVELS];
        self.levels[side.index()].iter().for_each(|&level| counts[usize::from(level)] += 1);
        counts
    }

    /// All forms of the pieces in a side's hand.
    #[inline(always)]
    pub fn forms_in_hand(&self, side: Side) -> Forms {
        let letters = self.levels[side.index()].iter().zip(PENTOMINOES.of_letter);
        letters.fold(0, |forms, (&level, letter)| forms | if level == 0 { letter } else { 0 })
    }
}

#[inline(always)]
pub fn cells_of(mv: Move) -> [Site; 5] {
    PENTOMINOES.forms[usize::from(mv.detail)].cells.map(|step| mv.to + step)
}

/// Calls `visit` with the move of each of some forms.
#[inline(always)]
pub fn for_forms(anchor: Site, forms: Forms, visit: &mut impl FnMut(Move)) {
    for form in bits(forms) {
        visit(Move { detail: form as u16, ..Move::place(anchor) });
    }
}

impl Position {
    #[inline(always)]
    pub fn height(&self, site: Site) -> u8 {
        self.layout.at(site).map_or(0, |top| top.level)
    }

    /// The cells of each height.
    #[inline(always)]
    pub fn plateaus(&self) -> [Pieces<u128>; LEVELS] {
        let mut plateaus = [Pieces::NONE; LEVELS];
        for cell in self.layout.pieces() {
            plateaus[usize::from(self.layout.content(cell).level)] |= Pieces::only(cell);
        }
        plateaus
    }

    /// Calls `visit` with the level, the anchor and the forms of each place above the table on which one of the `wanted`
    /// pieces fits at its highest. Returns the forms of the pieces that fit nowhere there.
    #[inline(always)]
    pub fn for_high_places(&self, mut wanted: Forms, mut visit: impl FnMut(usize, Site, Forms)) -> Forms {
        let (layout, all) = (&self.layout, &*PENTOMINOES);
        for (height, plateau) in self.plateaus().into_iter().enumerate().rev() {
            if plateau.size() < 5 || wanted == 0 {
                continue;
            }
            let (area, mut found): (Area, Forms) = (layout.wide_area(plateau), 0);
            for cell in plateau {
                let (anchor, top) = (layout.site(cell), layout.content(cell));
                let mut forms = all.fitting(&area, anchor) & wanted;
                for form in bits(forms & all.of_letter[usize::from(top.letter)]) {
                    let rests_on_one = all.forms[form].cells.iter().all(|&step| layout.at(anchor + step) == Some(top));
                    forms ^= Forms::from(rests_on_one) << form;
                }
                visit(height + 1, anchor, forms);
                found |= forms;
            }
            wanted &= !all.whole_letters(found);
        }
        wanted
    }

    /// Calls `visit` with the anchor and the forms of each place on the table that covers one of the cells `beside`.
    #[inline(always)]
    pub fn for_low_places(&self, wanted: Forms, covered: &Area, beside: &Area, mut visit: impl FnMut(Site, Forms)) {
        let (all, free, elsewhere) = (&*PENTOMINOES, covered.complement(), beside.complement());
        beside.widened(4, 4).and(&free).for_each(
            #[inline(always)]
            |anchor| {
                let meeting = wanted & !all.fitting(&elsewhere, anchor);
                if meeting != 0 {
                    visit(anchor, meeting & all.fitting(&free, anchor));
                }
            },
        );
    }
}

impl Rules for PentUp {
    type Tiling = Squares;
    type Word = u128;
    type Content = Top;

    const MOST_PIECES: usize = 24 * 5;
    const NAMES: Names = Names::FromMargin(5);
    const FIELDS: &[&str] = &["white-levels", "black-levels"];

    #[inline(always)]
    fn for_moves(position: &Position, mut visit: impl FnMut(Move)) {
        if position.layout.pieces().is_empty() {
            for form in PENTOMINOES.of_letter.map(Forms::trailing_zeros) {
                let overhang = PENTOMINOES.forms[form as usize].cells.iter().fold(0, |most, cell| most.max(-cell.x));
                for_forms(Site::new(overhang, 0), 1 << form, &mut visit);
            }
            return;
        }
        let hand = position.state.forms_in_hand(position.side);
        let low = position.for_high_places(hand, |_, anchor, forms| for_forms(anchor, forms, &mut visit));
        if low != 0 {
            let covered = position.layout.wide_area(position.layout.pieces());
            position.for_low_places(low, &covered, &covered.border(Squares::SIDES), |anchor, forms| {
                for_forms(anchor, forms, &mut visit)
            });
        }
    }

    #[inline(always)]
    fn apply(position: &mut Position, mv: Move) {
        let letter = PENTOMINOES.forms[usize::from(mv.detail)].letter;
        let top = Top { owner: position.side, letter: letter as u8, level: position.height(mv.to) + 1 };
        position.state.levels[top.owner.index()][letter] = top.level;
        for cell in cells_of(mv) {
            position.put(cell, top);
        }
    }

    #[inline(always)]
    fn outcome(position: &Position) -> Option<Outcome> {
        let state = &position.state;
        if state.levels[position.side.index()].contains(&0) {
            return None;
        }
        let [white, black] = Side::BOTH.map(|side| state.counts(side));
        let lead = if state.is_misere { white.cmp(&black) } else { white.iter().rev().cmp(black.iter().rev()) };
        Some(Outcome::by_lead(lead, if lead == Ordering::Equal { "tie" } else { "levels" }))
    }

    fn refusal(position: &Position, mv: Move) -> String {
        let (all, cells) = (&*PENTOMINOES, cells_of(mv));
        let letter = all.forms[usize::from(mv.detail)].letter;
        let (name, level, mut highest) = (&LETTERS[letter..=letter], usize::from(position.height(mv.to)) + 1, 1);
        position.for_high_places(all.of_letter[letter], |level, _, forms| {
            highest = if forms != 0 { level } else { highest }
        });
        if position.state.levels[position.side.index()][letter] != 0 {
            format!("{} has laid the {name} already", position.side)
        } else if position.layout.pieces().is_empty() {
            "the first piece lies in one fixed place, since all others are the same".into()
        } else if cells.iter().any(|&cell| position.height(cell) != position.height(mv.to)) {
            "all five cells under a piece must have the same height".into()
        } else if level < highest {
            format!("a piece must go as high as it can, and the {name} fits on level {highest}")
        } else if level > 1 {
            "a piece must rest on at least two others".into()
        } else {
            "a piece on the table must share a side with the layout".into()
        }
    }

    fn move_name(position: &Position, mv: Move) -> String {
        let (letter, mut cells) = (PENTOMINOES.forms[usize::from(mv.detail)].letter, cells_of(mv));
        cells.sort();
        cells.iter().fold(format!("{}@", &LETTERS[letter..=letter]), |name, &cell| name + &position.name(cell))
    }

    fn read_move(position: &Position, name: &str) -> Result<Move, Refusal> {
        let (letter, mut rest) =
            name.split_once('@').ok_or("a move is a piece's letter, @ and its five cells, as in P@g7g8h6h7h8")?;
        let mut cells = [Site::ZERO; 5];
        for cell in &mut cells[..4] {
            *cell = position.read_site(&mut rest)?;
        }
        cells[4] = position.read_last_site(rest)?;
        let (anchor, steps) = anchored(cells);
        let form =
            PENTOMINOES.forms.iter().position(|form| form.cells == steps).ok_or("the five cells form no pentomino")?;
        match &LETTERS[PENTOMINOES.forms[form].letter..][..1] {
            found if found.eq_ignore_ascii_case(letter) => Ok(Move { detail: form as u16, ..Move::place(anchor) }),
            found => Err(format!("the five cells have the shape of the {found}").into()),
        }
    }

    /// The level of each piece from F to Z, as one hexadecimal digit.
    fn write_fields(&self) -> Vec<String> {
        self.levels.iter().map(|levels| levels.iter().map(|level| format!("{level:x}")).collect()).collect()
    }

    fn read_fields(&mut self, fields: &[&str]) -> Result<(), String> {
        for (levels, field) in self.levels.iter_mut().zip(fields) {
            let digits: Option<Vec<u8>> =
                field.chars().map(|digit| Some(digit.to_digit(LEVELS as u32)? as u8)).collect();
            *levels = (digits.and_then(|digits| digits.try_into().ok())).ok_or_else(|| {
                format!(
                    "a side's levels are one digit for each of {LETTERS}, with 0 for the hand, not '{}'",
                    excerpt(field)
                )
            })?;
        }
        Ok(())
    }

    fn check(position: &Position) -> Result<(), String> {
        let (layout, state) = (&position.layout, &position.state);
        let [white, black] = Side::BOTH.map(|side| state.counts(side));
        let is_miscounted = |&level: &usize| {
            let cells = layout.cells().filter(|(_, top)| usize::from(top.level) >= level).count();
            cells != 5 * usize::from(white[level] + black[level])
        };
        let is_misplaced =
            |&(_, top): &(Site, Top)| state.levels[top.owner.index()][usize::from(top.letter)] != top.level;
        let laid = state.levels.iter().flat_map(|levels| levels.iter().zip(LENGTHS)).filter(|&(&level, _)| level > 0);
        let longest: i8 = laid.map(|(_, length)| length).sum();
        if black[0] != white[0] + position.side.index() as u8 {
            Err("the numbers of pieces in hand do not fit the side to move".into())
        } else if let Some(level) = (1..LEVELS).find(is_miscounted) {
            Err(format!("the cells of height {level} or more are not five for each piece on that level"))
        } else if let Some((cell, _)) = layout.cells().find(is_misplaced) {
            Err(format!("the piece on {} has another level in its side's field", position.name(cell)))
        } else if layout.high().x.max(layout.high().y) >= longest.max(1) {
            Err("the layout is wider than its pieces could make it".into())
        } else {
            Ok(())
        }
    }
}
