//! The game of a match, and the rules of those games that the referee judges in its own process.

mod ataxx;
mod chess;

use crate::base::rng::Rng;
use crate::games::{Play, Variant};
use crate::rules::{Outcome, Side};
use crate::talk::drivers::{Protocol, uhp};
use anyhow::{Result, anyhow, ensure};
pub use chess::moves_as_san;
use std::sync::LazyLock;

const CRATE_GAMES: [&str; 3] = ["chess", "chess960", "ataxx"];

static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let built_in = Variant::rule_sets().flat_map(|rules| rules.with_published_numbers().collect::<Vec<_>>());
    CRATE_GAMES.map(String::from).into_iter().chain(built_in.map(|game| game.name().into())).collect()
});

/// The names that a shell offers for the referee's `--game`.
pub fn judged_games() -> &'static [String] {
    &NAMES
}

/// The same for the other programs.
pub fn built_in_games() -> &'static [String] {
    &NAMES[CRATE_GAMES.len()..]
}

/// The game of a match.
#[derive(Clone, Debug)]
pub enum Rules {
    BuiltIn(Variant),
    Chess,
    Chess960,
    Ataxx,
    /// Any other UGI game, by the name that follows `ugi:`.
    Foreign(String),
}

/// A game in progress, whose moves are named as its engines name them.
pub trait Board {
    fn side_to_move(&self) -> Side;

    fn outcome(&self) -> Option<Outcome>;

    fn fen(&self) -> String;

    /// None when the game is over.
    fn legal_moves(&self) -> Vec<String>;

    /// Makes an engine's move, and returns its standard name. An illegal one changes nothing.
    fn play(&mut self, text: &str) -> Result<String, String>;

    /// Like [`Board::play`], for a move as a book writes it.
    fn play_written(&mut self, text: &str) -> Result<String, String> {
        self.play(text)
    }

    /// False where the rules give this side only a draw if its opponent runs out of time.
    fn can_win(&self, _: Side) -> bool {
        true
    }

    /// Whether the last move restarts the count of `--draw`, as a pawn move or a capture does in chess.
    fn made_progress(&self) -> bool {
        false
    }

    /// Takes back the last move.
    fn undo(&mut self);

    /// A hash of the position.
    fn key(&self) -> u64;
}

impl Rules {
    pub fn parse(text: &str) -> Result<Self> {
        if let Some((prefix, name)) = text.trim().split_once(':')
            && prefix.eq_ignore_ascii_case("ugi")
        {
            let name = name.trim();
            ensure!(!name.is_empty() && !name.contains(char::is_control), "ugi: must be followed by a game's name");
            return Ok(Self::Foreign(name.into()));
        }
        // The other spellings are those of PGN's `Variant` tag.
        match text.to_lowercase().replace([' ', '-', '_'], "").as_str() {
            "chess" | "standard" | "normal" | "fromposition" => Ok(Self::Chess),
            "chess960" | "fischerandom" | "fischerrandom" | "frc" => Ok(Self::Chess960),
            "ataxx" => Ok(Self::Ataxx),
            _ => Variant::parse(text).map(Self::BuiltIn).map_err(|error| {
                anyhow!("{error}; the referee also knows chess, chess960 and ataxx, and any other is written ugi:NAME")
            }),
        }
    }

    /// The name in records.
    pub fn name(&self) -> String {
        match self {
            Self::Foreign(name) => format!("ugi:{name}"),
            _ => self.name_for_engines().into(),
        }
    }

    pub fn name_for_engines(&self) -> &str {
        match self {
            Self::BuiltIn(variant) => variant.name(),
            Self::Chess => "chess",
            Self::Chess960 => "chess960",
            Self::Ataxx => "ataxx",
            Self::Foreign(name) => name,
        }
    }

    pub fn is_foreign(&self) -> bool {
        matches!(self, Self::Foreign(_))
    }

    /// Whether a rules crate judges it. The bundled engine plays none of these, and their own rules end every game.
    pub fn is_from_a_crate(&self) -> bool {
        matches!(self, Self::Chess | Self::Chess960 | Self::Ataxx)
    }

    pub fn usual_protocol(&self) -> Protocol {
        match self {
            Self::Chess | Self::Chess960 => Protocol::Uci,
            Self::Ataxx => Protocol::Uai,
            Self::BuiltIn(_) | Self::Foreign(_) => Protocol::Ugi,
        }
    }

    /// The game that a protocol was made for, if it leaves no choice.
    pub fn implied_by(protocol: Protocol) -> Option<Self> {
        [Self::Chess, Self::Ataxx].into_iter().find(|rules| rules.usual_protocol() == protocol)
    }

    /// Refuses a protocol that cannot carry this game.
    pub fn check_protocol(&self, protocol: Protocol) -> Result<()> {
        let is_hive = matches!(self, Self::BuiltIn(variant) if uhp::game_type(variant.name()).is_some());
        ensure!(protocol != Protocol::Uhp || is_hive, "UHP is for Hive, not for {}; give --game hive", self.name());
        Ok(())
    }

    /// A game from a FEN, or else from the start position.
    pub fn board(&self, fen: Option<&str>) -> Result<Box<dyn Board>, String> {
        Ok(match (self, fen) {
            (Self::BuiltIn(variant), None) => Box::new(variant.start()),
            (Self::BuiltIn(variant), Some(fen)) => Box::new(variant.position(fen).map_err(|error| error.to_string())?),
            (Self::Chess, _) => Box::new(chess::Chess::new(fen, false)?),
            (Self::Chess960, _) => Box::new(chess::Chess::new(fen, true)?),
            (Self::Ataxx, _) => Box::new(ataxx::Ataxx::new(fen)?),
            (Self::Foreign(_), _) => return Err(format!("only engines know the rules of {}", self.name())),
        })
    }

    /// Whether `startpos` tells an engine too little. It cannot know the numbers in a variant's name, and Ataxx engines
    /// differ on who has which corners.
    pub fn start_needs_fen(&self) -> bool {
        match self {
            Self::BuiltIn(variant) => variant.name() != variant.rules_name(),
            _ => matches!(self, Self::Chess960 | Self::Ataxx),
        }
    }

    /// A start position drawn by lot, in a game that has several.
    pub fn random_start(&self, rng: &mut Rng) -> Option<String> {
        matches!(self, Self::Chess960).then(|| chess::random_960_start(rng))
    }
}

impl Board for Play {
    fn side_to_move(&self) -> Side {
        self.side_to_move()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome()
    }

    fn fen(&self) -> String {
        self.fen()
    }

    fn legal_moves(&self) -> Vec<String> {
        self.legal_moves()
    }

    fn play(&mut self, text: &str) -> Result<String, String> {
        self.play(text).map_err(|error| error.to_string())
    }

    fn undo(&mut self) {
        self.truncate(self.plies().saturating_sub(1));
    }

    fn key(&self) -> u64 {
        self.key()
    }
}

fn illegal(text: &str, ply: usize) -> String {
    format!("illegal move '{}' at ply {ply}", crate::base::text::excerpt(text))
}

/// The fields of a FEN or of an EPD line, with `0 1` for the counters if it has none.
fn fen_fields(text: &str, fields_before_counters: usize) -> Vec<&str> {
    let mut words = text.split_whitespace().map(|word| word.trim_end_matches(';'));
    let mut fields: Vec<&str> = words.by_ref().take(fields_before_counters).collect();
    let mut counters = words.take_while(|word| word.parse::<i64>().is_ok());
    let halfmoves = counters.next();
    fields.push(halfmoves.unwrap_or("0"));
    // Some programs count the moves from 0.
    fields.push(halfmoves.and_then(|_| counters.next()).filter(|&moves| moves != "0").unwrap_or("1"));
    fields
}
