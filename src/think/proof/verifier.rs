//! Plays a strategy against every defence. It knows only the rules, and tells positions apart by their whole FENs.

use super::Instruction;
use crate::base::text::excerpt;
use crate::rules::{Game, History, MAX_GAME_PLIES, Side, Verdict};
use std::collections::HashMap;

pub struct Verified {
    /// How many positions the strategy has a move for, and how many of those can come up.
    pub positions: usize,
    pub reached: usize,
    /// The plies of the longest game.
    pub longest: usize,
}

/// A line of play in which the strategy does not win.
pub struct Escape {
    pub moves: Vec<String>,
    pub cause: String,
}

pub trait Verifiable {
    /// Checks that `winner` wins from the current position by following `strategy`, in which each instruction has its
    /// line of the file. One that cannot be used is given to `refuse`, and left out.
    fn verify(
        &self,
        winner: Side,
        strategy: &mut dyn Iterator<Item = (u64, Instruction)>,
        refuse: &dyn Fn(u64, String),
    ) -> Result<Verified, Escape>;
}

impl<G: Game> Verifiable for History<G> {
    fn verify(
        &self,
        winner: Side,
        strategy: &mut dyn Iterator<Item = (u64, Instruction)>,
        refuse: &dyn Fn(u64, String),
    ) -> Result<Verified, Escape> {
        let mut verifier = Verifier::<G> { winner, entries: HashMap::new(), lists_wins_in_one: false, last_win: None };
        for (line, instruction) in strategy {
            verifier.add(self.current(), instruction).unwrap_or_else(|cause| refuse(line, cause));
        }
        let longest = verifier.plies_to_win(self.current(), 0).map_err(|mut escape| {
            escape.moves.reverse();
            escape
        })?;
        let reached = verifier.entries.values().filter(|entry| entry.state != State::Unseen).count();
        Ok(Verified { positions: verifier.entries.len(), reached, longest })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unseen,
    /// It stands earlier in the line that is being played.
    OnLine,
    WonWithin(usize),
}

struct Entry {
    name: Box<str>,
    state: State,
}

struct Verifier<G: Game> {
    winner: Side,
    /// By FEN.
    entries: HashMap<Box<str>, Entry>,
    /// Whether the strategy has a move for some position that can be won at once. If not, those need no look-up.
    lists_wins_in_one: bool,
    /// The last move that won at once. It is tried first, since it often does so again.
    last_win: Option<G::Move>,
}

impl<G: Game> Verifier<G> {
    fn add(&mut self, rules: &G, Instruction { fen, name }: Instruction) -> Result<(), String> {
        let fields: Vec<&str> = fen.split_whitespace().collect();
        let position = rules.parse_fen(&fields).map_err(|cause| format!("bad FEN: {cause}"))?;
        self.lists_wins_in_one |= self.can_win_at_once(&position);
        let new = || Entry { name: name.as_str().into(), state: State::Unseen };
        let entry = self.entries.entry(position.fen().into()).or_insert_with(new);
        match *entry.name == name {
            true => Ok(()),
            false => Err(format!("an earlier line gives this position the move '{}'", excerpt(&entry.name))),
        }
    }

    /// The most plies that the strategy takes from a position that is `ply` moves from the first.
    fn plies_to_win(&mut self, position: &G, ply: usize) -> Result<usize, Escape> {
        let escape = |cause: String| Err(Escape { moves: Vec::new(), cause });
        match position.outcome().map(|outcome| outcome.verdict) {
            Some(Verdict::Win(side)) if side == self.winner => return Ok(0),
            Some(Verdict::Win(side)) => return escape(format!("{side} has won")),
            Some(Verdict::Draw) => return escape("the game is drawn".into()),
            None if ply >= MAX_GAME_PLIES => return escape("the game is longer than Quintile can follow".into()),
            None => {}
        }
        if position.side_to_move() != self.winner {
            let mut defences = position.legal_moves().into_iter();
            return defences.try_fold(0, |longest, mv| Ok(longest.max(self.plies_after(position, mv, ply)?)));
        }
        if !self.lists_wins_in_one && self.can_win_at_once(position) {
            return Ok(1);
        }

        let fen = position.fen();
        let Some(entry) = self.entries.get_mut(fen.as_str()) else {
            let is_won = self.can_win_at_once(position);
            return if is_won { Ok(1) } else { escape(format!("the proof has no move for {fen}")) };
        };
        match entry.state {
            State::WonWithin(plies) => return Ok(plies),
            State::OnLine => return escape("the position repeats".into()),
            State::Unseen => entry.state = State::OnLine,
        }
        let Some(mv) = position.parse_move(&entry.name).ok().filter(|mv| position.legal_moves().contains(mv)) else {
            return escape(format!("the proof's move '{}' is illegal in {fen}", excerpt(&entry.name)));
        };
        let plies = self.plies_after(position, mv, ply)?;
        self.entries.entry(fen.into()).and_modify(|entry| entry.state = State::WonWithin(plies));
        Ok(plies)
    }

    /// An escape gathers its moves on the way back, the last one first.
    fn plies_after(&mut self, position: &G, mv: G::Move, ply: usize) -> Result<usize, Escape> {
        self.plies_to_win(&position.play(mv), ply + 1).map(|plies| plies + 1).map_err(|mut escape| {
            escape.moves.push(position.move_name(mv));
            escape
        })
    }

    fn can_win_at_once(&mut self, position: &G) -> bool {
        let moves = position.legal_moves();
        let wins =
            |&mv: &G::Move| position.play(mv).outcome().is_some_and(|end| end.verdict == Verdict::Win(self.winner));
        let found = self.last_win.filter(|mv| moves.contains(mv)).into_iter().chain(moves).find(wins);
        self.last_win = found.or(self.last_win);
        found.is_some()
    }
}
