//! Judging a game whose rules only engines know: by the judge's word, or else by the players' agreement.

use super::arbiter::{Arbiter, Ending, Ruling, Standing, check_token};
use super::session::Abilities;
use super::table::{Halt, JUDGE, Seat, Table};
use crate::game::{Side, Verdict};
use crate::record::Reason;
use crate::text::excerpt;
use crate::ugi::parse_bool;

const SEAT_NAMES: [&str; 3] = ["White", "Black", "the judge"];

pub struct Witnesses {
    /// Who says whose turn it is, and how the game ended.
    witnesses: Vec<Seat>,
    /// Who says whether a move is legal. There may be no one.
    checkers: Vec<Seat>,
    /// Who lists the moves for a random opening: the same engine whichever colour it has.
    lister: Option<Seat>,
}

impl Witnesses {
    pub fn at(table: &Table) -> Self {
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
}

impl Arbiter for Witnesses {
    fn consults_engines(&self) -> bool {
        true
    }

    fn set_up(&mut self, table: &mut Table, fen: Option<&str>) -> Ruling {
        table.set_up(fen);
        Ok(())
    }

    fn standing(&mut self, table: &mut Table) -> Result<Standing, Halt> {
        // All are asked before any is awaited, so that a ply costs one round trip.
        for &seat in &self.witnesses {
            table.consult(seat, |engine| engine.ask(&["gameover", "p1turn"]))?;
        }
        let mut claims = Vec::new();
        for &seat in &self.witnesses {
            claims.push((seat, read_claim(table, seat)?));
        }
        match claims[0].1 {
            Some(standing) if claims.iter().all(|(_, claim)| *claim == Some(standing)) => Ok(standing),
            _ => Err(disagreement(table, claims.iter().map(|&(seat, claim)| (seat, describe(claim))))),
        }
    }

    fn legal_moves(&mut self, table: &mut Table) -> Result<Vec<String>, Halt> {
        let Some(seat) = self.lister else { return Ok(Vec::new()) };
        let timeout = table.patience.response;
        let list = table.consult(seat, |engine| engine.query("moves", timeout))?;
        Ok(list.split_whitespace().map(String::from).collect())
    }

    fn play(&mut self, table: &mut Table, text: &str) -> Result<Ruling, Halt> {
        if let Err(cause) = check_token(text) {
            return Ok(Err(cause));
        }
        let mut rulings = Vec::new();
        for &seat in &self.checkers {
            rulings.push((seat, name_if_legal(table, seat, text)?));
        }
        let approvals = rulings.iter().filter(|(_, name)| name.is_some()).count();
        if approvals == rulings.len() {
            table.push(rulings.pop().and_then(|(_, name)| name).unwrap_or_else(|| text.into()));
            Ok(Ok(()))
        } else if approvals == 0 {
            Ok(Err(format!("illegal move '{}' at ply {}", excerpt(text), table.moves.len() + 1)))
        } else {
            let opinion = |is_legal| format!("'{}' is {}", excerpt(text), if is_legal { "legal" } else { "illegal" });
            Err(disagreement(table, rulings.iter().map(|(seat, name)| (*seat, opinion(name.is_some())))))
        }
    }
}

/// Reads the answers to `gameover` and `p1turn`. `None` stands for a game that is over and yet has no result.
fn read_claim(table: &mut Table, seat: Seat) -> Result<Option<Standing>, Halt> {
    let timeout = table.patience.response;
    let is_over = table.consult(seat, |engine| engine.read_response(timeout))?;
    let is_whites_turn = table.consult(seat, |engine| engine.read_response(timeout))?;
    if !truth(seat, "gameover", &is_over)? {
        let side = if truth(seat, "p1turn", &is_whites_turn)? { Side::White } else { Side::Black };
        return Ok(Some(Standing::ToMove(side)));
    }
    let result = table.consult(seat, |engine| engine.query("result", timeout))?;
    let verdicts = [Verdict::Win(Side::White), Verdict::Win(Side::Black), Verdict::Draw];
    match verdicts.into_iter().find(|verdict| result.eq_ignore_ascii_case(verdict.word())) {
        Some(verdict) => Ok(Some(Standing::Over(Ending { verdict, reason: Reason::Rules, word: None }))),
        None if result.eq_ignore_ascii_case("none") => Ok(None),
        None => Err(nonsense(seat, "result", &result)),
    }
}

fn name_if_legal(table: &mut Table, seat: Seat, text: &str) -> Result<Option<String>, Halt> {
    let timeout = table.patience.response;
    if table.sessions[seat].abilities.tests_moves {
        // An engine may send no response about a move that it cannot even read; the result then comes first.
        let answer = table.consult(seat, |engine| {
            engine.ask(&[&format!("islegal {text}"), "result"])?;
            let first = engine.read_response(timeout)?;
            let is_result = ["none", "p1win", "p2win", "draw"].iter().any(|word| first.eq_ignore_ascii_case(word));
            if is_result { Ok(first) } else { engine.read_response(timeout).map(|_| first) }
        })?;
        return Ok((parse_bool(&answer) == Some(true)).then(|| text.into()));
    }
    let list = table.consult(seat, |engine| engine.query("moves", timeout))?;
    if list.split_whitespace().any(|name| name == text) {
        return Ok(Some(text.into()));
    }
    let mut alike = list.split_whitespace().filter(|name| name.eq_ignore_ascii_case(text));
    Ok(alike.next().filter(|_| alike.next().is_none()).map(String::from))
}

fn truth(seat: Seat, topic: &str, answer: &str) -> Result<bool, Halt> {
    parse_bool(answer).ok_or_else(|| nonsense(seat, topic, answer))
}

fn nonsense(seat: Seat, topic: &str, answer: &str) -> Halt {
    Halt::Nonsense(seat, format!("the engine answered 'query {topic}' with '{}'", excerpt(answer)))
}

fn describe(claim: Option<Standing>) -> String {
    match claim {
        Some(Standing::ToMove(side)) => format!("{side} is to move"),
        Some(Standing::Over(ending)) => format!("the result is {}", ending.verdict.word()),
        None => "the game is over with no result".into(),
    }
}

fn disagreement(table: &Table, opinions: impl Iterator<Item = (Seat, String)>) -> Halt {
    let opinions: Vec<String> =
        opinions.map(|(seat, opinion)| format!("{} says {opinion}", SEAT_NAMES[seat])).collect();
    Halt::Disagreement(format!("after {} plies, {}", table.moves.len(), opinions.join("; ")))
}
