//! Starting the engines for the first time, and telling the user of whatever looks wrong.

use crate::referee::engines::{Roster, Session, TimeControl};
use crate::referee::rules::Rules;
use crate::talk::drivers::Protocol;
use crate::talk::ugi::OptionSpec;
use anyhow::Result;
use crossbeam_channel::RecvTimeoutError;
use std::time::Duration;

/// After this long, the user is told which engine is awaited.
const SLOW_START: Duration = Duration::from_secs(8);

pub fn first_start(roster: &Roster, place: usize, rules: &Rules) -> Result<Session> {
    let (started, starting) = crossbeam_channel::bounded::<()>(0);
    let awaited = format!("{} to answer in {}", roster.describe(place), roster.entrants[place].protocol);
    std::thread::Builder::new().spawn(move || {
        if starting.recv_timeout(SLOW_START) == Err(RecvTimeoutError::Timeout) {
            log::warn!("still waiting for {awaited}");
        }
    })?;
    let session = roster.start_watched(place)?;
    drop(started);
    warn_of_unlisted_game(&session, rules.name_for_engines(), roster);
    warn_of_unusual_limits(&session, roster);
    Ok(session)
}

/// An engine may ignore a game that it does not know, and then play another.
fn warn_of_unlisted_game(session: &Session, game: &str, roster: &Roster) {
    let Ok(option) = OptionSpec::find(session.engine.options(), "Game") else { return };
    let without_numbers = game.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-');
    if let (Err(cause), Err(_)) = (option.check_value(game), option.check_value(without_numbers))
        && !roster.entrants[session.entrant].sets_game()
    {
        log::warn!("{} may not know this game: its option {cause}", roster.describe(session.entrant));
    }
}

fn warn_of_unusual_limits(session: &Session, roster: &Roster) {
    let entrant = &roster.entrants[session.entrant];
    if entrant.protocol != Protocol::Ugi || session.engine.name().starts_with("Quintile") {
        return;
    }
    let who = roster.describe(session.entrant);
    if entrant.limits.kinds() > 1 {
        log::warn!(
            "{who} will get more than one kind of limit in each 'go'; UGI allows only one, so it may ignore some"
        );
    }
    if let TimeControl::Clock { moves: Some(_), .. } = entrant.limits.time {
        log::warn!("{who} will get 'movestogo' in each 'go'; UGI has no such limit, so it may not understand it");
    }
}
