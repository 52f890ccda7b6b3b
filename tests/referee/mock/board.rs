//! The games that the mock plays.

use quintile::rng::mix;
use quintile::{Play, Side, Variant};

/// A game that the referee does not know. Take 1, 2 or 3 counters (`t1`, `t2`, `t3`); whoever takes the last wins.
/// After taking 2, the same side moves again. A FEN is the count and the side: `21 w`.
#[derive(Clone)]
pub struct Pile {
    counters: u32,
    mover: Side,
    last_mover: Side,
}

#[derive(Clone)]
pub enum Board {
    BuiltIn(Variant, Play),
    Pile(Pile),
}

impl Board {
    pub fn new(game: &str) -> Result<Self, String> {
        if game == "pile" {
            return Ok(Self::Pile(Pile { counters: 21, mover: Side::White, last_mover: Side::Black }));
        }
        let variant = Variant::parse(game).map_err(|error| error.to_string())?;
        Ok(Self::BuiltIn(variant.clone(), variant.start()))
    }

    /// Reads what follows `position`.
    pub fn set(&mut self, line: &str) -> Result<(), String> {
        if let Self::BuiltIn(variant, play) = self {
            return variant.position(line).map(|read| *play = read).map_err(|error| error.to_string());
        }
        let (start, moves) = line.split_once(" moves ").unwrap_or((line, ""));
        let (counters, mover) = match start.split(' ').collect::<Vec<_>>()[..] {
            ["startpos"] => ("21", Side::White),
            ["fen", counters, "w"] => (counters, Side::White),
            ["fen", counters, "b"] => (counters, Side::Black),
            _ => return Err("bad FEN".into()),
        };
        *self = Self::Pile(Pile { counters: counters.parse().map_err(|_| "bad FEN")?, mover, last_mover: !mover });
        moves.split_whitespace().try_for_each(|name| self.play(name))
    }

    fn play(&mut self, name: &str) -> Result<(), String> {
        let taken = (1..).zip(self.moves()).find(|(_, legal)| legal == name).ok_or("illegal move")?.0;
        match self {
            Self::BuiltIn(_, play) => drop(play.play(name)),
            Self::Pile(pile) => {
                let mover = if taken == 2 { pile.mover } else { !pile.mover };
                *pile = Pile { counters: pile.counters - taken, mover, last_mover: pile.mover };
            }
        }
        Ok(())
    }

    pub fn moves(&self) -> Vec<String> {
        match self {
            Self::BuiltIn(_, play) => play.legal_moves(),
            Self::Pile(pile) => (1..=pile.counters.min(3)).map(|taken| format!("t{taken}")).collect(),
        }
    }

    pub fn fen(&self) -> String {
        match self {
            Self::BuiltIn(_, play) => play.fen(),
            Self::Pile(pile) => format!("{} {}", pile.counters, pile.mover.letter()),
        }
    }

    pub fn is_whites_turn(&self) -> bool {
        match self {
            Self::BuiltIn(_, play) => play.side_to_move() == Side::White,
            Self::Pile(pile) => pile.mover == Side::White,
        }
    }

    pub fn result(&self) -> &'static str {
        match self {
            Self::BuiltIn(_, play) => play.outcome().map_or("none", |outcome| outcome.verdict.word()),
            Self::Pile(Pile { counters: 0, last_mover, .. }) => quintile::Verdict::Win(*last_mover).word(),
            Self::Pile(_) => "none",
        }
    }

    /// A move that looks random, or with `takes_wins` one that wins at once if there is any.
    pub fn choose(&self, takes_wins: bool) -> String {
        let moves = self.moves();
        let wins = |name: &&String| {
            let mut after = self.clone();
            after.play(name).is_ok() && after.result() == if self.is_whites_turn() { "p1win" } else { "p2win" }
        };
        let hash = self.fen().bytes().fold(0, |hash, byte| mix(hash + u64::from(byte)) >> 1);
        let winning = moves.iter().filter(|_| takes_wins).find(wins);
        winning.or(moves.get(hash as usize % moves.len().max(1))).map_or("0000".into(), String::clone)
    }
}
