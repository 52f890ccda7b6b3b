//! Adding, moving and merging dice.

use crate::games::kit::{self, Move, Names, Rules};
use crate::rules::grid::bits;
use crate::rules::layout::{self, Content, Pieces, Site, Squares, Tiling};
use crate::rules::{Outcome, Refusal, Side};

pub type Position = kit::Position<Cubeo>;
type Area = layout::Area<Squares, u32>;

const MOST_FACES: u8 = 12;

/// The kind of move in which the die on `from` leaves, and that on `to` grows.
pub const MERGE: u16 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Die {
    pub owner: Side,
    /// It is above the number of faces only after the merge that won.
    pub value: u8,
}

impl Content for Die {
    #[inline(always)]
    fn owner(self) -> Option<Side> {
        Some(self.owner)
    }

    fn text(self) -> String {
        format!("{}{}", self.owner.letter(), self.value)
    }

    fn parse(text: &str) -> Option<Self> {
        let (letter, digits) = text.split_at_checked(1)?;
        let value = digits.parse().ok().filter(|value| (1..=2 * MOST_FACES).contains(value))?;
        Some(Die { owner: Side::parse(letter)?, value })
    }
}

#[derive(Clone, Hash)]
pub struct Cubeo {
    /// Each side has as many dice as a die has faces.
    pub faces: u8,
    pub is_strict: bool,
}

impl Cubeo {
    pub fn start(self) -> Position {
        let dice = Side::BOTH.map(|owner| (Site::new(owner.index() as i8, 0), Die { owner, value: 1 }));
        Position::new(self.clone(), self.faces - 1, dice)
    }
}

/// What decides which dice may act.
pub struct Formation {
    pub pinned: Pieces<u32>,
    /// The empty cells from which a die could slide out.
    pub outside: Area,
}

impl Formation {
    #[inline(always)]
    pub fn is_open(&self, die: Site) -> bool {
        self.outside.neighbours(die) & Squares::SIDES != 0
    }
}

impl Position {
    #[inline(always)]
    pub fn formation(&self) -> Formation {
        Formation { pinned: self.layout.cut_pieces(), outside: self.layout.area(self.layout.pieces()).outside() }
    }

    /// Where a side could add a die, if it had one.
    #[inline(always)]
    pub fn places_to_add(&self, side: Side, outside: &Area) -> Area {
        let beside = |side| self.layout.area(self.layout.of(side)).border(Squares::SIDES);
        beside(side).minus(&beside(!side)).and(outside)
    }

    /// The dice into which a die of a side could merge.
    #[inline(always)]
    pub fn partners(&self, die: usize, formation: &Formation) -> Pieces<u32> {
        let own = self.layout.of(self.layout.content(die).owner);
        let may_leave = own.size() >= 3 && !formation.pinned.has(die) && formation.is_open(self.layout.site(die));
        if may_leave { self.layout.links(die) & own } else { Pieces::NONE }
    }

    /// Where a die can be after exactly as many steps as it shows.
    #[inline(always)]
    fn destinations(&self, die: usize) -> Area {
        let others = self.layout.area(self.layout.pieces().without(die));
        let mut reached = self.layout.area(Pieces::only(die));
        for _ in 0..self.layout.content(die).value {
            let mut next = reached.cleared();
            reached.for_each(
                #[inline(always)]
                |site| {
                    for direction in bits(Squares::slides(others.neighbours(site))) {
                        next.insert(site + Squares::STEPS[direction]);
                    }
                },
            );
            reached = next;
        }
        reached.remove(self.layout.site(die));
        reached
    }

    /// Whether a move would only shift, turn or mirror the formation. Then it makes as many contacts as it breaks.
    #[inline(always)]
    fn changes_nothing(&self, Move { from, to, .. }: Move) -> bool {
        let layout = &self.layout;
        let contacts = |site, side| ((layout.around(site, Squares::SIDES) - layout.on(from)) & layout.of(side)).size();
        Side::BOTH.into_iter().all(|side| contacts(from, side) == contacts(to, side)) && {
            let mut after = self.clone();
            Cubeo::apply(&mut after, Move::travel(from, to));
            layout.is_congruent(&after.layout)
        }
    }
}

impl Rules for Cubeo {
    type Tiling = Squares;
    type Word = u32;
    type Content = Die;

    const MOST_PIECES: usize = 2 * MOST_FACES as usize;
    const HAND: Option<&str> = Some("die");
    const NAMES: Names = Names::Fixed;
    const REPEATS: bool = true;

    #[inline(always)]
    fn for_moves(position: &Position, mut visit: impl FnMut(Move)) {
        let (layout, side, formation) = (&position.layout, position.side, position.formation());
        if position.hand(side) > 0 {
            position.places_to_add(side, &formation.outside).for_each(|site| visit(Move::place(site)));
        }
        for die in layout.of(side) - formation.pinned {
            let from = layout.site(die);
            position.destinations(die).for_each(|to| {
                if !(position.state.is_strict && position.changes_nothing(Move::travel(from, to))) {
                    visit(Move::travel(from, to));
                }
            });
            for partner in position.partners(die, &formation) {
                visit(Move { kind: MERGE, ..Move::travel(from, layout.site(partner)) });
            }
        }
    }

    #[inline(always)]
    fn apply(position: &mut Position, mv: Move) {
        if mv.kind == Move::PLACE {
            return position.put_from_hand(mv.to, Die { owner: position.side, value: 1 });
        }
        let mut die = position.take(mv.from);
        if mv.kind == MERGE {
            die.value += position.take(mv.to).value;
            position.hands[position.side.index()] += 1;
        }
        position.put(mv.to, die);
    }

    #[inline(always)]
    fn outcome(position: &Position) -> Option<Outcome> {
        let (layout, side) = (&position.layout, position.side);
        if let Some((_, die)) = layout.cells().find(|(_, die)| die.value > position.state.faces) {
            return Some(Outcome::win(die.owner, "merge"));
        }
        let outside = layout.area(layout.pieces()).outside();
        let mut can_act = position.hand(side) > 0 && position.places_to_add(side, &outside).size() > 0;
        if !can_act {
            Self::for_moves(position, |_| can_act = true);
        }
        (!can_act).then_some(Outcome::win(!side, "blocked"))
    }

    fn refusal(position: &Position, mv: Move) -> String {
        let (layout, side, formation) = (&position.layout, position.side, position.formation());
        let Some(die) = (layout.on(mv.from) & layout.of(side)).first() else {
            return match layout.around(mv.to, Squares::SIDES) {
                _ if mv.kind != Move::PLACE || layout.at(mv.to).is_some() => {
                    format!("{side} has no die on {}", position.name(mv.from))
                }
                _ if position.hand(side) == 0 => format!("{side} has no die in hand"),
                beside if beside.meets(layout.of(!side)) => "a new die may share no side with an enemy die".into(),
                beside if beside.is_empty() => "a new die must share a side with one of its own colour".into(),
                _ => "a new die must be able to slide in from outside".into(),
            };
        };
        match mv.kind {
            _ if formation.pinned.has(die) => "the die is pinned: without it, the others would not be one group".into(),
            Move::PLACE => "the cell is taken, and its die can neither move nor merge".into(),
            MERGE if !layout.on(mv.to).meets(layout.links(die) & layout.of(side)) => {
                "a die merges only into one of its own colour that shares a side with it".into()
            }
            MERGE if layout.of(side).size() < 3 => {
                "a side may merge only if it has three dice or more on the table".into()
            }
            MERGE => "a die that merges must be able to slide out".into(),
            _ if position.destinations(die).has(mv.to) => {
                "in this variant, a move may not just shift, turn or mirror the formation".into()
            }
            _ => format!(
                "a die slides round the others by exactly as many steps as it shows, here {}, to another empty cell",
                layout.content(die).value
            ),
        }
    }

    fn move_name(position: &Position, mv: Move) -> String {
        let (from, to) = (position.name(mv.from), position.name(mv.to));
        match position.layout.at(mv.from) {
            Some(die) => format!("{},{from}{}>{to}", die.value, if mv.kind == MERGE { '+' } else { '-' }),
            None => format!("+{to}"),
        }
    }

    fn read_move(position: &Position, name: &str) -> Result<Move, Refusal> {
        if let Some(cell) = name.strip_prefix('+') {
            let site = position.read_last_site(cell)?;
            return position
                .layout
                .at(site)
                .map_or(Ok(Move::place(site)), |_| Err("a new die needs an empty cell".into()));
        }
        let (value, mut rest) = name.split_once(',').ok_or(Refusal::Unknown)?;
        let from = position.read_site(&mut rest)?;
        let (kind, to) = match rest.split_at_checked(2) {
            Some(("->", to)) => (Move::TRAVEL, to),
            Some(("+>", to)) => (MERGE, to),
            _ => return Err(Refusal::Unknown),
        };
        match position.layout.at(from) {
            Some(die) if die.value.to_string() != value => {
                Err(format!("the die on {} shows {}", position.name(from), die.value).into())
            }
            _ => Ok(Move { kind, ..Move::travel(from, position.read_last_site(to)?) }),
        }
    }

    fn check(position: &Position) -> Result<(), String> {
        let (layout, faces) = (&position.layout, position.state.faces);
        if let Some(side) = Side::BOTH
            .into_iter()
            .find(|&side| layout.of(side).size() + usize::from(position.hand(side)) > faces.into())
        {
            return Err(format!("{side} has more than {faces} dice"));
        }
        match layout.cells().filter(|(_, die)| die.value > faces).count() {
            0 | 1 => Ok(()),
            _ => Err(format!("only the die that won can show more than {faces}")),
        }
    }
}
