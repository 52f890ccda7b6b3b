//! Games from PGN and from other files, as the records of a match.

use crate::games::Variant;
use crate::record::{
    Examiner, GAMES_FILE, GameReader, GameRecord, GameResult, LogReader, MOVES_HASH_TAG, RECORD_FORMAT, ReadError,
    Reason, Source, StoredGame,
};
use crate::referee::Rules;
use crate::referee::stats::Partners;
use crate::rules::Outcome;
use anyhow::{Context, Result, anyhow, ensure};
use std::fs::File;
use std::path::Path;

/// What the standard, arbiters and servers write in the tag `Termination`.
const TERMINATIONS: [(&str, Reason); 11] = [
    ("adjudicat", Reason::Adjudication),
    ("time forfeit", Reason::Time),
    (" on time", Reason::Time),
    ("out of time", Reason::Time),
    ("timeout", Reason::Time),
    ("rules infraction", Reason::IllegalMove),
    ("illegal move", Reason::IllegalMove),
    ("abandon", Reason::Abandoned),
    ("stalled connection", Reason::NoResponse),
    ("resign", Reason::Resignation),
    ("agree", Reason::Agreement),
];

/// How many of the moves that are marked as the opening came from a book.
pub const BOOK_PLIES_TAG: &str = "BookPlies";

/// The game that a file names. Our PGN of chess has no `Variant`, as chess programs expect.
pub fn named_game(game: &StoredGame) -> Option<&str> {
    match game.game.as_deref() {
        Some("Chess960") => Some("chess960"),
        None if game.tag(MOVES_HASH_TAG).is_some() => Some("chess"),
        named => named,
    }
}

/// Whether a file is to be read as the log of a match. Any other goes through [`records`].
pub fn is_log(path: &Path) -> bool {
    if !path.is_file() || path.ends_with(GAMES_FILE) {
        return true;
    }
    match GameReader::open(path, None).ok().and_then(|games| games.quietly().next()) {
        Some(Ok(game)) => {
            game.source == Source::Json
                && File::open(path).is_ok_and(|file| matches!(LogReader::new(file).next(), Some(Ok(_))))
        }
        Some(Err(ReadError::BadGame { .. })) => path.extension().is_some_and(|kind| kind == "jsonl"),
        _ => false,
    }
}

/// Whether this referee numbered the games of a file, so that they follow a schedule.
pub fn is_of_own_match(path: &Path) -> bool {
    let first_game = || GameReader::open(path, None).ok()?.quietly().next()?.ok();
    is_log(path) || first_game().is_some_and(|game| own_id(&game).is_some())
}

/// Each record comes with its line. An error names the line, but not the file.
pub fn records(path: &Path, warns: bool) -> Result<impl Iterator<Item = Result<(u64, GameRecord)>> + use<>> {
    let (mut numbering, mut examiner) = (Numbering::default(), Examiner::default());
    let games = GameReader::open(path, None)?;
    Ok((if warns { games } else { games.quietly() }).map(move |game| {
        let game = game.map_err(|error| anyhow!("line {}: {error}", error.line()))?;
        let line = game.line;
        Ok((line, record(game, &mut numbering, &mut examiner).with_context(|| format!("line {line}"))?))
    }))
}

fn own_reason(game: &StoredGame) -> Option<Reason> {
    serde_json::from_value(game.tag("Reason")?.into()).ok()
}

fn own_id(game: &StoredGame) -> Option<u64> {
    let id: u32 = game.tag("GameId")?.parse().ok()?;
    (id > 0 && own_reason(game).is_some()).then_some(id.into())
}

fn record(mut game: StoredGame, numbering: &mut Numbering, examiner: &mut Examiner) -> Result<GameRecord> {
    ensure!(game.source != Source::Analysis, "this is an analysis or a puzzle, not a played game");
    let (white, black) = game.white.clone().zip(game.black.clone()).context("the game does not name its players")?;
    ensure!(white != black, "White and Black have the same name");
    let own = own_id(&game).zip(own_reason(&game));
    let (id, reason) = match own {
        Some(own) => own,
        None => {
            let reason = foreign_reason(&mut game, examiner)?;
            (numbering.next(&game), own_reason(&game).unwrap_or(reason))
        }
    };
    let rules = examiner.named_rules(&game).filter(|_| own.is_none()).map(Variant::name);
    // Nothing shows that two results without their moves are the same game.
    let start = if game.moves.is_empty() { format!("game {id}") } else { "startpos".into() };
    Ok(GameRecord {
        format: RECORD_FORMAT,
        id,
        pair: id.div_ceil(2),
        game: rules.or(named_game(&game)).unwrap_or("unknown").into(),
        white,
        black,
        opening_plies: game.opening_plies,
        book_plies: game.tag(BOOK_PLIES_TAG).and_then(|plies| plies.parse().ok()),
        result: game.result,
        reason,
        ending: game.tag("Ending").map(String::from),
        illegal_move: None,
        detail: None,
        searches: game.notes.into_iter().flatten().collect(),
        fen: game.fen.unwrap_or(start),
        moves: game.moves,
    })
}

/// How a game of people or of another arbiter ended: as its tags say, or else as its last position shows.
fn foreign_reason(game: &mut StoredGame, examiner: &mut Examiner) -> Result<Reason> {
    let play = examiner.examine(game)?;
    if let Some(play) = play.as_ref().filter(|_| game.game.is_some()) {
        game.settle_result(play)?;
    }
    if game.result == GameResult::None {
        return Ok(Reason::Unfinished);
    }
    let told = ["Termination", "Adjudicated"].map(|tag| game.tag(tag).unwrap_or_default()).join(" ").to_lowercase();
    if let Some(&(_, reason)) = TERMINATIONS.iter().find(|(words, _)| told.contains(words)) {
        return Ok(reason);
    }
    let by_crate = || [Rules::Chess, Rules::Chess960, Rules::Ataxx].iter().find_map(|rules| last_standing(rules, game));
    Ok(match play.map(|play| play.outcome()).or_else(by_crate) {
        Some(Some(Outcome::REPETITION)) => Reason::Repetition,
        Some(Some(outcome)) => {
            game.set_tag("Ending", outcome.ending);
            Reason::Rules
        }
        None => Reason::Unknown,
        Some(None) if game.tag("Adjudicated").is_some() => Reason::Adjudication,
        Some(None) if game.result == GameResult::Draw => Reason::Agreement,
        Some(None) => Reason::Resignation,
    })
}

/// How the game stands after its moves, if it has some and they are legal under these rules.
fn last_standing(rules: &Rules, game: &StoredGame) -> Option<Option<Outcome>> {
    let mut board = rules.board(game.fen.as_deref()).ok().filter(|_| !game.moves.is_empty())?;
    game.moves.iter().all(|text| board.play_written(text).is_ok()).then(|| board.outcome())
}

/// Numbers the games of another arbiter, so that games 2k−1 and 2k are partners.
#[derive(Default)]
struct Numbering {
    pairs: u64,
    partners: Partners<u64>,
}

impl Numbering {
    fn next(&mut self, game: &StoredGame) -> u64 {
        let opening = (&game.fen, &game.moves[..game.opening_plies]);
        // An unfinished game would take its partner out of the score.
        if game.result != GameResult::None
            && let Some(pair) = self.partners.pair([&game.white, &game.black], opening, self.pairs + 1)
        {
            return 2 * pair;
        }
        self.pairs += 1;
        2 * self.pairs - 1
    }
}
