//! What BoardSpace's properties mean. A record holds every pick and drop of a turn, and `done` confirms the last.

use super::table::{Cell, Piece, PlacedPieces};
use crate::base::text::{excerpt, unquoted};
use crate::games::Variant;
use crate::games::hive::GameType;
use crate::record::{GameResult, ReadError, Source, StoredGame, Token};
use crate::rules::{GameError, MAX_GAME_PLIES, Side, Verdict};

/// The name under which Mzinga keeps the name of the game. No two games share one.
pub const NAME_TAG: &str = "SgfGameName";
const TAGS: [(&str, &str); 7] = [
    ("EV", "Event"),
    ("PC", "Site"),
    ("RO", "Round"),
    ("DT", "SgfDate"),
    ("GN", NAME_TAG),
    ("RE", "SgfResult"),
    ("TC", "SgfTimeControl"),
];
const HIVE: &str = "27";
/// The result is a sentence, in the language of whoever saved the game.
const DRAW_WORDS: [&str; 9] =
    ["draw", "nulle", "empate", "unentschieden", "remis", "remise", "gelijkspel", "oavgjort", "ничья"];

#[derive(Clone, Copy)]
enum Action {
    Move(Piece, Cell),
    Pass,
}

struct Turn {
    line: u64,
    /// 0 or 1, as in `P0` and `P1`.
    player: usize,
    action: Action,
}

impl Turn {
    fn piece_and_cell(&self) -> Option<(Piece, Cell)> {
        if let Action::Move(piece, cell) = self.action { Some((piece, cell)) } else { None }
    }
}

#[derive(Default)]
pub struct Record {
    pub game: StoredGame,
    has_game_number: bool,
    has_viewers_notes: bool,
    /// Whether nothing was done since the last `done`.
    is_turn_empty: bool,
    ends_with_empty_turn: bool,
    /// These two are by player.
    names: [Option<String>; 2],
    ratings: [Option<String>; 2],
    is_p0_black: bool,
    held: Option<Piece>,
    unconfirmed: Option<Turn>,
    turns: Vec<Turn>,
    /// Each comes with the count of turns before it.
    comments: Vec<(usize, String)>,
    /// The player who won, or `None` for a draw, if the players themselves ended the game.
    agreed_winner: Option<Option<usize>>,
    termination: &'static str,
    fault: Option<ReadError>,
}

impl Record {
    pub fn new(line: u64) -> Self {
        Self { game: StoredGame { line, source: Source::Sgf, ..StoredGame::default() }, ..Self::default() }
    }

    pub fn fail(&mut self, line: u64, cause: &str) {
        self.fault.get_or_insert_with(|| ReadError::BadGame { line, cause: cause.into() });
    }

    /// Whether this property can only belong to the next game.
    pub fn is_followed_by(&self, name: &str) -> bool {
        name == "GM" && self.has_game_number || name == "SU" && self.game.game.is_some()
    }

    pub fn read(&mut self, line: u64, name: &str, value: &str) {
        self.has_game_number |= name == "GM";
        if let Err(cause) = self.take_property(line, name, value) {
            self.fail(line, &cause);
        }
    }

    fn take_property(&mut self, line: u64, name: &str, value: &str) -> Result<(), String> {
        match name {
            "GM" if value != HIVE => {
                return Err(format!("this is SGF of game {}; only BoardSpace's Hive, GM[27], is read", excerpt(value)));
            }
            "SU" => self.game.game = Some(variant(value)?.to_string()),
            "CM" => self.is_p0_black = value.starts_with('1'),
            "C" => self.comments.push((self.turns.len() + usize::from(self.unconfirmed.is_some()), value.into())),
            "P0" | "P1" => return self.take_words(line, usize::from(name == "P1"), value),
            "P-1" => self.has_viewers_notes = true,
            _ => TAGS.iter().filter(|(own, _)| *own == name).for_each(|(_, tag)| self.game.set_tag(tag, value)),
        }
        Ok(())
    }

    fn take_words(&mut self, line: u64, player: usize, value: &str) -> Result<(), String> {
        let (first, rest) = value.split_once(char::is_whitespace).unwrap_or((value, ""));
        match first.to_ascii_lowercase().as_str() {
            "id" => self.names[player] = Some(unquoted(rest).into()),
            "ranking" => self.ratings[player] = Some(rest.trim().into()),
            "time" => {}
            _ if self.turns.len() > MAX_GAME_PLIES => return Err(GameError::TooLong.to_string()),
            _ => {
                let command = if first.parse::<u32>().is_ok() { rest } else { value }.to_ascii_lowercase();
                let words: Vec<&str> = command.split_whitespace().collect();
                self.obey(line, player, &words)
                    .ok_or_else(|| format!("'{}' is no command of Hive that is known", excerpt(value)))?;
            }
        }
        Ok(())
    }

    fn obey(&mut self, line: u64, player: usize, words: &[&str]) -> Option<()> {
        let turn = |action| Some(Turn { line, player, action });
        match *words {
            ["pick", colour, _, name] => (self.held, self.unconfirmed) = (Piece::parse(name, colour == "w"), None),
            ["pickb", column, row, name] => {
                let cell = Cell::parse(column, row)?;
                self.held = match self.unconfirmed.take() {
                    Some(Turn { action: Action::Move(piece, to), .. }) if to == cell => Some(piece),
                    _ => self.turns.iter().rev().filter_map(Turn::piece_and_cell).find_map(|(piece, to)| {
                        (to == cell && Piece::parse(name, piece.is_white) == Some(piece)).then_some(piece)
                    }),
                };
            }
            ["dropb" | "pdropb", name, column, row, ..] => {
                let is_white = self.held.take().map_or((player == 0) != self.is_p0_black, |held| held.is_white);
                self.unconfirmed = turn(Action::Move(Piece::parse(name, is_white)?, Cell::parse(column, row)?));
            }
            ["move" | "pmove" | "movedone" | "pmovedone", colour, name, column, row, ..] => {
                self.unconfirmed = turn(Action::Move(Piece::parse(name, colour == "w")?, Cell::parse(column, row)?));
            }
            ["pass" | "passdone"] => self.unconfirmed = turn(Action::Pass),
            ["undo"] if self.unconfirmed.is_none() && self.held.is_none() && self.agreed_winner.is_none() => {
                _ = self.turns.pop()
            }
            ["undo" | "reset"] | ["drop", ..] => (self.held, self.unconfirmed, self.agreed_winner) = (None, None, None),
            ["resign"] => self.end(Some(1 - player), "resignation"),
            ["winontime"] => self.end(Some(player), "time forfeit"),
            ["loseontime"] => self.end(Some(1 - player), "time forfeit"),
            ["acceptdraw"] => self.end(None, "agreement"),
            ["done" | "offerdraw" | "declinedraw"] | ["start", _] => {}
            _ => return None,
        }
        self.ends_with_empty_turn = words == ["done"] && self.is_turn_empty;
        self.is_turn_empty = words[0].ends_with("done");
        if self.is_turn_empty
            && let Some(turn) = self.unconfirmed.take()
        {
            self.turns.push(turn);
            self.agreed_winner = None;
        }
        Some(())
    }

    fn end(&mut self, winner: Option<usize>, termination: &'static str) {
        (self.unconfirmed, self.agreed_winner, self.termination) = (None, Some(winner), termination);
    }

    /// The same as `agreed_winner`, from the sentence that gives the result.
    fn stated_winner(&self) -> Option<Option<usize>> {
        let sentence = self.game.tag("SgfResult")?;
        let words = || sentence.split_whitespace().map(|word| word.trim_end_matches(['.', '!']));
        let is_named = |player: &usize| words().any(|word| Some(word) == self.names[*player].as_deref());
        match (0..2).filter(is_named).collect::<Vec<_>>()[..] {
            [winner] => Some(Some(winner)),
            _ => words().any(|word| DRAW_WORDS.contains(&word.to_lowercase().as_str())).then_some(None),
        }
    }

    /// The viewer may add a second tree, with the game's properties and its own steps, but no moves.
    pub fn is_viewers_log(&self) -> bool {
        self.has_viewers_notes && self.turns.is_empty() && self.fault.is_none()
    }

    pub fn into_game(mut self) -> Result<StoredGame, ReadError> {
        self.fault.take().map_or(Ok(()), Err)?;
        if self.game.game.is_none() {
            return Err(self.game.refusal("the game has no SU property, such as SU[hive-plm], to name its pieces"));
        }
        self.turns.extend(self.unconfirmed.take());
        let first = self.turns.first().map_or(usize::from(self.is_p0_black), |turn| turn.player);
        let winner = self.agreed_winner.or_else(|| self.stated_winner());
        let mut game = self.game;
        let mut table = PlacedPieces::default();
        let mut moves_before = vec![0];
        for Turn { line, player, action } in self.turns {
            // A player who cannot move may only press Done.
            if (first + game.moves.len()) % 2 != player {
                game.moves.push("pass".into());
            }
            game.moves.push(match action {
                Action::Move(piece, cell) => {
                    table.play(piece, cell).map_err(|cause| ReadError::BadGame { line, cause })?
                }
                Action::Pass => "pass".into(),
            });
            moves_before.push(game.moves.len());
        }
        if self.ends_with_empty_turn {
            let mut passed = StoredGame { moves: [&game.moves[..], &["pass".into()]].concat(), ..game.clone() };
            // Done also accepts a draw by repetition.
            game.moves.extend(passed.replay(&Variant::default()).ok().map(|_| "pass".into()));
        }
        game.annotations = self
            .comments
            .into_iter()
            .map(|(turns, text)| (turns.min(moves_before.len() - 1), Token::Comment(text)))
            .collect();
        game.renumber_annotations(&moves_before, Vec::new());
        let side = |player: usize| Side::BOTH[player ^ first];
        game.result =
            winner.map_or(GameResult::None, |winner| winner.map_or(Verdict::Draw, |it| Verdict::Win(side(it))).into());
        [game.white, game.black] = [first, 1 - first].map(|player| self.names[player].take());
        let date = game.tag(NAME_TAG).and_then(date_in_name);
        let termination = self.agreed_winner.map(|_| self.termination.into());
        let [white_rating, black_rating] = [first, 1 - first].map(|player| self.ratings[player].take());
        for (tag, value) in
            [("Date", date), ("Termination", termination), ("WhiteElo", white_rating), ("BlackElo", black_rating)]
        {
            value.into_iter().for_each(|value| game.set_tag(tag, value));
        }
        game.settle_players(false).map_err(|cause| game.refusal(cause))?;
        Ok(game)
    }
}

/// Reads `Hive` or `hive-plm`. Numbers may follow, for the players and a seed.
fn variant(setup: &str) -> Result<Variant, String> {
    let name = setup.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    let variant = GameType::of_name(&name).and_then(|game_type| Variant::parse(&game_type.to_string()).ok());
    variant.ok_or_else(|| format!("'{}' is not Hive with any of the mosquito, ladybug and pillbug", excerpt(setup)))
}

/// The name ends with the day and the time, as in `HV-a-b-2020-03-31-1706`. `DT` is in the player's own language.
fn date_in_name(name: &str) -> Option<String> {
    let parts: Vec<&str> = name.rsplit('-').take(4).collect();
    let is_date = parts.iter().map(|part| part.parse::<u32>().ok().map(|_| part.len())).eq([4, 2, 2, 4].map(Some));
    is_date.then(|| format!("{}.{}.{}", parts[3], parts[2], parts[1]))
}
