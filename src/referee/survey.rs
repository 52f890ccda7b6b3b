//! Finding out, before a foreign game is played, who can judge it and how well.

use super::roster::Roster;
use super::session::{Abilities, Session};
use crate::text::excerpt;
use crate::ugi::parse_bool;
use anyhow::{Context, Result, ensure};
use std::time::Duration;

/// An engine that is silent for this long about a query that UGI does not require is taken not to know it.
const PROBE_TIMEOUT: Duration = Duration::from_secs(10);

/// Fills in the roster's abilities, and returns the FEN of the start position if an engine tells it.
pub fn survey(roster: &mut Roster, sessions: &mut [Session]) -> Result<Option<String>> {
    let witnesses = roster.judge.map_or(0..sessions.len(), |judge| judge..judge + 1);
    let mut can_begin = false;
    for session in &mut sessions[witnesses] {
        can_begin |= !says_game_is_over(session, roster.patience.response).with_context(|| {
            format!("{} cannot judge the game; name an engine that can with --judge", roster.describe(session.entrant))
        })?;
    }
    ensure!(can_begin, "'query gameover' is answered with true in the start position; try 'quintile-referee check'");

    let mut start_fen = None;
    for place in roster.judge.into_iter().chain(0..roster.player_count()) {
        let session = &mut sessions[place];
        let (abilities, fen) = probe(|topic| ask(roster, session, topic))?;
        (roster.abilities[place], session.abilities) = (abilities, abilities);
        start_fen = start_fen.or(fen);
        if roster.judge == Some(place) && abilities.lists_moves {
            break;
        }
    }
    Ok(start_fen)
}

fn says_game_is_over(session: &mut Session, timeout: Duration) -> Result<bool> {
    session.engine.set_position_line("startpos")?;
    let answer = session.engine.query("gameover", timeout)?;
    parse_bool(&answer).with_context(|| format!("it answered 'query gameover' with '{}'", excerpt(&answer)))
}

/// Puts a query about the start position. An engine that dies or hangs on it is started again.
fn ask(roster: &Roster, session: &mut Session, topic: &str) -> Result<Option<String>> {
    let (engine, timeout) = (&mut session.engine, roster.patience.response.min(PROBE_TIMEOUT));
    engine.set_position_line("startpos").and_then(|()| engine.try_query(topic, timeout)).or_else(|error| {
        log::info!("{}, asked 'query {topic}': {error}", roster.describe(session.entrant));
        *session = roster.start(session.entrant)?;
        Ok(None)
    })
}

fn probe(mut ask: impl FnMut(&str) -> Result<Option<String>>) -> Result<(Abilities, Option<String>)> {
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
    let tests_moves = answer.as_deref().and_then(parse_bool).is_some_and(|is_legal| is_legal || legal_move.is_none());
    Ok((Abilities { lists_moves: moves.is_some(), tests_moves }, ask("fen")?.filter(is_text)))
}
