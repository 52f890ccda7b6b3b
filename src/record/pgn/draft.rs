//! The game that is being read from PGN.

use super::grammar::Token;
use crate::games::Variant;
use crate::record::stored::custom_fen;
use crate::record::{GameResult, ReadError, Source, StoredGame};

pub const MAX_GAME_BYTES: usize = 16 << 20;
const MAX_TOKENS: usize = 1 << 20;
const MAX_TAGS: usize = 256;
const TOO_BIG: &str = "a game may have at most 16 MiB of text, a million words and 256 tags";
const CUT_SHORT: &str =
    "the game has fewer moves than its PlyCount, and no result after them; if it is not cut short, end it with '*'";
const NEW_OR_CONTINUED: &str =
    "this may be a new game, or go on with the one above; end that with '*', or write '1...' here";

/// The tags with which the standard and Hive's programs begin a game.
pub const FIRST_TAGS: [&str; 2] = ["Event", "GameType"];
const SCORE_TAGS: [&str; 3] = ["White", "Black", "Result"];
/// The tags that say how the moves are to be read.
const RULE_TAGS: [&str; 3] = ["FEN", "Variant", "GameType"];

#[derive(Default)]
pub struct Draft {
    pub game: StoredGame,
    bytes: usize,
    /// How many variations are open.
    pub depth: usize,
    /// The game before had one move and no end, so this may be the rest of it.
    pub follows_lone_move: bool,
    /// The vital tags of a game just above that had no moves, and so may be the first half of this one.
    tags_above: Vec<&'static str>,
    pub fault: Option<ReadError>,
}

impl Draft {
    pub fn new(line: u64) -> Self {
        Self { game: StoredGame { line, source: Source::Pgn, ..StoredGame::default() }, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.game.tags.is_empty() && self.game.moves.is_empty() && self.fault.is_none()
    }

    /// The game that a tag begins, if it comes again below a game of tags alone. A remark may be given twice.
    pub fn next_game(&self, line: u64, tag: &str, follows_blank_line: bool) -> Option<Self> {
        let place = self.game.tags.iter().position(|(name, _)| name.eq_ignore_ascii_case(tag))?;
        let tags_above = [SCORE_TAGS, RULE_TAGS].concat().into_iter().filter(|name| self.game.tag(name).is_some());
        (place == 0 || follows_blank_line || is_among(tag, &FIRST_TAGS) || is_among(tag, &SCORE_TAGS))
            .then(|| Self { tags_above: tags_above.filter(|_| !follows_blank_line).collect(), ..Self::new(line) })
    }

    pub fn push(&mut self, token: Token, bytes: usize) -> Result<(), String> {
        let game = &mut self.game;
        self.bytes += bytes;
        match token {
            Token::VariationStart => self.depth += 1,
            Token::VariationEnd => self.depth = self.depth.checked_sub(1).ok_or("')' closes nothing")?,
            _ => {}
        }
        if self.bytes > MAX_GAME_BYTES
            || game.moves.len() + game.annotations.len() > MAX_TOKENS
            || game.tags.len() > MAX_TAGS
        {
            return Err(TOO_BIG.into());
        }
        match token {
            Token::Tag { name, value } => match game.tag(&name) {
                Some(earlier) if earlier == value => {}
                Some(_) if is_among(&name, &RULE_TAGS) => {
                    return Err(format!("the game has two different {name} tags"));
                }
                _ => game.tags.push((name, value)),
            },
            Token::Number { value: Some(2), .. } if self.follows_lone_move && game.moves.len() == 1 => {
                return Err(NEW_OR_CONTINUED.into());
            }
            Token::Move(word) if self.depth == 0 => game.moves.push(word),
            token => game.annotations.push((game.moves.len(), token)),
        }
        Ok(())
    }

    /// `last_word` is the result that ended the moves, if one did.
    pub fn into_game(self, last_word: Option<GameResult>) -> Result<StoredGame, ReadError> {
        let Draft { mut game, depth, fault, tags_above, .. } = self;
        fault.map_or(Ok(()), Err)?;
        if depth > 0 {
            return Err(game.refusal("a variation opens with '(' and is never closed"));
        }
        if let Some(name) = tags_above.iter().find(|name| game.tag(name).is_none() && !game.moves.is_empty()) {
            return Err(game.refusal(format!(
                "a tag comes again here, so the {name} tag above may belong to these moves or to another game; \
                remove one of the two, or put a blank line between the games"
            )));
        }
        let is_known = |(name, _): &(String, _)| is_among(name, &[&FIRST_TAGS[..], &SCORE_TAGS, &RULE_TAGS].concat());
        let is_unknown = game.moves.is_empty() && last_word.is_none() && !game.tags.iter().any(is_known);
        let is_black_first = game.tags.iter().find(|(name, _)| is_among(name, &["White", "Black"]));
        let is_black_first = is_black_first.is_some_and(|(name, _)| name.eq_ignore_ascii_case("Black"));
        // Hive's programs need it, so it stays among the tags.
        let game_type = game.tag("GameType").map(String::from).filter(|name| !matches!(name.trim(), "" | "?"));
        let mut take = |name: &str| {
            let at = game.tags.iter().position(|(other, _)| other.eq_ignore_ascii_case(name))?;
            Some(game.tags.remove(at).1).filter(|value| !matches!(value.trim(), "" | "?"))
        };
        let variant = take("Variant");
        let rules = |name: &Option<String>| Variant::parse(name.as_deref()?).ok();
        let are_at_odds = rules(&game_type).is_some_and(|one| rules(&variant).is_some_and(|other| one != other));
        let variant = variant.or(game_type);
        let [fen, white, black, stated, set_up, plies] =
            ["FEN", "White", "Black", "Result", "SetUp", "PlyCount"].map(take);
        let stated = stated.and_then(|tag| GameResult::from_words(&tag)).unwrap_or_default();
        let result = last_word.filter(|&result| result != GameResult::None).unwrap_or(stated);
        if ![result, GameResult::None].contains(&stated) {
            let cause = format!("the Result tag says {}, but the moves end with {}", stated.pgn(), result.pgn());
            return Err(game.refusal(cause));
        }
        if last_word.is_none() && plies.and_then(|count| count.parse().ok()) > Some(game.moves.len()) {
            return Err(game.refusal(CUT_SHORT));
        }
        if are_at_odds {
            return Err(game.refusal("the tags Variant and GameType name different games"));
        }
        let has_fen_tag = fen.is_some();
        let tags = std::mem::take(&mut game.tags);
        let mut game = StoredGame { game: variant, fen: fen.and_then(custom_fen), white, black, result, ..game };
        tags.iter().for_each(|(name, value)| game.read_synonym(name, value));
        set_up.iter().for_each(|value| game.read_synonym("SetUp", value));
        game.tags = tags;
        if set_up.as_deref() == Some("1") && !has_fen_tag && game.fen.is_none() {
            return Err(game.refusal("the SetUp tag says that the game has its own start, but its FEN tag is missing"));
        }
        if is_unknown && game.fen.is_none() && game.game.is_none() {
            return Err(game.refusal("this is no game: it has no moves, and no tag such as Event, White or FEN"));
        }
        game.settle_players(is_black_first).map_err(|cause| game.refusal(cause))?;
        take_numbers_without_dots(&mut game);
        game.read_comments();
        Ok(game)
    }
}

fn is_among(tag: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(tag))
}

/// A move number needs no dot. But some games' moves are numbers, so this holds only if words stand between them.
fn take_numbers_without_dots(game: &mut StoredGame) {
    let has_dots = || game.main_line().any(|(_, token)| matches!(token, Token::Number { .. }));
    if !matches!(&game.moves[..], [first, second, ..] if first.parse::<u32>().is_ok() && second.parse::<u32>().is_err())
        || has_dots()
    {
        return;
    }
    let mut moves_before = vec![0];
    let mut numbers = Vec::new();
    for word in std::mem::take(&mut game.moves) {
        match word.parse() {
            Ok(value) => numbers.push((game.moves.len(), Token::Number { value: Some(value), dots: 0 })),
            Err(_) => game.moves.push(word),
        }
        moves_before.push(game.moves.len());
    }
    game.renumber_annotations(&moves_before, numbers);
}
