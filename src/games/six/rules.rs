//! Placing, moving with its captures, and the end of the game.

use crate::games::kit::{self, Move, Rules};
use crate::rules::layout::{self, Hexagons, Shapes, Site, Tiling, line};
use crate::rules::{Outcome, Refusal, Side};
use smallvec::{SmallVec, smallvec};

pub type Position = kit::Position<Six>;
pub type Pieces = layout::Pieces<u64>;

pub const MOST_EACH: u8 = 22;
/// A side with fewer pieces loses.
const SIX: usize = 6;

/// A move that splits the layout into equal parts. Its third cell is the first of the part that stays.
pub const CHOICE: u16 = 2;

static SHAPES: Shapes = Shapes::new(&[
    ("line", &line::<SIX>()),
    ("triangle", &[(0, 0), (1, 0), (2, 0), (1, 1), (2, 1), (2, 2)]),
    ("circle", &[(0, 0), (1, 0), (2, 1), (2, 2), (1, 2), (0, 1)]),
]);

#[derive(Clone, Hash)]
pub struct Six {
    pub may_split: bool,
}

impl Six {
    pub fn start(pieces: u8, may_split: bool) -> Position {
        Position::new(Six { may_split }, pieces - 1, [(Site::ZERO, Side::White), (Site::new(1, 0), Side::Black)])
    }
}

impl Position {
    /// A side's pieces on the table and in hand.
    #[inline(always)]
    pub fn material(&self, side: Side) -> usize {
        self.layout.of(side).size() + usize::from(self.hand(side))
    }

    /// The parts that may stay when the piece on a site is lifted.
    #[inline(always)]
    pub fn largest_parts(&self, lifted: Site) -> SmallVec<[Pieces; 3]> {
        let mut parts: SmallVec<[Pieces; 3]> =
            self.layout.groups(self.layout.pieces() - self.layout.on(lifted)).collect();
        let largest = parts.iter().map(|part| part.size()).max();
        parts.retain(|part| Some(part.size()) == largest);
        parts
    }

    /// Calls `visit` with each move of some own pieces. `cuts` are the pieces that hold the layout together.
    #[inline(always)]
    pub fn for_moves_of(&self, pieces: Pieces, cuts: Pieces, mut visit: impl FnMut(Move)) {
        let layout = &self.layout;
        for piece in if self.state.may_split { pieces } else { pieces - cuts } {
            let from = layout.site(piece);
            let parts =
                if cuts.has(piece) { self.largest_parts(from) } else { smallvec![layout.pieces().without(piece)] };
            for &part in &parts {
                let choice = (parts.len() > 1).then(|| layout.first_site(part)).flatten();
                let (kind, detail) = choice.map_or((Move::TRAVEL, 0), |site| (CHOICE, site.to_bits()));
                let mut targets = layout.area(part).border(Hexagons::SIDES);
                targets.remove(from);
                targets.for_each(|to| visit(Move { kind, from, to, detail }));
            }
        }
    }

    fn is_first_move(&self) -> bool {
        self.layout.pieces().size() == 2
    }

    fn rule_against_moving(&self, Move { kind, from, to, .. }: Move) -> String {
        let (layout, parts) = (&self.layout, self.largest_parts(from));
        let touched = parts.iter().find(|part| part.meets(layout.around(to, Hexagons::SIDES)));
        match touched.and_then(|&part| layout.first_site(part)) {
            _ if !self.state.may_split && layout.on(from).meets(layout.cut_pieces()) => {
                "in this variant, no piece may move if lifting it would split the layout".into()
            }
            _ if from == to => "a piece that is lifted must go to another cell".into(),
            _ if layout.at(to).is_some() => "a piece must go to an empty cell".into(),
            None => "a piece must touch the largest part of what is left when it is lifted".into(),
            Some(first) if parts.len() > 1 => {
                let name = Six::move_name(self, Move { kind: CHOICE, from, to, detail: first.to_bits() });
                format!("lifting it leaves equal parts, so add the first cell of the one that stays, as in {name}")
            }
            Some(_) if kind == CHOICE => "no part is named unless there is a choice between equal ones".into(),
            Some(_) => "it is no move of this game".into(),
        }
    }
}

impl Rules for Six {
    type Tiling = Hexagons;
    type Word = u64;
    type Content = Side;

    const MOST_PIECES: usize = 2 * MOST_EACH as usize;
    const HAND: Option<&str> = Some("piece");
    const REPEATS: bool = true;
    const SHAPES: Option<&'static Shapes> = Some(&SHAPES);
    const SWAP_EXAMPLE: Option<&str> = Some("startpos moves d3 swap");

    #[inline(always)]
    fn for_moves(position: &Position, mut visit: impl FnMut(Move)) {
        let (layout, own) = (&position.layout, position.layout.of(position.side));
        if position.hand(position.side) == 0 {
            return position.for_moves_of(own, layout.cut_pieces(), visit);
        }
        let mut targets = layout.frontier();
        if position.is_first_move() {
            targets = targets.minus(&layout.area(own).border(Hexagons::SIDES));
        }
        targets.for_each(|site| visit(Move::place(site)));
    }

    #[inline(always)]
    fn apply(position: &mut Position, mv: Move) {
        if mv.kind == Move::PLACE {
            return position.put_from_hand(mv.to, position.side);
        }
        position.take(mv.from);
        let layout = &position.layout;
        let kept = match mv.kind {
            CHOICE => layout.group(layout.on(mv.third()), layout.pieces()),
            _ => layout.groups(layout.pieces()).max_by_key(|part| part.size()).unwrap_or(Pieces::NONE),
        };
        for captured in layout.pieces() - kept {
            position.take(position.layout.site(captured));
        }
        position.put(mv.to, position.side);
    }

    #[inline(always)]
    fn outcome(position: &Position) -> Option<Outcome> {
        let [white, black] = Side::BOTH.map(|side| position.material(side));
        position
            .win_by_shape()
            .or_else(|| (white.min(black) < SIX).then(|| Outcome::by_lead(white.cmp(&black), "too-few")))
    }

    fn refusal(position: &Position, mv: Move) -> String {
        let (side, owner) = (position.side, position.layout.at(mv.from));
        match (position.hand(side) > 0, mv.kind == Move::PLACE) {
            (true, _) if owner == Some(side) => "no piece may move until its side's hand is empty".into(),
            (true, true) if owner.is_some() => "a piece must be placed on an empty cell".into(),
            (true, true) if position.layout.frontier().has(mv.to) => {
                "the first piece may not touch its own side's starting piece".into()
            }
            (true, true) => "a piece must be placed beside another".into(),
            (false, true) if owner.is_none() => format!("{side}'s hand is empty, so a piece must be moved"),
            _ if owner != Some(side) => format!("{side} has no piece on {}", position.name(mv.from)),
            _ => position.rule_against_moving(mv),
        }
    }

    fn move_name(position: &Position, mv: Move) -> String {
        let name = position.plain_move_name(mv);
        if mv.kind == CHOICE { format!("{name}:{}", position.name(mv.third())) } else { name }
    }

    fn read_move(position: &Position, name: &str) -> Result<Move, Refusal> {
        let Some((name, part)) = name.split_once(':') else { return position.read_plain_move(name) };
        Ok(Move { kind: CHOICE, detail: position.read_last_site(part)?.to_bits(), ..position.read_plain_move(name)? })
    }
}
