//! All that a game needs: the rules, the engines, the openings and the adjudication.

use super::PlayArgs;
use super::cores::Cores;
use super::engine_files::EngineFiles;
use super::start::first_start;
use crate::record::durable::{DurableFolder, Fingerprints, Settings, fingerprint_of_file};
use crate::referee::engines::{Entrant, Roster, Session, WireLog, distinct_names, survey_time_forms, survey_witnesses};
use crate::referee::game::Adjudication;
use crate::referee::openings::Openings;
use crate::referee::rules::Rules;
use crate::talk::drivers::Abilities;
use anyhow::{Result, ensure};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const MAX_NAME_CHARS: usize = 200;

pub struct Stage {
    pub rules: Rules,
    pub roster: Roster,
    pub files: EngineFiles,
    pub openings: Openings,
    pub cores: Cores,
    /// What a record gives as the FEN of the start position.
    pub start_fen: String,
    pub adjudication: Adjudication,
    /// Whether anyone checks that the moves of every pairing are legal.
    pub moves_checked: bool,
}

impl Stage {
    /// Also returns the engines that it started and that are fit to play.
    pub fn new(
        args: &PlayArgs,
        rules: Rules,
        players: Vec<Entrant>,
        pairings: &[[usize; 2]],
    ) -> Result<(Self, Vec<Session>)> {
        let adjudication = args.adjudication(&rules)?;
        let cores = Cores::new(args, &players, pairings)?;
        let mut roster = Roster::new(players, args.judge(&rules)?, rules.name_for_engines(), args.patience());
        roster.log = args.log.as_ref().map(WireLog::open).transpose()?;
        let files = EngineFiles::find(&roster, args.concurrency);
        let examined = meet_engines(&rules, &mut roster).and_then(|(sessions, start_fen)| {
            let can_list = everyone_has(&rules, &roster, pairings, |can| can.lists_moves);
            let openings = Openings::checked(&args.openings, &rules, &roster, adjudication.max_plies, can_list)?;
            Ok((sessions, start_fen, openings))
        });
        // The log is most wanted when an engine was refused.
        roster.flush_log()?;
        let (sessions, start_fen, openings) = examined?;
        files.after_start_or_end();
        check_pondering(&rules, &roster)?;
        let moves_checked = everyone_has(&rules, &roster, pairings, Abilities::checks_moves);
        Ok((Self { rules, roster, files, openings, cores, start_fen, adjudication, moves_checked }, sessions))
    }

    /// All else that decides the games. A later release must write the same for the same command, or it cannot resume.
    pub fn settings(&self, args: &PlayArgs) -> Value {
        let Roster { entrants, judge, patience, .. } = &self.roster;
        let Adjudication { max_plies, resign, draw } = self.adjudication;
        let players: Vec<_> = self.roster.players().iter().map(|player| &player.settings).collect();
        json!({
            "engines": players, "judge": judge.map(|place| &entrants[place].settings),
            "openings": args.openings.settings(&self.openings), "seed": self.openings.seed, "max_plies": max_plies,
            "resign": resign, "draw": draw, "response_timeout_ms": patience.response.as_millis() as u64,
        })
    }

    /// The `--out` folder, if there is one.
    pub fn folder<S: Settings>(&self, args: &PlayArgs, settings: S) -> Result<Option<DurableFolder<S>>> {
        let Some(out) = &args.out else { return Ok(None) };
        let folder = DurableFolder::open(out, settings, self.files.fingerprints())?;
        self.files.keep_only(&folder.stored().files);
        Ok(Some(folder))
    }

    /// The SHA-256 of each program and of the book, by its role.
    pub fn hashes(&self) -> Result<Fingerprints> {
        let mut hashes = BTreeMap::new();
        let mut by_path = BTreeMap::new();
        for (place, entrant) in self.roster.entrants.iter().enumerate() {
            let path = entrant.launch.program();
            if !by_path.contains_key(path) {
                by_path.insert(path, fingerprint_of_file(path)?);
            }
            hashes.insert(self.roster.role(place), by_path[path].clone());
        }
        if let Some(book) = &self.openings.book {
            hashes.insert("book".into(), book.fingerprint()?);
        }
        Ok(hashes)
    }
}

/// Learns what can be learnt only with the engines running. Returns them, and the FEN of the start position.
fn meet_engines(rules: &Rules, roster: &mut Roster) -> Result<(Vec<Session>, String)> {
    let sessions = (0..roster.entrants.len()).map(|place| first_start(roster, place, rules));
    let mut sessions: Vec<Session> = sessions.collect::<Result<_>>()?;
    let name = |(player, session): (&Entrant, &Session)| {
        player.name.as_deref().unwrap_or(session.engine.name()).chars().take(MAX_NAME_CHARS).collect()
    };
    let names = distinct_names(&roster.players().iter().zip(&sessions).map(name).collect::<Vec<String>>());
    roster.names.splice(..names.len(), names);
    survey_time_forms(roster, &mut sessions)?;
    if let Ok(start) = rules.board(None) {
        return Ok((sessions, start.fen()));
    }
    let fen = survey_witnesses(roster, &mut sessions)?;
    // They were asked things that UGI does not foresee, which may have left them in any state.
    Ok((Vec::new(), fen.unwrap_or("startpos".into())))
}

/// A pondering engine answers no query, and its guess must be checked too.
fn check_pondering(rules: &Rules, roster: &Roster) -> Result<()> {
    ensure!(
        !rules.is_foreign()
            || roster.players().iter().all(|player| !player.limits.ponders)
            || roster.judge.is_some_and(|judge| roster.abilities[judge].checks_moves()),
        "in a ugi: game, ponder=on needs a --judge that answers 'query islegal' or 'query moves'"
    );
    Ok(())
}

/// Whether every game will have the rules in this process, or an engine at its table with this ability.
fn everyone_has(rules: &Rules, roster: &Roster, pairings: &[[usize; 2]], ability: fn(Abilities) -> bool) -> bool {
    let is_served = |players: &[usize; 2]| players.iter().chain(&roster.judge).any(|&at| ability(roster.abilities[at]));
    !rules.is_foreign() || pairings.iter().all(is_served)
}
