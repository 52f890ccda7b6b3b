//! Finding out, before game 1, what the engines can do beyond what their protocols demand.

use super::{Roster, Session};
use crate::talk::drivers::{Abilities, Failure, Position, Protocol, TimeForm, Witness};
use anyhow::{Context, Result, bail, ensure};
use std::time::Duration;

/// An engine that is silent for this long about a query that UGI does not require is taken not to know it.
const QUERY_TIMEOUT: Duration = Duration::from_secs(10);
const TIME_PROBE_TIMEOUT: Duration = Duration::from_secs(3);

/// Finds out how each UHP engine can be told a fraction of a second, and refuses a time that it cannot be told.
pub fn survey_time_forms(roster: &mut Roster, sessions: &mut [Session]) -> Result<()> {
    for session in sessions {
        let place = session.entrant;
        let entrant = &roster.entrants[place];
        if entrant.protocol != Protocol::Uhp || !entrant.limits.time.needs_fractions() {
            continue;
        }
        match session.engine.probe_time_form(roster.patience.response.min(TIME_PROBE_TIMEOUT)) {
            Ok(TimeForm::WholeSeconds) if !entrant.limits.time.can_do_without_fractions() => bail!(
                "{} takes only whole seconds for a move; give it a whole number as st, a tc with an increment of a \
                 second or more, or a depth",
                roster.describe(place)
            ),
            Ok(form) => roster.entrants[place].limits.time_form = form,
            // If it fails in its games too, it will lose them for that.
            Err(error) => {
                log::info!("{}, asked for a short search: {error}", roster.describe(place));
                *session = roster.start(place)?;
            }
        }
    }
    Ok(())
}

/// For a game that only engines know: fills in the roster's abilities, and returns the start's FEN if one tells it.
pub fn survey_witnesses(roster: &mut Roster, sessions: &mut [Session]) -> Result<Option<String>> {
    let witnesses = roster.judge.map_or(0..sessions.len(), |judge| judge..judge + 1);
    let mut can_begin = false;
    for session in &mut sessions[witnesses] {
        let is_over = at_start(session, |witness| witness.is_game_over(roster.patience.response));
        can_begin |= !is_over.with_context(|| {
            format!("{} cannot judge the game; name an engine that can with --judge", roster.describe(session.entrant))
        })?;
    }
    ensure!(can_begin, "'query gameover' is answered with true in the start position; try 'quintile-referee check'");

    let mut start_fen = None;
    for place in roster.judge.into_iter().chain(0..roster.player_count()) {
        let session = &mut sessions[place];
        if session.engine.witness().is_none() {
            continue;
        }
        let (abilities, fen) = Abilities::probe(|topic| ask(roster, session, topic))?;
        roster.abilities[place] = abilities;
        start_fen = start_fen.or(fen);
        if roster.judge == Some(place) && abilities.lists_moves {
            break;
        }
    }
    Ok(start_fen)
}

fn at_start<T>(session: &mut Session, ask: impl FnOnce(&mut Witness) -> Result<T, Failure>) -> Result<T, Failure> {
    let mut witness = session.engine.witness().ok_or_else(|| Failure::Refusal("only UGI has queries".into()))?;
    witness.show(&Position::new(None))?;
    ask(&mut witness)
}

/// Puts a query about the start position. An engine that dies or hangs on it is started again.
fn ask(roster: &Roster, session: &mut Session, topic: &str) -> Result<Option<String>> {
    let timeout = roster.patience.response.min(QUERY_TIMEOUT);
    at_start(session, |witness| witness.try_query(topic, timeout)).or_else(|error| {
        log::info!("{}, asked 'query {topic}': {error}", roster.describe(session.entrant));
        *session = roster.start(session.entrant)?;
        Ok(None)
    })
}
