//! Making sure, before play, that every opening is legal and leaves a game to play.

use super::book::Book;
use super::{OpeningArgs, Openings};
use crate::base::text::excerpt;
use crate::games::Variant;
use crate::record::{Source, StoredGame, is_en_passant};
use crate::referee::engines::Roster;
use crate::referee::game::{Arbiter, GameTable, Halt, Standing, arbiter_for};
use crate::referee::rules::Rules;
use crate::rules::{Outcome, Side};
use crate::talk::drivers::Protocol;
use anyhow::{Result, anyhow, bail, ensure};
use std::path::Path;

const DEFAULT_RANDOM_PLIES: usize = 4;
const FINISHED: &str = "the game is over at the end of this opening";
const NO_LISTER: &str = "random openings need an engine or a --judge that answers 'query moves'";

impl Openings {
    /// `can_list` says whether someone can list the legal moves in every game.
    pub fn checked(
        args: &OpeningArgs,
        rules: &Rules,
        roster: &Roster,
        max_plies: usize,
        can_list: bool,
    ) -> Result<Self> {
        ensure!(can_list || args.random_plies.unwrap_or(0) == 0, "{NO_LISTER}; use --openings FILE alone");
        let book = args.openings.as_deref().map(|path| read_book(args, path, rules, roster)).transpose()?;
        if book.is_none() && !can_list {
            log::warn!("every game begins at the start position: {NO_LISTER}");
        }
        let default_plies = if book.is_none() && can_list { DEFAULT_RANDOM_PLIES } else { 0 };
        let plies = args.random_plies.unwrap_or(default_plies);
        if plies >= max_plies {
            log::warn!("--max-plies {max_plies} counts the {plies} random plies, so no engine will get to move");
        }
        let openings = Self { book, random_plies: plies, seed: args.seed };
        if rules.is_foreign() || openings.book.is_some() {
            return Ok(openings);
        }
        let mut table = GameTable::new(Vec::new(), roster.patience);
        let played = openings.play(rules, 0, plies, arbiter_for(rules, &table).as_mut(), &mut table);
        played.map_err(|halt| anyhow!(halt.detail()))?;
        let found = table.position.plies();
        ensure!(
            found == plies || args.random_plies.is_none(),
            "random moves end {} within {plies} plies; use --random-plies {found} or fewer",
            rules.name()
        );
        Ok(Self { random_plies: found, ..openings })
    }
}

fn read_book(args: &OpeningArgs, path: &Path, rules: &Rules, roster: &Roster) -> Result<Book> {
    let plies = args.openings_plies.unwrap_or(usize::MAX);
    let has_uhp = roster.players().iter().any(|player| player.protocol == Protocol::Uhp);
    let mut table = if rules.is_foreign() { examiners(roster)? } else { GameTable::new(Vec::new(), roster.patience) };
    let mut arbiter = arbiter_for(rules, &table);
    let mut book = Book::read(path, args.openings_format, |game| {
        ensure!(game.source != Source::Results, "this is a result with no moves and no position, not an opening");
        if matches!(rules, Rules::Chess | Rules::Chess960) {
            game.moves.retain(|word| !is_en_passant(word));
        }
        if !matches!(rules, Rules::BuiltIn(_)) {
            if game.fen.is_none() {
                game.check_move_numbers(Side::White)?;
            }
            game.moves.truncate(plies);
        }
        match rules {
            Rules::BuiltIn(variant) => check_by_rules(variant, game, plies)?,
            Rules::Foreign(_) => check_by_engines(arbiter.as_mut(), &mut table, game)?,
            Rules::Chess | Rules::Chess960 | Rules::Ataxx => check_by_crate(rules, game)?,
        }
        ensure!(!has_uhp || game.fen.is_none(), "UHP cannot set up a position from a FEN; give the opening as moves");
        Ok(())
    })?;
    book.arrange(args.openings_order, args.seed, args.openings_start)?;
    Ok(book)
}

fn require_unfinished(outcome: Option<Outcome>) -> Result<()> {
    let Some(outcome) = outcome else { return Ok(()) };
    bail!("{FINISHED} ({}); --openings-plies N uses only the first N moves", outcome.ending)
}

fn check_by_crate(rules: &Rules, game: &mut StoredGame) -> Result<()> {
    if let Some(name) = &game.game {
        let own = Rules::parse(name.strip_prefix("ugi:").unwrap_or(name))?.name();
        let is_fit = own == rules.name() || own == "chess" && matches!(rules, Rules::Chess960);
        ensure!(is_fit, "this is a game of {own}, in a match of {}; give --game {own}", rules.name());
    }
    // An EPD line gives its counters as operations.
    let counters = format!("{} {}", game.tag("hmvc").unwrap_or("0"), game.tag("fmvn").unwrap_or("1"));
    let fen = game.fen.as_ref().map(|fen| format!("{fen} {counters}"));
    let mut board = rules.board(fen.as_deref()).map_err(anyhow::Error::msg)?;
    game.fen = Some(board.fen()).filter(|fen| rules.board(None).is_ok_and(|start| start.fen() != *fen));
    for name in &mut game.moves {
        require_unfinished(board.outcome())?;
        *name = board.play_written(name).map_err(anyhow::Error::msg)?;
    }
    require_unfinished(board.outcome())
}

fn check_by_rules(variant: &Variant, game: &mut StoredGame, plies: usize) -> Result<()> {
    if let Some(name) = &game.game {
        let own = Variant::parse(name.strip_prefix("ugi:").unwrap_or(name))?;
        let is_same_game = own.rules_name() == variant.rules_name();
        ensure!(is_same_game, "this is a game of {own}, in a match of {variant}; give --game {own}");
    }
    let (_, play) = game.replay_opening(variant, plies)?;
    require_unfinished(play.outcome())?;
    game.fen = Some(play.first_fen()).filter(|fen| *fen != variant.start().fen());
    Ok(())
}

/// The judge, and the two players that know most.
fn examiners(roster: &Roster) -> Result<GameTable> {
    let mut players: Vec<usize> = (0..roster.player_count()).collect();
    players.sort_by_key(|&place| !roster.abilities[place].checks_moves());
    let sessions = players[..2].iter().chain(&roster.judge).map(|&place| roster.start(place));
    Ok(GameTable::new(sessions.collect::<Result<_>>()?, roster.patience))
}

fn check_by_engines(arbiter: &mut dyn Arbiter, table: &mut GameTable, game: &mut StoredGame) -> Result<()> {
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
    let complaint = table.sessions.iter_mut().find_map(|session| session.engine.witness()?.take_complaint());
    match (ruling, complaint) {
        (Ok(Err(cause)), _) => bail!(cause),
        (_, Some(complaint)) => bail!("an engine refused this opening: {}", excerpt(&complaint)),
        // That is for the games to record.
        (Ok(Ok(())) | Err(Halt::Disagreement(_)), None) => Ok(()),
        (Err(halt), None) => bail!("an engine failed on this opening: {}", halt.detail()),
    }
}
