//! The swap rule, which is ours: as its first move, Black may take White's place instead of answering.
//!
//! A game that names the rule is always wrapped, whether the rule is on or not, so that it is compiled only once.

use super::{Play, Setup, Word};
use crate::rules::{Game, Outcome, Refusal, Side};
use crate::think::nnue::{Design, Inputs, Learning, MoveFeatures};
use crate::think::search::{Candidate, Candidates, Chances, OwnSolver, Stage, Tactics, Tuning};
use crate::view::{Click, Draw, Effect, Picture, Rule, Spot};

const NAME: &str = "swap";
const PRIOR: i32 = 4000;

/// For a listing's `words`.
pub const WORDS: &[Word] = &[Word::ours(NAME, NAME)];

pub fn is_named(setup: &Setup) -> bool {
    setup.has(NAME)
}

/// The start of a game that lists [`WORDS`].
pub fn start<G: Swappable + Tactics + Draw>(game: G, setup: &Setup) -> Play {
    Play::new(Swap { game, has_rule: is_named(setup), is_ahead: is_named(setup) })
}

pub trait Swappable: Game {
    /// A value that is no move of the game. Only [`Tactics::move_tag`] is ever asked about it.
    const SWAP: Self::Move;
    /// A position line that ends in a swap, for the rules beside the board.
    const EXAMPLE: Option<&str>;

    /// The position in which the sides have exchanged all that they have, and the turn.
    fn exchanged(&self) -> Self;

    /// Whether just one move was made, if every position of the game shows that. In the other games, the FEN ends in
    /// the field `swap` until Black has moved.
    fn follows_first_move(&self) -> Option<bool> {
        None
    }
}

#[derive(Clone)]
struct Swap<G> {
    game: G,
    has_rule: bool,
    /// Whether Black has yet to move, as far as the game's own positions do not tell.
    is_ahead: bool,
}

impl<G: Swappable> Swap<G> {
    #[inline(always)]
    fn is_offered(&self) -> bool {
        self.is_ahead && self.game.side_to_move() == Side::Black && self.game.follows_first_move() != Some(false)
    }

    /// Whether the FEN and the keys must say that the swap is still ahead.
    #[inline(always)]
    fn is_marked(&self) -> bool {
        self.is_ahead && self.game.follows_first_move().is_none()
    }

    #[inline(always)]
    fn marked(&self, key: u64) -> u64 {
        if self.is_marked() { !key } else { key }
    }

    /// What `is_ahead` is after any move.
    #[inline(always)]
    fn stays_ahead(&self) -> bool {
        self.is_ahead && !(self.is_marked() && self.game.side_to_move() == Side::Black)
    }

    #[inline(always)]
    fn followed_by(&self, game: G) -> Self {
        Self { game, has_rule: self.has_rule, is_ahead: self.stays_ahead() }
    }
}

/// Methods that the wrapped game answers alone.
macro_rules! delegate {
    ($(fn $name:ident(&self $(, $argument:ident: $kind:ty)*) $(-> $answer:ty)?;)*) => {$(
        #[inline(always)]
        fn $name(&self $(, $argument: $kind)*) $(-> $answer)? {
            self.game.$name($($argument),*)
        }
    )*};
}

impl<G: Swappable> Game for Swap<G> {
    type Move = G::Move;

    const REPEATS: bool = G::REPEATS;

    delegate! {
        fn side_to_move(&self) -> Side;
        fn outcome(&self) -> Option<Outcome>;
        fn is_half_a_move(&self, word: &str) -> bool;
    }

    #[inline(always)]
    fn generate(&self, moves: &mut Vec<G::Move>) {
        self.game.generate(moves);
        if self.is_offered() {
            moves.push(G::SWAP);
        }
    }

    #[inline(always)]
    fn count_moves(&self, scratch: &mut Vec<G::Move>) -> u64 {
        self.game.count_moves(scratch) + u64::from(self.is_offered())
    }

    #[inline(always)]
    fn is_legal(&self, mv: G::Move, scratch: &mut Vec<G::Move>) -> bool {
        if mv == G::SWAP { self.is_offered() } else { self.game.is_legal(mv, scratch) }
    }

    #[inline(always)]
    fn play(&self, mv: G::Move) -> Self {
        self.followed_by(if mv == G::SWAP { self.game.exchanged() } else { self.game.play(mv) })
    }

    #[inline(always)]
    fn play_into(&self, mv: G::Move, next: &mut Self) {
        (next.has_rule, next.is_ahead) = (self.has_rule, self.stays_ahead());
        if mv == G::SWAP { next.game = self.game.exchanged() } else { self.game.play_into(mv, &mut next.game) }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.marked(self.game.key())
    }

    #[inline(always)]
    fn key_for_moves(&self) -> u64 {
        self.marked(self.game.key_for_moves())
    }

    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        self.marked(self.game.repetition_key())
    }

    fn repeats(&self, earlier: &Self) -> bool {
        self.is_ahead == earlier.is_ahead && self.game.repeats(&earlier.game)
    }

    fn symmetry_key(&self) -> u64 {
        self.marked(self.game.symmetry_key())
    }

    fn fen(&self) -> String {
        if self.is_marked() { format!("{} {NAME}", self.game.fen()) } else { self.game.fen() }
    }

    fn parse_fen(&self, fields: &[&str]) -> Result<Self, String> {
        let needs_mark = self.has_rule && self.game.follows_first_move().is_none();
        let is_marked = needs_mark && fields.last().is_some_and(|field| field.eq_ignore_ascii_case(NAME));
        let game = self.game.parse_fen(&fields[..fields.len() - usize::from(is_marked)])?;
        Ok(Self { game, has_rule: self.has_rule, is_ahead: if needs_mark { is_marked } else { self.has_rule } })
    }

    fn move_name(&self, mv: G::Move) -> String {
        if mv == G::SWAP { NAME.into() } else { self.game.move_name(mv) }
    }

    fn move_text(&self, mv: G::Move) -> String {
        if mv == G::SWAP { NAME.into() } else { self.game.move_text(mv) }
    }

    fn parse_move(&self, text: &str) -> Result<G::Move, Refusal> {
        match text.eq_ignore_ascii_case(NAME) {
            false => self.game.parse_move(text),
            true if self.is_offered() => Ok(G::SWAP),
            true if self.has_rule => Err("only Black may swap, in answer to White's first move".into()),
            true => Err("this variant has no swap rule".into()),
        }
    }
}

impl<G: Swappable + Learning> Learning for Swap<G> {
    const NETWORK: Option<&'static Design> = G::NETWORK;
    const LONG_GAME: usize = G::LONG_GAME;

    delegate! {
        fn fill_inputs(&self, inputs: &mut Inputs);
    }

    fn move_features(&self, mv: G::Move) -> MoveFeatures {
        if mv == G::SWAP { MoveFeatures::default() } else { self.game.move_features(mv) }
    }

    fn has_swap_ahead(&self) -> bool {
        self.is_ahead
    }
}

/// A game's own solver would know nothing of the swap.
impl<G: Swappable> OwnSolver for Swap<G> {}

impl<G: Swappable + Tactics> Tactics for Swap<G> {
    const TUNING: Tuning = G::TUNING;
    const PATIENCE: Option<usize> = G::PATIENCE;

    delegate! {
        fn evaluate(&self) -> i32;
        fn chances(&self) -> Chances;
        fn move_tag(&self, mv: G::Move) -> u32;
        fn wins_at_once(&self) -> bool;
        fn is_forced(&self) -> bool;
        fn outlines(&self) -> Option<[u64; 2]>;
    }

    #[inline(always)]
    fn candidates(&self, stage: Stage, candidates: &mut Candidates<G::Move>) {
        // The swap turns the evaluation round, so it is tried wherever a position is judged.
        if self.is_offered() && stage != Stage::Rest {
            candidates.push(Candidate::forcing(G::SWAP, PRIOR, [0, 0]));
        }
        self.game.candidates(stage, candidates);
    }

    #[inline(always)]
    fn after_pass(&self) -> Option<Self> {
        self.game.after_pass().map(|game| self.followed_by(game))
    }
}

impl<G: Swappable + Draw> Draw for Swap<G> {
    const ENDINGS: &[(&str, &str)] = G::ENDINGS;

    delegate! {
        fn picture(&self) -> Picture;
        fn partway(&self, mv: G::Move, made: usize) -> Picture;
        fn refusal(&self, clicks: &[Click]) -> Option<String>;
    }

    fn rules(&self) -> Vec<Rule> {
        let text = "Our addition, the swap rule: instead of answering White's first move, Black may swap. The sides then \
                    exchange all that they have, with any rule that binds only the starter, and White moves again.";
        let swap = self.has_rule.then(|| Rule { example: G::EXAMPLE, ..Rule::new(text) });
        self.game.rules().into_iter().chain(swap).collect()
    }

    fn clicks(&self, mv: G::Move) -> Vec<Click> {
        if mv == G::SWAP { Vec::new() } else { self.game.clicks(mv) }
    }

    fn last_cells(&self, mv: G::Move) -> Vec<Spot> {
        if mv == G::SWAP { Vec::new() } else { self.game.last_cells(mv) }
    }

    fn remark(&self, mv: G::Move) -> Option<String> {
        match mv == G::SWAP {
            true => Some("Black has swapped: the first move is now Black's, and White moves again".into()),
            false => self.game.remark(mv),
        }
    }

    fn effect(&self, mv: G::Move) -> Effect {
        if mv != G::SWAP {
            return self.game.effect(mv);
        }
        let filled = self.picture().cells.into_iter().filter(|cell| cell.piece.is_some());
        Effect { placed: filled.map(|cell| cell.spot).collect(), ..Effect::default() }
    }

    fn shift(&self, mv: G::Move) -> Spot {
        if mv == G::SWAP { Spot::default() } else { self.game.shift(mv) }
    }
}
