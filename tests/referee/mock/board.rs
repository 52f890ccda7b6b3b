//! The games that the mock plays.

use crate::wrong_rules;
use quintile::Side;
use quintile::internal::base::rng::mix;
use quintile::internal::referee::{self, Rules};

/// A game that the referee does not know. Take 1, 2 or 3 counters (`t1`, `t2`, `t3`); whoever takes the last wins.
/// After taking 2, the same side moves again. A FEN is the count and the side: `21 w`.
#[derive(Clone, Copy)]
pub struct Pile {
    counters: u32,
    mover: Side,
    last_mover: Side,
}

pub struct Known {
    rules: Rules,
    board: Box<dyn referee::Board>,
    /// The rule that it has wrong, if any.
    wrong_rule: String,
    /// The position line that `board` stands for, so that a longer one needs only its last moves played.
    line: String,
}

pub enum Board {
    Known(Known),
    Pile(Pile),
}

impl Board {
    pub fn new(game: &str, wrong_rule: &str) -> Result<Self, String> {
        if game == "pile" {
            return Ok(Self::Pile(Pile { counters: 21, mover: Side::White, last_mover: Side::Black }));
        }
        let rules = Rules::parse(game).map_err(|error| error.to_string())?;
        Ok(Self::Known(Known { board: rules.board(None)?, rules, wrong_rule: wrong_rule.into(), line: String::new() }))
    }

    /// The same position, without its history.
    pub fn copy(&self) -> Self {
        let Self::Known(Known { rules, wrong_rule, .. }) = self else {
            let mut pile = Self::new("pile", "").unwrap();
            pile.set(&format!("fen {}", self.fen())).unwrap();
            return pile;
        };
        let board = rules.board(Some(&self.fen())).unwrap();
        Self::Known(Known { rules: rules.clone(), board, wrong_rule: wrong_rule.clone(), line: String::new() })
    }

    /// Reads what follows `position`.
    pub fn set(&mut self, line: &str) -> Result<(), String> {
        let (start, mut moves) = line.split_once(" moves ").unwrap_or((line, ""));
        let fen = start.strip_prefix("fen ");
        match self {
            Self::Known(known) => match line.strip_prefix(&std::mem::take(&mut known.line)) {
                Some(more) if more.starts_with(' ') && more.len() < moves.len() => moves = more,
                _ => known.board = known.rules.board(fen)?,
            },
            Self::Pile(pile) => {
                let (counters, mover) = match fen.unwrap_or("21 w").split_once(' ') {
                    Some((counters, "w")) => (counters, Side::White),
                    Some((counters, "b")) => (counters, Side::Black),
                    _ => return Err("bad FEN".into()),
                };
                *pile = Pile { counters: counters.parse().map_err(|_| "bad FEN")?, mover, last_mover: !mover };
            }
        }
        moves.split_whitespace().try_for_each(|name| self.play(name))?;
        if let Self::Known(known) = self {
            known.line = line.into();
        }
        Ok(())
    }

    pub fn play(&mut self, name: &str) -> Result<(), String> {
        match self {
            Self::Known(known) => {
                let before = (known.wrong_rule == "no-captures").then(|| known.board.fen());
                known.board.play(name)?;
                let after = before.map(|before| wrong_rules::without_captures(&before, &known.board.fen()));
                if let Some(fen) = after.filter(|fen| *fen != known.board.fen()) {
                    known.board = known.rules.board(Some(&fen))?;
                }
                if known.wrong_rule == "no-repetition" {
                    known.board = known.rules.board(Some(&known.board.fen()))?;
                }
            }
            Self::Pile(pile) => {
                let taken =
                    (1..=pile.counters.min(3)).find(|taken| name == format!("t{taken}")).ok_or("illegal move")?;
                let mover = if taken == 2 { pile.mover } else { !pile.mover };
                *pile = Pile { counters: pile.counters - taken, mover, last_mover: pile.mover };
            }
        }
        Ok(())
    }

    pub fn moves(&self) -> Vec<String> {
        match self {
            Self::Known(known) => wrong_rules::moves(&known.wrong_rule, known.board.as_ref()),
            Self::Pile(pile) => (1..=pile.counters.min(3)).map(|taken| format!("t{taken}")).collect(),
        }
    }

    pub fn fen(&self) -> String {
        match self {
            Self::Known(known) => known.board.fen(),
            Self::Pile(pile) => format!("{} {}", pile.counters, pile.mover.letter()),
        }
    }

    pub fn is_whites_turn(&self) -> bool {
        match self {
            Self::Known(known) => known.board.side_to_move() == Side::White,
            Self::Pile(pile) => pile.mover == Side::White,
        }
    }

    pub fn result(&self) -> &'static str {
        match self {
            Self::Known(known) => wrong_rules::result(&known.wrong_rule, known.board.as_ref()),
            Self::Pile(Pile { counters: 0, last_mover, .. }) => quintile::Verdict::Win(*last_mover).word(),
            Self::Pile(_) => "none",
        }
    }

    pub fn hash(&self) -> u64 {
        self.fen().bytes().fold(0, |hash, byte| mix(hash + u64::from(byte)) >> 1)
    }

    /// A move that looks random, or with `takes_wins` one that wins at once if there is any.
    pub fn choose(&mut self, takes_wins: bool) -> Option<String> {
        let moves = self.moves();
        let winning = moves.iter().filter(|_| takes_wins).find(|name| self.wins(name));
        winning.or(moves.get(self.hash() as usize % moves.len().max(1))).cloned()
    }

    fn wins(&mut self, name: &str) -> bool {
        let win = if self.is_whites_turn() { "p1win" } else { "p2win" };
        match self {
            Self::Known(Known { board, .. }) => {
                board.play(name).unwrap();
                let outcome = board.outcome();
                board.undo();
                outcome.is_some_and(|outcome| outcome.verdict.word() == win)
            }
            Self::Pile(pile) => name == format!("t{}", pile.counters),
        }
    }
}
