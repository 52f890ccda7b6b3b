//! Judging a game whose rules only engines know: by the judge's word, or else by the players' agreement.

use super::arbiter::{Arbiter, Ending, Ruling, Standing};
use super::table::{GameTable, Halt, JUDGE, SEAT_NAMES, Seat};
use crate::base::text::excerpt;
use crate::record::Reason;
use crate::rules::{Outcome, Side};
use crate::talk::drivers::{Abilities, Claim, Position, is_no_move};

const MAX_MOVE_BYTES: usize = 1000;

/// Engines that send one unchecked move this often, up to the cap on a game's length, have long had none.
const STUCK_PLIES: usize = 50;

pub struct Witnesses {
    /// Who says whose turn it is, and how the game ended.
    witnesses: Vec<Seat>,
    /// Who says whether a move is legal. There may be no one.
    checkers: Vec<Seat>,
    /// Who lists the moves for a random opening: the same engine whichever colour it has.
    lister: Option<Seat>,
}

impl Witnesses {
    pub fn at(table: &GameTable) -> Self {
        let judge: Vec<Seat> = (JUDGE..table.sessions.len()).collect();
        let mut players = vec![0, 1];
        players.sort_by_key(|&seat| table.sessions[seat].entrant);
        let those_who = |can: fn(Abilities) -> bool| {
            let able = |seats: &[Seat]| seats.iter().copied().filter(|&at| can(table.sessions[at].abilities)).collect();
            [able(&judge), able(&players)].into_iter().find(|seats: &Vec<Seat>| !seats.is_empty()).unwrap_or_default()
        };
        Self {
            witnesses: those_who(|_| true),
            checkers: those_who(Abilities::checks_moves),
            lister: those_who(|can| can.lists_moves).first().copied(),
        }
    }

    /// Whether the engines have run out of moves in a game that they do not call over. No one knows its result.
    fn is_stuck(&mut self, table: &mut GameTable, refused: &str) -> Result<bool, Halt> {
        let has_no_judge = table.sessions.len() <= JUDGE;
        Ok(if self.lister.is_some() {
            self.legal_moves(table)?.is_empty()
        } else {
            has_no_judge && is_no_move(refused)
        })
    }
}

impl Arbiter for Witnesses {
    fn consults_engines(&self) -> bool {
        true
    }

    fn set_up(&mut self, table: &mut GameTable, fen: Option<&str>) -> Ruling {
        table.position = Position::new(fen);
        Ok(())
    }

    fn standing(&mut self, table: &mut GameTable) -> Result<Standing, Halt> {
        // All are asked before any is awaited, so that a ply costs one round trip.
        for &seat in &self.witnesses {
            table.consult(seat, |witness| witness.ask_claim())?;
        }
        let timeout = table.patience.response;
        let mut claims = Vec::new();
        for &seat in &self.witnesses {
            claims.push((seat, table.consult(seat, |witness| witness.read_claim(timeout))?));
        }
        let is_agreed = claims.iter().all(|&(_, claim)| claim == claims[0].1);
        match claims[0].1 {
            Claim::ToMove(side) if is_agreed => Ok(Standing::ToMove(side)),
            Claim::Over(Some(verdict)) if is_agreed => {
                Ok(Standing::Over(Ending { verdict, reason: Reason::Rules, word: None }))
            }
            _ => Err(disagreement(table, claims.iter().map(|&(seat, claim)| (seat, describe(claim))))),
        }
    }

    fn legal_moves(&mut self, table: &mut GameTable) -> Result<Vec<String>, Halt> {
        let Some(seat) = self.lister else { return Ok(Vec::new()) };
        let timeout = table.patience.response;
        table.consult(seat, |witness| witness.legal_moves(timeout))
    }

    fn play(&mut self, table: &mut GameTable, text: &str) -> Result<Ruling, Halt> {
        let is_token = (1..=MAX_MOVE_BYTES).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic());
        if !is_token {
            return Ok(Err(format!("'{}' is not a move", excerpt(text))));
        }
        let mut rulings = Vec::new();
        for &seat in &self.checkers {
            rulings.push((seat, name_if_legal(table, seat, text)?));
        }
        let approvals = rulings.iter().filter(|(_, name)| name.is_some()).count();
        if approvals == 0 && (self.is_stuck(table, text)? || rulings.is_empty() && is_no_move(text)) {
            return Err(never_ends(table, &format!("the engine to move has none, and sent '{}'", excerpt(text))));
        }
        if approvals == rulings.len() {
            table.position.push(rulings.pop().and_then(|(_, name)| name).unwrap_or_else(|| text.into()));
            Ok(Ok(()))
        } else if approvals == 0 {
            Ok(Err(format!("illegal move '{}' at ply {}", excerpt(text), table.position.plies() + 1)))
        } else {
            let opinion = |is_legal| format!("'{}' is {}", excerpt(text), if is_legal { "legal" } else { "illegal" });
            Err(disagreement(table, rulings.iter().map(|(seat, name)| (*seat, opinion(name.is_some())))))
        }
    }

    fn foresee(&mut self, table: &mut GameTable, text: &str, side: Side) -> Result<Option<Position>, Halt> {
        let fork = table.position.fork();
        let actual = std::mem::replace(&mut table.position, fork);
        let standing = self.play(table, text).and_then(|ruling| ruling.ok().map(|()| self.standing(table)).transpose());
        let guess = std::mem::replace(&mut table.position, actual);
        match standing {
            // A mere guess cannot end the game.
            Err(Halt::Disagreement(_)) => Ok(None),
            standing => Ok((standing? == Some(Standing::ToMove(side))).then_some(guess)),
        }
    }

    fn ending_at_the_cap(&self, table: &GameTable) -> Result<Ending, Halt> {
        match table.position.moves().last_chunk::<STUCK_PLIES>() {
            Some([first, rest @ ..]) if self.checkers.is_empty() && rest.iter().all(|name| name == first) => {
                Err(never_ends(table, &format!("both engines send nothing but '{}'", excerpt(first))))
            }
            _ => Ok(Outcome::MAX_PLIES.into()),
        }
    }
}

fn name_if_legal(table: &mut GameTable, seat: Seat, text: &str) -> Result<Option<String>, Halt> {
    let timeout = table.patience.response;
    if table.sessions[seat].abilities.tests_moves {
        return Ok(table.consult(seat, |witness| witness.is_legal(text, timeout))?.then(|| text.into()));
    }
    let list = table.consult(seat, |witness| witness.legal_moves(timeout))?;
    if list.iter().any(|name| name == text) {
        return Ok(Some(text.into()));
    }
    let mut alike = list.into_iter().filter(|name| name.eq_ignore_ascii_case(text));
    Ok(alike.next().filter(|_| alike.next().is_none()))
}

fn describe(claim: Claim) -> String {
    match claim {
        Claim::ToMove(side) => format!("{side} is to move"),
        Claim::Over(Some(verdict)) => format!("the result is {}", verdict.word()),
        Claim::Over(None) => "the game is over with no result".into(),
    }
}

fn never_ends(table: &GameTable, sign: &str) -> Halt {
    let plies = table.position.plies();
    Halt::Disagreement(format!(
        "after {plies} plies no one calls the game over, yet {sign}; try 'quintile-referee check'"
    ))
}

fn disagreement(table: &GameTable, opinions: impl Iterator<Item = (Seat, String)>) -> Halt {
    let opinions: Vec<String> =
        opinions.map(|(seat, opinion)| format!("{} says {opinion}", SEAT_NAMES[seat])).collect();
    Halt::Disagreement(format!("after {} plies, {}", table.position.plies(), opinions.join("; ")))
}
