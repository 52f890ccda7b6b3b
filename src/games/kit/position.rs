//! What a game says of its rules, and the position that the kit makes of them.

use super::{Move, Names};
use crate::base::cpu;
use crate::games::swap::Swappable;
use crate::rules::layout::{Content, Layout, Shapes, Site, Tiling, Windows, Word, key_of};
use crate::rules::{Game, Outcome, Refusal, Side};
use std::hash::{Hash, Hasher};
use std::ops::{Deref, Not};

/// A game's rules and notation. The type holds the variant, and what a position has besides its layout and hands.
///
/// All pieces on the table must always form one group.
pub trait Rules: Clone + Hash + Send + Sync + 'static {
    type Tiling: Tiling;
    /// It needs at least four more bits than the layout can ever be wide, and one for each piece.
    type Word: Word;
    type Content: Content;

    /// The most cells that can be filled. A FEN with more on the table and in hand is refused.
    const MOST_PIECES: usize;
    /// What the players hold, such as `stone`, in a game that uses [`Position::hands`].
    const HAND: Option<&str> = None;
    const NAMES: Names = Names::FromMargin(1);
    /// Whether the layout, the hands and the side to move can recur. Their third occurrence is then a draw.
    const REPEATS: bool = false;
    /// The lines or other shapes that count, for [`Position::windows`].
    const SHAPES: Option<&'static Shapes> = None;
    /// The names of the FEN's fields that [`Rules::write_fields`] gives.
    const FIELDS: &[&str] = &[];
    /// A position line that ends in `swap`, for the rules beside the board.
    const SWAP_EXAMPLE: Option<&str> = None;

    /// Calls `visit` with each move of an unfinished position. If there is none, the side passes.
    fn for_moves(position: &Position<Self>, visit: impl FnMut(Move));

    /// Makes a legal move of the side to move, with [`Position::put`] and [`Position::take`]. The kit passes the turn.
    fn apply(position: &mut Position<Self>, mv: Move);

    /// What a pass changes.
    fn note_pass(&mut self) {}

    /// Works out anew, after a move or for a FEN, the [`Derived`] parts of the state.
    fn refresh(_position: &mut Position<Self>) {}

    /// How the game has ended, if it has. The side that is not to move made the last move.
    fn outcome(position: &Position<Self>) -> Option<Outcome>;

    /// The rule that an illegal move breaks, as a clause for people.
    fn refusal(position: &Position<Self>, mv: Move) -> String;

    fn move_name(position: &Position<Self>, mv: Move) -> String {
        position.plain_move_name(mv)
    }

    /// The move that a name in lower case stands for, legal or not.
    fn read_move(position: &Position<Self>, name: &str) -> Result<Move, Refusal> {
        position.read_plain_move(name)
    }

    fn write_fields(&self) -> Vec<String> {
        Vec::new()
    }

    /// Reads as many fields as [`Rules::FIELDS`] names. The error is the cause, for people.
    fn read_fields(&mut self, _fields: &[&str]) -> Result<(), String> {
        Ok(())
    }

    /// Refuses a position from a FEN that the other methods could not handle.
    fn check(_position: &Position<Self>) -> Result<(), String> {
        Ok(())
    }
}

/// A part of a game's state that follows from the rest, and so adds nothing to a key. See [`Rules::refresh`].
#[derive(Clone, Copy, Default)]
pub struct Derived<T>(pub T);

impl<T> Hash for Derived<T> {
    fn hash<H: Hasher>(&self, _hasher: &mut H) {}
}

impl<T> Deref for Derived<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

#[derive(Clone)]
pub struct Position<G: Rules> {
    pub layout: Layout<G::Tiling, G::Word, G::Content>,
    pub windows: Windows,
    pub hands: [u8; 2],
    pub side: Side,
    pub state: G,
    outcome: Option<Outcome>,
}

impl<G: Rules> Position<G> {
    /// A start position, with White to move. Its cells' sites are where they lie on the table.
    pub fn new(state: G, hand: u8, cells: impl IntoIterator<Item = (Site, G::Content)>) -> Self {
        // In the order of a FEN, so that the moves come in one order whether or not the start is given as one.
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_by_cached_key(|(site, _)| (site.y, site.x));
        Self::unjudged(state, [hand; 2], Side::White, cells).judged()
    }

    pub(super) fn unjudged(
        state: G,
        hands: [u8; 2],
        side: Side,
        cells: impl IntoIterator<Item = (Site, G::Content)>,
    ) -> Self {
        let mut position =
            Self { layout: Layout::default(), windows: Windows::default(), hands, side, state, outcome: None };
        cells.into_iter().for_each(|(site, content)| position.put(site, content));
        position.rebase();
        position
    }

    pub(super) fn judged(mut self) -> Self {
        G::refresh(&mut self);
        Self { outcome: G::outcome(&self), ..self }
    }

    #[inline(always)]
    pub fn hand(&self, side: Side) -> u8 {
        self.hands[side.index()]
    }

    /// 0 for the side to move, and 1 for the other.
    #[inline(always)]
    pub fn seat(&self, side: Side) -> usize {
        usize::from(side != self.side)
    }

    /// Fills a cell, in place of whatever was there.
    #[inline(always)]
    pub fn put(&mut self, site: Site, content: G::Content) {
        let replaced = self.layout.put(site, content);
        if replaced.and_then(Content::owner) != content.owner() {
            self.update_windows(site);
        }
    }

    /// Puts a piece from the hand of the side to move.
    #[inline(always)]
    pub fn put_from_hand(&mut self, site: Site, content: G::Content) {
        self.hands[self.side.index()] -= 1;
        self.put(site, content);
    }

    /// Empties a filled cell.
    #[inline(always)]
    pub fn take(&mut self, site: Site) -> G::Content {
        let content = self.layout.take(self.layout.on(site).first().expect("a move takes only what is there"));
        self.update_windows(site);
        content
    }

    /// The win of a side that has filled one of the game's shapes, with the shape's name as the ending.
    #[inline(always)]
    pub fn win_by_shape(&self) -> Option<Outcome> {
        for side in [!self.side, self.side] {
            if let Some(shape) = self.windows.filled_by(side) {
                return Some(Outcome::win(side, shape.name()));
            }
        }
        None
    }

    #[inline(always)]
    fn update_windows(&mut self, site: Site) {
        if let Some(shapes) = G::SHAPES {
            self.windows.update(shapes, &self.layout, site);
        }
    }

    #[inline(always)]
    fn rebase(&mut self) {
        let shift = self.layout.rebase();
        self.windows.shift(shift);
    }

    /// It is compiled once, and not into every caller, since that would add minutes to a build.
    #[inline(never)]
    fn make(&mut self, mv: Move) {
        cpu::accelerated(
            #[inline(always)]
            || {
                if mv == Move::PASS {
                    self.state.note_pass();
                } else {
                    G::apply(self, mv);
                    self.rebase();
                    G::refresh(self);
                }
                self.side = !self.side;
                self.outcome = G::outcome(self);
            },
        );
    }

    #[inline(always)]
    fn key_with_turn(&self, key_of_layout: u64) -> u64 {
        key_of(&(key_of_layout, self.hands[0], self.hands[1], self.side))
    }
}

impl<G: Rules> Game for Position<G> {
    type Move = Move;

    const REPEATS: bool = G::REPEATS;

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn generate(&self, moves: &mut Vec<Move>) {
        let before = moves.len();
        cpu::accelerated(
            #[inline(always)]
            || G::for_moves(self, |mv| moves.push(mv)),
        );
        if moves.len() == before {
            moves.push(Move::PASS);
        }
    }

    #[inline(always)]
    fn count_moves(&self, _scratch: &mut Vec<Move>) -> u64 {
        let mut count = 0;
        G::for_moves(self, |_| count += 1);
        count.max(1)
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.make(mv);
        next
    }

    #[inline(always)]
    fn play_into(&self, mv: Move, next: &mut Self) {
        (next.hands, next.side) = (self.hands, self.side);
        next.layout = self.layout;
        next.state.clone_from(&self.state);
        if G::SHAPES.is_some() {
            next.windows.clone_from(&self.windows);
        }
        next.make(mv);
    }

    /// Where cells have fixed names, the moves depend on where the layout lies.
    #[inline(always)]
    fn key(&self) -> u64 {
        let [x, y] = if G::NAMES == Names::Fixed { self.layout.corner } else { [0; 2] };
        key_of(&(self.repetition_key(), &self.state, x, y))
    }

    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        self.key_with_turn(self.layout.key())
    }

    fn repeats(&self, earlier: &Self) -> bool {
        (self.hands, self.side) == (earlier.hands, earlier.side) && self.layout.is_alike(&earlier.layout)
    }

    fn symmetry_key(&self) -> u64 {
        key_of(&(self.key_with_turn(self.layout.symmetry_key()), &self.state))
    }

    fn fen(&self) -> String {
        self.write_fen()
    }

    fn parse_fen(&self, fields: &[&str]) -> Result<Self, String> {
        self.read_fen(fields)
    }

    fn move_name(&self, mv: Move) -> String {
        if mv == Move::PASS { "pass".into() } else { G::move_name(self, mv) }
    }

    fn parse_move(&self, text: &str) -> Result<Move, Refusal> {
        let name = G::NAMES.folded(text);
        let mv = if name == "pass" { Move::PASS } else { G::read_move(self, &name)? };
        match self.legal_moves().contains(&mv) {
            true => Ok(mv),
            false if mv == Move::PASS => Err("a side may pass only when it has no other move".into()),
            false => Err(G::refusal(self, mv).into()),
        }
    }
}

/// Any game whose pieces can change colour can take the swap rule.
impl<G: Rules<Content: Not<Output = G::Content>>> Swappable for Position<G> {
    const SWAP: Move = Move::SWAP;
    const EXAMPLE: Option<&str> = G::SWAP_EXAMPLE;

    fn exchanged(&self) -> Self {
        let cells = self.layout.cells().map(|(site, content)| (site, !content));
        let mut exchanged = Self::unjudged(self.state.clone(), [self.hands[1], self.hands[0]], !self.side, cells);
        exchanged.layout.corner = self.layout.corner;
        exchanged.judged()
    }
}
