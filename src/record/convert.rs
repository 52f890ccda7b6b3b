//! Writing a game in the forms that other programs read.

use super::pgn::{comments_on_lines, write_tag};
use super::{GameResult, MoveTree, RECORD_FORMAT, SearchNote, StoredGame, trx};
use crate::games::hive::{GameType, Position};
use crate::games::{Play, Variant};
use crate::rules::Side;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const QUEEN_FIRST: &str = "MzingaViewer will refuse this game, since a queen is placed on a first turn";

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "programs", derive(clap::ValueEnum))]
pub enum Form {
    /// PGN, with all tags, comments and variations
    #[default]
    Pgn,
    /// A JSON object on each line
    #[cfg_attr(feature = "programs", value(alias = "json"))]
    Jsonl,
    /// A position line for each game
    Positions,
    /// The PGN that MzingaViewer and hivegame.com read (Hive)
    Mzinga,
    /// A GameString of the Universal Hive Protocol on each line (Hive)
    Gamestring,
    /// Trax records
    Trx,
}

impl Form {
    pub const ALL: [Self; 6] = [Self::Pgn, Self::Mzinga, Self::Gamestring, Self::Trx, Self::Jsonl, Self::Positions];

    /// Refuses a game that this form cannot hold.
    pub fn check(self, variant: &Variant, has_own_start: bool) -> Result<(), String> {
        match self {
            Self::Pgn | Self::Jsonl | Self::Positions => Ok(()),
            _ if has_own_start => {
                Err("the game begins at a position of its own, which only pgn, jsonl and positions can hold".into())
            }
            Self::Mzinga | Self::Gamestring => game_type(variant).map(drop),
            Self::Trx => trx::heading_of(variant).map(drop),
        }
    }

    /// How the name of such a file ends.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Pgn | Self::Mzinga => "pgn",
            Self::Jsonl => "jsonl",
            Self::Positions | Self::Gamestring => "txt",
            Self::Trx => "trx",
        }
    }
}

#[derive(Serialize)]
struct JsonGame<'a> {
    format: u32,
    game: &'a str,
    fen: String,
    moves: &'a [String],
    white: Option<&'a str>,
    black: Option<&'a str>,
    result: GameResult,
    tags: BTreeMap<&'a str, &'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    book_moves: Option<usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [Option<SearchNote>],
}

impl StoredGame {
    /// A game that was [replayed](Self::replay) to `play`, with what parts it from the next, and warnings about it.
    /// The error says why the form cannot hold the game.
    pub fn written_as(&mut self, form: Form, variant: &Variant, play: &Play) -> Result<(String, Vec<String>), String> {
        self.written_with(form, variant, play, |game| game.tree(play))
    }

    /// Like [`Self::written_as`], where `tree` gives the annotations, and any warnings about them.
    pub fn written_with(
        &mut self,
        form: Form,
        variant: &Variant,
        play: &Play,
        tree: impl FnOnce(&Self) -> (MoveTree, Vec<String>),
    ) -> Result<(String, Vec<String>), String> {
        self.settle_result(play).map_err(|error| error.to_string())?;
        self.game = Some(variant.to_string());
        form.check(variant, self.fen.is_some() && play.first_fen() != variant.start().fen())?;
        let mut warnings = Vec::new();
        let tree = || {
            let annotated;
            (annotated, warnings) = tree(self);
            annotated
        };
        let text = match form {
            Form::Pgn => self.to_pgn_with(&tree()),
            Form::Jsonl => self.to_json(variant, play) + "\n",
            Form::Positions => self.position_line() + "\n",
            Form::Mzinga => self.to_mzinga(game_type(variant)?, &tree()),
            Form::Gamestring => self.to_game_string(game_type(variant)?, play) + "\n",
            Form::Trx => self.to_trx(variant, play, &tree())?,
        };
        if form == Form::Mzinga && self.moves.iter().take(2).any(|name| name[1..].starts_with('Q')) {
            warnings.push(QUEEN_FIRST.into());
        }
        Ok((text, warnings))
    }

    fn to_json(&self, variant: &Variant, play: &Play) -> String {
        let game = JsonGame {
            format: RECORD_FORMAT,
            game: variant.name(),
            fen: play.first_fen(),
            moves: &self.moves,
            white: self.player(Side::White),
            black: self.player(Side::Black),
            result: self.result,
            tags: self.tags.iter().map(|(name, value)| (&**name, &**value)).collect(),
            book_moves: Some(self.opening_plies).filter(|&plies| plies > 0),
            notes: &self.notes,
        };
        serde_json::to_string(&game).expect("a game has only strings as keys")
    }

    /// UHP's GameStateString.
    fn state(&self) -> &'static str {
        match self.result {
            GameResult::P1Win => "WhiteWins",
            GameResult::P2Win => "BlackWins",
            GameResult::Draw => "Draw",
            GameResult::None if self.moves.is_empty() => "NotStarted",
            GameResult::None => "InProgress",
        }
    }

    fn to_game_string(&self, game_type: GameType, play: &Play) -> String {
        let head = format!("{game_type};{};{}", self.state(), Position::turn_after(play.plies()));
        play.move_texts().iter().fold(head, |text, name| text + ";" + name)
    }

    /// Its readers take a line at a time, and know no marks or side lines.
    fn to_mzinga(&self, game_type: GameType, tree: &MoveTree) -> String {
        let mut text = String::new();
        write_tag(&mut text, "GameType", &game_type.to_string());
        for name in ["Date", "Event", "Site", "Round"] {
            write_tag(
                &mut text,
                name,
                self.tag(name).filter(|value| value.contains(char::is_alphanumeric)).unwrap_or_default(),
            );
        }
        for side in Side::BOTH {
            write_tag(&mut text, &side.to_string(), self.player(side).unwrap_or_default());
        }
        write_tag(&mut text, "Result", self.state());
        let others = self.other_tags().filter(|(name, _)| !name.eq_ignore_ascii_case("GameType"));
        others.for_each(|(name, value)| write_tag(&mut text, name, value));
        text.push('\n');
        for (ply, node) in [MoveTree::ROOT].into_iter().chain(tree.main_line()).map(|node| &tree[node]).enumerate() {
            if ply > 0 {
                text += &format!("{ply}. {}\n", node.text.as_ref().unwrap_or(&node.name));
            }
            // hivegame.com takes a line for a move if its first word has a digit.
            text.extend(comments_on_lines(node).map(|comment| format!("{{ {} }}\n", comment.replace('}', ")"))));
        }
        match self.result {
            GameResult::None => text + "\n",
            _ => format!("{text}\n{}\n\n", self.state()),
        }
    }
}

fn game_type(variant: &Variant) -> Result<GameType, String> {
    GameType::of_name(variant.name())
        .ok_or_else(|| format!("that form is for Hive, and cannot hold a game of {variant}"))
}
