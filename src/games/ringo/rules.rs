//! A turn puts a disc into a ring, and then moves that ring.

use crate::games::kit::{self, Derived, Move, Rules};
use crate::rules::layout::{self, Area, Content, Shapes, Site, SquaresWithCorners, Tiling, line};
use crate::rules::{Outcome, Refusal, Side};

pub type Position = kit::Position<Ringo>;
pub type Pieces = layout::Pieces<u32>;
type Grid = SquaresWithCorners;

pub const MOST_DISCS: u8 = 10;

/// The kind of a move whose disc comes from the table, from its third cell. That of any other is 0.
/// A move's `from` is its ring, and so is its `to` if the disc wins.
pub const TAKING: u16 = 1;

static ROWS: Shapes = Shapes::new(&[("discs", &line::<4>()), ("discs", &[(0, 0), (1, 1), (2, 2), (3, 3)])]);

/// A cell holds both only when its disc has won the game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Filling {
    pub disc: Option<Side>,
    pub ring: Option<Side>,
}

impl Content for Filling {
    /// Rings take no part in the rows of discs.
    #[inline(always)]
    fn owner(self) -> Option<Side> {
        self.disc
    }

    #[inline(always)]
    fn holder(self) -> Option<Side> {
        self.ring
    }

    fn text(self) -> String {
        self.disc
            .map(Side::letter)
            .into_iter()
            .chain(self.ring.map(|side| side.letter().to_ascii_uppercase()))
            .collect()
    }

    fn parse(text: &str) -> Option<Self> {
        let choices = [None, Some(Side::White), Some(Side::Black)];
        let all = choices.into_iter().flat_map(|disc| choices.map(|ring| Filling { disc, ring }));
        all.skip(1).find(|filling| filling.text() == text)
    }
}

#[derive(Clone, Default, Hash)]
pub struct Ringo {
    /// The sites of each side's rings, in order.
    pub rings: Derived<[[Site; 4]; 2]>,
}

impl Ringo {
    pub fn start(discs: u8) -> Position {
        let ring = |direction: usize| Filling { disc: None, ring: Some(Side::BOTH[1 - direction % 2]) };
        Position::new(
            Ringo::default(),
            discs,
            Grid::STEPS.iter().enumerate().map(|(direction, &site)| (site, ring(direction))),
        )
    }
}

impl Position {
    /// The own discs that could be taken from the table.
    #[inline(always)]
    pub fn spare_discs(&self, side: Side) -> Pieces {
        self.layout.of(side) - self.layout.cut_pieces()
    }

    /// Where a ring may go, once the disc `taken` is gone.
    #[inline(always)]
    pub fn destinations(&self, ring: Pieces, taken: Pieces) -> Area<Grid, u32> {
        let layout = &self.layout;
        layout.area(layout.neutral() - ring).border(Grid::SIDES).minus(&layout.area(layout.pieces() - taken))
    }

    /// The rings in which a disc would complete a row, once the disc `taken` is gone.
    #[inline(always)]
    pub fn winning_rings(&self, side: Side, taken: Pieces) -> Pieces {
        let whole = self.windows.threats(side).filter(|(row, _)| !self.layout.on_any(row.sites()).meets(taken));
        self.layout.on_any(whole.map(|(_, gap)| gap))
    }

    /// Calls `visit` with each turn into some rings, with the disc `taken` or, if that is none, one from the hand.
    #[inline(always)]
    pub fn for_turns(&self, taken: Pieces, rings: Pieces, mut visit: impl FnMut(Move)) {
        let (layout, winning) = (&self.layout, self.winning_rings(self.side, taken));
        let (kind, detail) = layout.first_site(taken).map_or((0, 0), |site| (TAKING, site.to_bits()));
        // Each cell that some ring could go to, with the rings beside it. A ring has four sides.
        let (mut targets, mut count) = ([(Site::ZERO, Pieces::NONE); 32], 0);
        self.destinations(Pieces::NONE, taken).for_each(|to| {
            targets[count % 32] = (to, layout.around(to, Grid::SIDES) & layout.neutral());
            count += 1;
        });
        for ring in rings {
            let from = layout.site(ring);
            if winning.has(ring) {
                visit(Move { kind, from, to: from, detail });
            } else {
                for &(to, _) in targets[..count].iter().filter(|(_, beside)| *beside != Pieces::only(ring)) {
                    visit(Move { kind, from, to, detail });
                }
            }
        }
    }

    /// Moves the disc of a turn into its ring.
    #[inline(always)]
    pub fn drop_disc(&mut self, mv: Move, ring: Option<Side>) {
        let filling = Filling { disc: Some(self.side), ring };
        if mv.kind == TAKING {
            self.take(mv.third());
            self.put(mv.from, filling);
        } else {
            self.put_from_hand(mv.from, filling);
        }
    }

    /// Why the disc on a site may not be taken, if it may not.
    pub fn rule_against_taking(&self, site: Site) -> Option<String> {
        let (side, disc) = (self.side, self.layout.on(site));
        match disc.meets(self.layout.of(side)) {
            _ if self.hand(side) > 0 => {
                Some("the disc comes from the hand while there is one, and goes into a ring".into())
            }
            false => {
                Some(format!("{side}'s hand is empty, so a turn begins with one of {side}'s discs from the table"))
            }
            true if disc.meets(self.spare_discs(side)) => None,
            true => Some("a disc may be taken only if all that is left still forms one group".into()),
        }
    }
}

/// Whether sorted sites form an unbroken row.
#[inline(always)]
pub fn is_row([first, second, third, fourth]: [Site; 4]) -> bool {
    let step = second - first;
    step.x <= 1 && step.y.abs() <= 1 && third - second == step && fourth - third == step
}

impl Rules for Ringo {
    type Tiling = Grid;
    type Word = u32;
    type Content = Filling;

    const MOST_PIECES: usize = 8 + 2 * MOST_DISCS as usize;
    const HAND: Option<&str> = Some("disc");
    const REPEATS: bool = true;
    const SHAPES: Option<&'static Shapes> = Some(&ROWS);

    #[inline(always)]
    fn for_moves(position: &Position, mut visit: impl FnMut(Move)) {
        let rings = position.layout.neutral();
        if position.hand(position.side) > 0 {
            return position.for_turns(Pieces::NONE, rings, visit);
        }
        for disc in position.spare_discs(position.side) {
            position.for_turns(Pieces::only(disc), rings, &mut visit);
        }
    }

    #[inline(always)]
    fn apply(position: &mut Position, mv: Move) {
        let ring = position.layout.at(mv.from).and_then(|filling| filling.ring);
        position.drop_disc(mv, ring.filter(|_| mv.to == mv.from));
        if mv.to != mv.from {
            position.put(mv.to, Filling { disc: None, ring });
        }
    }

    #[inline(always)]
    fn refresh(position: &mut Position) {
        for (side, sorted) in Side::BOTH.into_iter().zip(&mut position.state.rings.0) {
            let mut rings = position.layout.held_by(side);
            // As numbers that sort as sites do, with no branch.
            let mut order = [0; 4].map(|_| position.layout.site(rings.next().unwrap_or(0)).to_bits().swap_bytes());
            for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
                (order[low], order[high]) = (order[low].min(order[high]), order[low].max(order[high]));
            }
            *sorted = order.map(|bits| Site::from_bits(bits.swap_bytes()));
        }
    }

    #[inline(always)]
    fn outcome(position: &Position) -> Option<Outcome> {
        position.win_by_shape().or_else(|| {
            let rings = *position.state.rings;
            let winner = [!position.side, position.side].into_iter().find(|side| is_row(rings[side.index()]))?;
            Some(Outcome::win(winner, "rings"))
        })
    }

    fn refusal(position: &Position, mv: Move) -> String {
        let (layout, side) = (&position.layout, position.side);
        let (ring, taken) = (layout.on(mv.from), if mv.kind == TAKING { layout.on(mv.third()) } else { Pieces::NONE });
        let targets = position.destinations(ring, taken);
        if let Some(rule) = (mv.kind == TAKING).then(|| position.rule_against_taking(mv.third())).flatten() {
            rule
        } else if mv.kind != TAKING && position.hand(side) == 0 {
            format!("{side}'s hand is empty, so name first the disc that is taken from the table, as in f5:b2c3")
        } else if !ring.meets(layout.neutral()) {
            "a disc must go into a ring".into()
        } else if ring.meets(position.winning_rings(side, taken)) {
            "this disc completes a row and wins at once, so its ring does not move".into()
        } else if targets.size() == 0 {
            "this ring would have no cell to go to".into()
        } else if mv.to == mv.from {
            "the ring must then move, unless the disc wins".into()
        } else {
            "a ring must go to an empty cell that shares a side with another ring".into()
        }
    }

    fn move_name(position: &Position, mv: Move) -> String {
        let name = position.plain_move_name(mv);
        if mv.kind == TAKING { format!("{}:{name}", position.name(mv.third())) } else { name }
    }

    fn read_move(position: &Position, name: &str) -> Result<Move, Refusal> {
        let (kind, detail, name) = match name.split_once(':') {
            Some((taken, name)) => (TAKING, position.read_last_site(taken)?.to_bits(), name),
            None => (0, 0, name),
        };
        match position.read_plain_move(name)? {
            mv if mv.kind == Move::TRAVEL && mv.from == mv.to => Err("a ring cannot stay where it is".into()),
            mv => Ok(Move { kind, detail, ..mv }),
        }
    }

    fn check(position: &Position) -> Result<(), String> {
        let count =
            |test: &dyn Fn(Filling) -> bool| position.layout.cells().filter(|&(_, filling)| test(filling)).count();
        if Side::BOTH.into_iter().any(|side| count(&|filling| filling.ring == Some(side)) != 4) {
            return Err("each side must have four rings".into());
        }
        match count(&|filling| filling.disc.is_some() && filling.ring.is_some()) > 0
            && position.win_by_shape().is_none()
        {
            true => Err("a disc stays inside a ring only if it has won the game".into()),
            false => Ok(()),
        }
    }
}
