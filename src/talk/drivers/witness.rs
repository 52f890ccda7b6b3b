//! UGI's queries, by which an engine supplies the rules of a game that the referee does not know.

use super::ugi::Ugi;
use super::{Failure, Position};
use crate::base::text::excerpt;
use crate::rules::{Side, Verdict};
use crate::talk::ugi::parse_bool;
use std::time::Duration;

const VERDICTS: [Verdict; 3] = [Verdict::Win(Side::White), Verdict::Win(Side::Black), Verdict::Draw];

/// What an engine says of a position.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Claim {
    ToMove(Side),
    /// `None` if it says that the game is over, and yet gives no result.
    Over(Option<Verdict>),
}

/// Which of the optional queries an engine answers.
#[derive(Clone, Copy, Default, Debug)]
pub struct Abilities {
    pub lists_moves: bool,
    pub tests_moves: bool,
}

impl Abilities {
    pub fn checks_moves(self) -> bool {
        self.lists_moves || self.tests_moves
    }

    /// Finds them out, and the FEN of the start position. `ask` puts a query with [`Witness::try_query`].
    pub fn probe<E>(mut ask: impl FnMut(&str) -> Result<Option<String>, E>) -> Result<(Self, Option<String>), E> {
        // Some engines say `false`, or the like, to whatever they do not know.
        let shrug = ask("nosuchquery")?;
        let is_text = |answer: &String| {
            !matches!(&answer[..], "" | "unknown" | "true" | "false")
                && Some(answer) != shrug.as_ref()
                && !answer.contains(char::is_control)
        };
        let moves = ask("moves")?.filter(is_text);
        let legal_move = moves.as_ref().and_then(|list| list.split_whitespace().next());
        let answer = ask(&format!("islegal {}", legal_move.unwrap_or("a1a2")))?.filter(|_| {
            // With no move known to be legal, only an answer unlike the shrug shows that the query was understood.
            shrug.as_deref().and_then(parse_bool).is_none()
        });
        let tests_moves = answer.as_deref().and_then(parse_bool).is_some_and(|legal| legal || legal_move.is_none());
        Ok((Self { lists_moves: moves.is_some(), tests_moves }, ask("fen")?.filter(is_text)))
    }
}

/// Whether this is what engines write after `bestmove` when they have none. `0000` is not: some games pass with it.
pub fn is_no_move(name: &str) -> bool {
    let word = name.trim_matches(['<', '>', '(', ')']);
    ["invalid", "none", "nomove", "illegal"].iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// A UGI engine, asked about the position that it was last shown.
pub struct Witness<'a>(pub(super) &'a mut Ugi);

impl Witness<'_> {
    pub fn show(&mut self, position: &Position) -> Result<(), Failure> {
        Ok(self.0.show(position).map(drop)?)
    }

    /// [`Witness::read_claim`] must follow. They are apart so that several engines can answer side by side.
    pub fn ask_claim(&mut self) -> Result<(), Failure> {
        Ok(self.0.engine.ask(&["gameover", "p1turn"])?)
    }

    pub fn read_claim(&mut self, timeout: Duration) -> Result<Claim, Failure> {
        let engine = &mut self.0.engine;
        let is_over = engine.read_response(timeout)?;
        let is_whites_turn = engine.read_response(timeout)?;
        if !truth("gameover", &is_over)? {
            return Ok(Claim::ToMove(if truth("p1turn", &is_whites_turn)? { Side::White } else { Side::Black }));
        }
        let result = engine.query("result", timeout)?;
        result_word(&result).map(Claim::Over).ok_or_else(|| nonsense("result", &result))
    }

    pub fn is_game_over(&mut self, timeout: Duration) -> Result<bool, Failure> {
        truth("gameover", &self.0.engine.query("gameover", timeout)?)
    }

    pub fn legal_moves(&mut self, timeout: Duration) -> Result<Vec<String>, Failure> {
        Ok(self.0.engine.query("moves", timeout)?.split_whitespace().map(String::from).collect())
    }

    pub fn is_legal(&mut self, name: &str, timeout: Duration) -> Result<bool, Failure> {
        let engine = &mut self.0.engine;
        // An engine may send no response about a move that it cannot even read; the result then comes first.
        engine.ask(&[&format!("islegal {name}"), "result"])?;
        let first = engine.read_response(timeout)?;
        if result_word(&first).is_none() {
            engine.read_response(timeout)?;
        }
        Ok(parse_bool(&first) == Some(true))
    }

    /// A query that the engine may not know.
    pub fn try_query(&mut self, topic: &str, timeout: Duration) -> Result<Option<String>, Failure> {
        Ok(self.0.engine.try_query(topic, timeout)?)
    }

    /// The first error that the engine reported since this was last called.
    pub fn take_complaint(&mut self) -> Option<String> {
        self.0.engine.take_complaint()
    }
}

/// Reads an answer to `query result`, which may be `none`.
fn result_word(answer: &str) -> Option<Option<Verdict>> {
    let verdict = VERDICTS.into_iter().find(|verdict| answer.eq_ignore_ascii_case(verdict.word()));
    (verdict.is_some() || answer.eq_ignore_ascii_case("none")).then_some(verdict)
}

fn truth(topic: &str, answer: &str) -> Result<bool, Failure> {
    parse_bool(answer).ok_or_else(|| nonsense(topic, answer))
}

fn nonsense(topic: &str, answer: &str) -> Failure {
    Failure::Nonsense(format!("the engine answered 'query {topic}' with '{}'", excerpt(answer)))
}
