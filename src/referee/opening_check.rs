//! Making sure, before play, that every opening is legal and leaves a game to play.

use super::arbiter::{Arbiter, Rules, Standing};
use super::args::MatchArgs;
use super::book::Book;
use super::openings::Openings;
use super::roster::Roster;
use super::table::{Halt, Table};
use crate::games::Variant;
use crate::record::StoredGame;
use crate::text::excerpt;
use anyhow::{Result, anyhow, bail, ensure};
use std::path::Path;

const DEFAULT_RANDOM_PLIES: usize = 4;
const FINISHED: &str = "the game is over at the end of this opening";

pub fn random(args: &MatchArgs, rules: &Rules, roster: &Roster) -> Result<Openings> {
    let (plies, seed) = (args.random_plies.unwrap_or(DEFAULT_RANDOM_PLIES), args.seed);
    if plies >= args.max_plies {
        log::warn!("--max-plies {} counts the {plies} random plies, so no engine will get to move", args.max_plies);
    }
    let openings = Openings::Random { plies, seed };
    if let Rules::Foreign(_) = rules {
        return Ok(openings);
    }
    let mut table = Table::new(Vec::new(), roster.patience);
    openings.play(0, plies, rules.arbiter(&table).as_mut(), &mut table).map_err(|halt| anyhow!(halt.detail()))?;
    let found = table.moves.len();
    ensure!(
        found == plies || args.random_plies.is_none(),
        "random moves end {} within {plies} plies; use --random-plies {found} or fewer",
        rules.name()
    );
    Ok(Openings::Random { plies: found, seed })
}

pub fn book(args: &MatchArgs, path: &Path, rules: &Rules, roster: &Roster) -> Result<Openings> {
    let plies = args.openings_plies.unwrap_or(usize::MAX);
    let mut book = match rules {
        Rules::BuiltIn(variant) => Book::read(path, |game| {
            game.moves.truncate(plies);
            check_by_rules(variant, game)
        })?,
        Rules::Foreign(_) => {
            let mut table = examiners(roster)?;
            let mut arbiter = rules.arbiter(&table);
            Book::read(path, |game| {
                game.moves.truncate(plies);
                check_by_engines(arbiter.as_mut(), &mut table, game)
            })?
        }
    };
    book.arrange(args.openings_order, args.seed, args.openings_start)?;
    let count = book.count();
    if let Some(pairs) = args.games().map(|games| games / 2).filter(|&pairs| pairs > count as u64) {
        log::warn!("the book has {count} openings for {pairs} pairs, so openings will repeat");
    }
    Ok(Openings::Book(book))
}

fn check_by_rules(variant: &Variant, game: &mut StoredGame) -> Result<()> {
    let mut own = variant.clone();
    if let Some(name) = &game.game {
        own = Variant::parse(name.strip_prefix("ugi:").unwrap_or(name))?;
        let is_same_game = own.rules_name() == variant.rules_name();
        ensure!(is_same_game, "this is a game of {own}, in a match of {variant}; give --game {own}");
    }
    let play = own.position(&game.position_line())?;
    if let Some(outcome) = play.outcome() {
        bail!("{FINISHED} ({}); --openings-plies N uses only the first N moves", outcome.ending);
    }
    game.fen = Some(play.first_fen()).filter(|fen| *fen != variant.start().fen());
    game.moves = play.moves();
    Ok(())
}

/// The judge, and the two players that know most.
fn examiners(roster: &Roster) -> Result<Table> {
    let mut players: Vec<usize> = (0..roster.player_count()).collect();
    players.sort_by_key(|&place| !roster.abilities[place].checks_moves());
    let sessions = players[..2].iter().chain(&roster.judge).map(|&place| roster.start(place));
    Ok(Table::new(sessions.collect::<Result<_>>()?, roster.patience))
}

fn check_by_engines(arbiter: &mut dyn Arbiter, table: &mut Table, game: &mut StoredGame) -> Result<()> {
    let fen = game.fen.as_deref();
    ensure!(!fen.is_some_and(|fen| fen.contains(char::is_control)), "the FEN holds a control character");
    arbiter.set_up(table, fen).map_err(anyhow::Error::msg)?;
    let mut moves = game.moves.iter();
    let mut replay = || loop {
        if let Standing::Over(_) = arbiter.standing(table)? {
            return Ok(Err(FINISHED.into()));
        }
        let Some(name) = moves.next() else { return Ok(Ok(())) };
        if let Err(cause) = arbiter.play(table, name)? {
            return Ok(Err(cause));
        }
    };
    let ruling: Result<_, Halt> = replay();
    let complaint = table.sessions.iter_mut().find_map(|session| session.engine.take_complaint());
    match (ruling, complaint) {
        (Ok(Err(cause)), _) => bail!(cause),
        (_, Some(complaint)) => bail!("an engine refused this opening: {}", excerpt(&complaint)),
        // That is for the games to record.
        (Ok(Ok(())) | Err(Halt::Disagreement(_)), None) => Ok(()),
        (Err(halt), None) => bail!("an engine failed on this opening: {}", halt.detail()),
    }
}
