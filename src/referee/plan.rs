//! From the command line to a match that can be played. Whatever can be refused is refused here, before game 1.

use super::adjudication::{Draw, Resign};
use super::arbiter::Rules;
use super::args::MatchArgs;
use super::clock::TimeControl;
use super::entrant::distinct_names;
use super::opening_check;
use super::openings::Openings;
use super::roster::Roster;
use super::session::{Abilities, Patience, Session};
use super::survey::survey;
use super::wire_log::WireLog;
use crate::record::MatchInfo;
use crate::ugi::OptionSpec;
use anyhow::{Context, Result, ensure};
use crossbeam_channel::RecvTimeoutError;
use serde_json::json;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

const STARTUP_EXTRA: Duration = Duration::from_secs(20);

/// After this long, the user is told which engine is awaited.
const SLOW_START: Duration = Duration::from_secs(8);

const MAX_NAME_CHARS: usize = 200;

pub struct Plan {
    pub info: MatchInfo,
    pub rules: Rules,
    pub roster: Roster,
    pub openings: Openings,
    /// What a record gives as the FEN of the start position.
    pub start_fen: String,
    pub max_plies: usize,
    pub resign: Option<Resign>,
    pub draw: Option<Draw>,
}

impl Plan {
    /// Also returns the engines that it started and that are fit to play.
    pub fn new(args: &MatchArgs) -> Result<(Self, Vec<Session>)> {
        let (rules, sprt) = (args.rules()?, args.sprt()?);
        let resign = args.resign.as_deref().map(Resign::parse).transpose().context("--resign")?;
        let draw = args.draw.as_deref().map(Draw::parse).transpose().context("--draw")?;
        let startup = args.startup_timeout.unwrap_or(args.response_timeout + STARTUP_EXTRA);
        let patience = Patience { response: args.response_timeout, startup };
        let mut roster = Roster::new(args.players()?, args.judge(&rules)?, rules.option_value(), patience);
        roster.log = args.log.as_deref().map(WireLog::open).transpose()?;

        let pairings = args.tournament.pairings(roster.player_count());
        let examined = examine(args, &rules, &mut roster, &pairings);
        // The log is most wanted when an engine was refused.
        roster.flush_log()?;
        let Examined { names, start_fen, openings, sessions } = examined?;
        let moves_checked = everyone_has(&rules, &roster, &pairings, Abilities::checks_moves);
        let info = MatchInfo {
            pairings,
            games: args.games(),
            sprt,
            shard: args.shard,
            moves_checked,
            ..MatchInfo::new(&rules.name(), names)
        };
        let mut plan = Self { info, rules, roster, openings, start_fen, max_plies: args.max_plies, resign, draw };
        plan.info.settings = plan.settings(args);
        if args.out.is_some() {
            plan.info.hashes = plan.hashes()?;
        }
        plan.warn_of_crowding(args.concurrency);
        Ok((plan, sessions))
    }

    /// All else that decides the games. A later release must write the same for the same command, or it cannot resume.
    fn settings(&self, args: &MatchArgs) -> serde_json::Value {
        let Roster { entrants, judge, patience, .. } = &self.roster;
        let players: Vec<_> = entrants[..self.roster.player_count()].iter().map(|player| &player.settings).collect();
        let openings = match &self.openings {
            Openings::Book(book) => json!({
                "count": book.count(), "order": args.openings_order, "start": args.openings_start,
                "plies": args.openings_plies,
            }),
            Openings::Random { plies, .. } => json!({ "random_plies": plies }),
        };
        json!({
            "engines": players, "judge": judge.map(|place| &entrants[place].settings), "openings": openings,
            "seed": args.seed, "max_plies": self.max_plies, "resign": self.resign, "draw": self.draw,
            "response_timeout_ms": patience.response.as_millis() as u64,
        })
    }

    fn hashes(&self) -> Result<BTreeMap<String, String>> {
        let (mut hashes, mut by_path) = (BTreeMap::new(), BTreeMap::new());
        for (place, entrant) in self.roster.entrants.iter().enumerate() {
            let path = entrant.launch.program();
            if !by_path.contains_key(path) {
                by_path.insert(path, hash_file(path).with_context(|| format!("cannot read {}", path.display()))?);
            }
            hashes.insert(self.roster.role(place), by_path[path].clone());
        }
        if let Openings::Book(book) = &self.openings {
            hashes.insert("book".into(), hex(&book.digest()));
        }
        Ok(hashes)
    }

    fn warn_of_crowding(&self, concurrency: usize) {
        let mut players = self.roster.entrants.iter().take(self.roster.player_count());
        let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
        if concurrency > cores && players.any(|player| player.limits.time != TimeControl::Unlimited) {
            log::warn!(
                "{concurrency} games at once on {cores} cores: engines may lose on time through no fault of theirs"
            );
        }
    }
}

/// What can be learnt only with the engines running.
struct Examined {
    names: Vec<String>,
    start_fen: String,
    openings: Openings,
    sessions: Vec<Session>,
}

fn examine(args: &MatchArgs, rules: &Rules, roster: &mut Roster, pairings: &[[usize; 2]]) -> Result<Examined> {
    let sessions: Result<Vec<Session>> = (0..roster.entrants.len()).map(|place| first_start(roster, place)).collect();
    let mut sessions = sessions?;
    sessions.iter().for_each(|session| warn_of_unlisted_game(session, rules.option_value(), roster));
    let name = |session: &Session| {
        let given = roster.entrants[session.entrant].name.as_deref();
        given.unwrap_or(session.engine.name()).chars().take(MAX_NAME_CHARS).collect()
    };
    let names = distinct_names(&sessions[..roster.player_count()].iter().map(name).collect::<Vec<String>>());
    let start_fen = match rules {
        Rules::BuiltIn(variant) => variant.start().fen(),
        Rules::Foreign(_) => {
            let fen = survey(roster, &mut sessions)?;
            // They were asked things that UGI does not foresee, which may have left them in any state.
            sessions.clear();
            fen.unwrap_or("startpos".into())
        }
    };
    let openings = match &args.openings {
        Some(path) => opening_check::book(args, path, rules, roster)?,
        None if everyone_has(rules, roster, pairings, |can| can.lists_moves) => {
            opening_check::random(args, rules, roster)?
        }
        None => {
            let cause = "random openings need an engine or a --judge that answers 'query moves'";
            ensure!(args.random_plies.unwrap_or(0) == 0, "{cause}; use --openings FILE");
            ensure!(args.sprt()?.is_none(), "--sprt needs --openings FILE here: {cause}");
            log::warn!("every game begins at the start position: {cause}");
            Openings::Random { plies: 0, seed: args.seed }
        }
    };
    Ok(Examined { names, start_fen, openings, sessions })
}

/// Whether every game will have the rules library, or an engine at its table with this ability.
fn everyone_has(rules: &Rules, roster: &Roster, pairings: &[[usize; 2]], ability: fn(Abilities) -> bool) -> bool {
    let is_served = |players: &[usize; 2]| players.iter().chain(&roster.judge).any(|&at| ability(roster.abilities[at]));
    matches!(rules, Rules::BuiltIn(_)) || pairings.iter().all(is_served)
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

fn first_start(roster: &Roster, place: usize) -> Result<Session> {
    let (started, starting) = crossbeam_channel::bounded::<()>(0);
    let who = roster.describe(place);
    std::thread::Builder::new().spawn(move || {
        if starting.recv_timeout(SLOW_START) == Err(RecvTimeoutError::Timeout) {
            log::warn!("still waiting for {who} to answer 'ugi' and 'isready'");
        }
    })?;
    let session = roster.start(place);
    drop(started);
    session
}

fn hash_file(path: &Path) -> std::io::Result<String> {
    let (mut file, mut hasher, mut chunk) = (std::fs::File::open(path)?, Sha256::new(), vec![0; 64 << 10]);
    while let count @ 1.. = file.read(&mut chunk)? {
        hasher.update(&chunk[..count]);
    }
    Ok(hex(&hasher.finalize()))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
