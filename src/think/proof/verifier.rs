//! Plays a strategy against every defence. It knows only the rules, and tells positions apart by their whole FENs.

use super::{FIRST_STEP, Step};
use crate::base::text::excerpt;
use crate::rules::{Game, History, MAX_GAME_PLIES, Side, Verdict};
use std::collections::HashMap;

pub struct Verified {
    /// In how many positions the strategy's move was needed.
    pub positions: usize,
    /// The plies of the longest game.
    pub longest: usize,
}

/// A line of play in which the strategy does not win.
pub struct Escape {
    pub moves: Vec<String>,
    pub cause: String,
}

pub trait Verifiable {
    /// Checks that `winner` wins from the current position by following `strategy`, in which each step has its
    /// line of the file. One that cannot be used is given to `refuse`, and left out.
    fn verify(
        &self,
        winner: Side,
        strategy: &mut dyn Iterator<Item = (u64, Step)>,
        refuse: &dyn Fn(u64, String),
    ) -> Result<Verified, Escape>;
}

impl<G: Game> Verifiable for History<G> {
    fn verify(
        &self,
        winner: Side,
        strategy: &mut dyn Iterator<Item = (u64, Step)>,
        refuse: &dyn Fn(u64, String),
    ) -> Result<Verified, Escape> {
        let mut steps = Steps::default();
        for (line, step) in strategy {
            steps.add(self.current(), step).unwrap_or_else(|cause| refuse(line, cause));
        }
        let mut verifier = Verifier::<G> { winner, steps: &steps, seen: HashMap::new(), last_win: None };
        let longest =
            verifier.plies_to_win(self.current(), steps.by_id.get(&FIRST_STEP), 0).map_err(|mut escape| {
                escape.moves.reverse();
                escape
            })?;
        Ok(Verified { positions: verifier.seen.len(), longest })
    }
}

#[derive(Default)]
struct Steps {
    by_id: HashMap<u32, Step>,
    by_fen: HashMap<String, Step>,
}

impl Steps {
    fn add<G: Game>(&mut self, rules: &G, mut step: Step) -> Result<(), String> {
        let known = match (step.id, step.fen.take()) {
            (Some(id), None) => self.by_id.entry(id).or_insert_with(|| step.clone()),
            (None, Some(fen)) => {
                let position = rules.parse_fen(&Vec::from_iter(fen.split_whitespace()));
                let fen = position.map_err(|cause| format!("bad FEN: {cause}"))?.fen();
                self.by_fen.entry(fen).or_insert_with(|| step.clone())
            }
            _ => return Err("a step has either an id or a FEN".into()),
        };
        if *known == step { Ok(()) } else { Err("an earlier line gives another step for this id or position".into()) }
    }
}

struct Verifier<'a, G: Game> {
    winner: Side,
    steps: &'a Steps,
    /// By the FEN of each of the winner's positions: its step, and the plies that it takes. Those are `None` while the
    /// position stands in the line that is being played.
    seen: HashMap<Box<str>, (&'a Step, Option<usize>)>,
    /// The last move that won at once. It is tried first, since it often does so again.
    last_win: Option<G::Move>,
}

impl<'a, G: Game> Verifier<'a, G> {
    /// The most plies that the strategy takes from a position that is `ply` moves from the first.
    fn plies_to_win(&mut self, position: &G, step: Option<&'a Step>, ply: usize) -> Result<usize, Escape> {
        let escape = |cause: String| Err(Escape { moves: Vec::new(), cause });
        match position.outcome().map(|outcome| outcome.verdict) {
            Some(Verdict::Win(side)) if side == self.winner => return Ok(0),
            Some(Verdict::Win(side)) => return escape(format!("{side} has won")),
            Some(Verdict::Draw) => return escape("the game is drawn".into()),
            None if ply >= MAX_GAME_PLIES => return escape("the game is longer than Quintile can follow".into()),
            None if position.side_to_move() != self.winner => return self.plies_of_defences(position, step, ply),
            None if self.can_win_at_once(position) => return Ok(1),
            None => {}
        }
        let fen = position.fen();
        match self.seen.get(fen.as_str()) {
            Some((_, None)) => return escape("the position repeats".into()),
            Some(&(known, Some(plies))) if step.is_none_or(|step| std::ptr::eq(step, known)) => return Ok(plies),
            _ => {}
        }
        let Some(step @ Step { name: Some(name), .. }) = step.or_else(|| self.steps.by_fen.get(&fen)) else {
            return escape(format!("the proof has no move for {fen}"));
        };
        let Some(mv) = position.parse_move(name).ok().filter(|mv| position.legal_moves().contains(mv)) else {
            return escape(format!("the proof's move '{}' is illegal in {fen}", excerpt(name)));
        };
        self.seen.insert(fen.as_str().into(), (step, None));
        let plies = self.plies_after(position, mv, Some(step), ply)?;
        self.seen.insert(fen.into(), (step, Some(plies)));
        Ok(plies)
    }

    /// The defences that the step names come first, in the order of their names.
    fn plies_of_defences(&mut self, position: &G, step: Option<&'a Step>, ply: usize) -> Result<usize, Escape> {
        let (mut others, mut longest, by_id) = (position.legal_moves(), 0, &self.steps.by_id);
        for (name, id) in step.iter().flat_map(|step| &step.replies) {
            if let Some(index) = position.parse_move(name).ok().and_then(|mv| others.iter().position(|&it| it == mv)) {
                longest = longest.max(self.plies_after(position, others.remove(index), by_id.get(id), ply)?);
            }
        }
        let otherwise = step.and_then(|step| by_id.get(&step.otherwise?));
        others.into_iter().try_fold(longest, |most, mv| Ok(most.max(self.plies_after(position, mv, otherwise, ply)?)))
    }

    /// An escape gathers its moves on the way back, the last one first.
    fn plies_after(&mut self, position: &G, mv: G::Move, step: Option<&'a Step>, ply: usize) -> Result<usize, Escape> {
        self.plies_to_win(&position.play(mv), step, ply + 1).map(|plies| plies + 1).map_err(|mut escape| {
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
