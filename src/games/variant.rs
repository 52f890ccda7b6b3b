//! Game names: reading one, and starting a game from it.

use super::{Listing, Play, Setup, Word, listings};
use crate::base::text::excerpt;
use crate::rules::GameError;
use std::fmt;
use std::str::FromStr;

/// A game and its variant, such as `hexquint`, `hexquint-dropall-22`, `hive-mlp` or `babylon-4-4-5`.
#[derive(Clone)]
pub struct Variant {
    listing: &'static Listing,
    words: Vec<&'static Word>,
    numbers: Vec<u32>,
    name: String,
    start: Play,
}

impl Variant {
    /// Reads a game's name, in any letter case and with or without spaces and hyphens between its words.
    /// UHP's names for Hive, such as `Base+MLP`, are read too.
    pub fn parse(text: &str) -> Result<Self, GameError> {
        Self::parse_to_solve(text)?.playable()
    }

    /// Also reads the games that are too large to play.
    pub(crate) fn parse_to_solve(text: &str) -> Result<Self, GameError> {
        let refuse = |advice: String| GameError::UnknownGame { name: excerpt(text), advice };
        let matches = word_choices().filter_map(|(listing, words)| {
            let mut spellings = std::iter::once(&listing.name).chain(listing.other_names);
            let rest = spellings.find_map(|name| after_name(text, &joined(name, &words)))?;
            Some((listing, words, rest))
        });
        let (listing, words, digits) = (matches.min_by_key(|(_, _, rest)| rest.len()))
            .filter(|(_, _, rest)| rest.is_empty() || rest.starts_with(|letter: char| letter.is_ascii_digit()))
            .ok_or_else(|| refuse(nearest_name_advice(text)))?;
        let advice = numbers_advice(listing, &words);
        let numbers: Option<Vec<u32>> =
            digits.split(is_separator).filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect();
        numbers.and_then(|numbers| Self::new(listing, Setup { words, numbers })).ok_or_else(|| refuse(advice))
    }

    pub(crate) fn playable(self) -> Result<Self, GameError> {
        match self.start.is_too_large_to_play() {
            true => Err(GameError::UnknownGame { advice: numbers_advice(self.listing, &self.words), name: self.name }),
            false => Ok(self),
        }
    }

    fn new(listing: &'static Listing, mut setup: Setup) -> Option<Self> {
        if setup.numbers.is_empty() {
            setup.numbers = listing.defaults.to_vec();
        } else if listing.defaults.is_empty() {
            return None;
        }
        let start = (listing.start)(&setup)?;
        let mut name = joined(listing.name, &setup.words);
        if setup.numbers != listing.defaults {
            name.extend(setup.numbers.iter().map(|number| format!("-{number}")));
        }
        Some(Self { listing, words: setup.words, numbers: setup.numbers, name, start })
    }

    /// Every game with every choice of its words, and its default numbers, in the order of the list of games.
    #[doc(hidden)]
    pub fn rule_sets() -> impl Iterator<Item = Self> {
        word_choices().filter_map(|(listing, words)| Self::new(listing, Setup { words, numbers: Vec::new() }))
    }

    /// The same rules with each published choice of numbers, the default first.
    #[doc(hidden)]
    pub fn with_published_numbers(&self) -> impl Iterator<Item = Self> {
        let setup = |numbers: &&[u32]| Setup { words: self.words.clone(), numbers: numbers.to_vec() };
        (std::iter::once(&self.listing.defaults).chain(self.listing.published))
            .filter_map(move |numbers| Self::new(self.listing, setup(numbers)))
    }

    /// Every published variant of every game.
    pub fn published() -> Vec<Self> {
        let rule_sets: Vec<Self> = Self::rule_sets().filter(|rules| !rules.is_ours()).collect();
        rule_sets.iter().flat_map(Self::with_published_numbers).collect()
    }

    /// The name without its numbers. Variants that share it have the same rules, and read each other's FENs.
    #[doc(hidden)]
    pub fn rules_name(&self) -> String {
        joined(self.listing.name, &self.words)
    }

    /// The game's title and, in brackets, the rules that its words choose.
    #[doc(hidden)]
    pub fn title(&self) -> String {
        let words: Vec<&str> = self.words.iter().map(|word| word.title).collect();
        match words[..] {
            [] => self.listing.title.into(),
            _ => format!("{} ({})", self.listing.title, words.join(", ")),
        }
    }

    /// Its numbers in words; empty in a game that takes none.
    #[doc(hidden)]
    pub fn describe_numbers(&self) -> String {
        (self.listing.describe)(&self.numbers)
    }

    /// Whether one of its rules is Quintile's own.
    #[doc(hidden)]
    pub fn is_ours(&self) -> bool {
        self.words.iter().any(|word| word.is_ours)
    }

    /// The name in its standard form, which leaves out default numbers.
    pub fn name(&self) -> &str {
        &self.name
    }

    #[doc(hidden)]
    pub fn listing(&self) -> &'static Listing {
        self.listing
    }

    /// The default game, for a program that was given no `--game`.
    #[doc(hidden)]
    pub fn unnamed() -> Self {
        Self::default().assumed("name any other game with --game")
    }

    /// The same game, for a program that was told none. Every error in a position or a move then says so.
    #[doc(hidden)]
    pub fn assumed(mut self, way_out: &str) -> Self {
        self.start.set_assumption(Some(format!("{} was assumed: {way_out}", self.title()).into()));
        self
    }

    /// The game that a file names. This one saves the reading of the name, if it is the same.
    pub(crate) fn or_named(&self, name: &str) -> Result<Self, GameError> {
        let mut named = if name == self.name { self.clone() } else { Self::parse(name)? };
        named.start.set_assumption(None);
        Ok(named)
    }

    /// A new game from the start position.
    pub fn start(&self) -> Play {
        self.start.clone()
    }

    /// The game that a position line describes: `startpos` or a FEN, optionally followed by `moves …`.
    /// In Hive it may also be a UHP GameString.
    pub fn position(&self, line: &str) -> Result<Play, GameError> {
        self.start().followed_by(line)
    }
}

fn word_choices() -> impl Iterator<Item = (&'static Listing, Vec<&'static Word>)> {
    listings().flat_map(|listing| listing.word_choices().into_iter().map(move |words| (listing, words)))
}

fn joined(name: &str, words: &[&Word]) -> String {
    words.iter().fold(name.into(), |name, word| name + "-" + word.name)
}

fn numbers_advice(listing: &Listing, words: &[&Word]) -> String {
    format!("{} takes {}", joined(listing.name, words), listing.numbers)
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || "-_–+".contains(letter)
}

/// What follows `name` in `text`, if that begins with it. Letter case and separators do not count.
fn after_name<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let after_letter = |rest: &'a str, letter: char| {
        rest.trim_start_matches(is_separator).strip_prefix(|typed: char| typed.eq_ignore_ascii_case(&letter))
    };
    let rest = name.chars().filter(|&letter| !is_separator(letter)).try_fold(text, after_letter)?;
    Some(rest.trim_start_matches(is_separator))
}

fn nearest_name_advice(text: &str) -> String {
    let typed = excerpt(text).replace(is_separator, "").to_lowercase();
    let typed = typed.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let names = word_choices().map(|(listing, words)| joined(listing.name, &words));
    let nearest = names.min_by_key(|name| strsim::damerau_levenshtein(&name.replace('-', ""), typed));
    let games: Vec<&str> = listings().map(|listing| listing.name).collect();
    format!(
        "the nearest name is {}; the games are {}, and 'quintile games' lists their variants",
        nearest.unwrap_or_default(),
        games.join(", ")
    )
}

impl Default for Variant {
    /// The first game of the list: `hexquint`.
    fn default() -> Self {
        Self::rule_sets().next().expect("a game's default numbers are valid")
    }
}

impl FromStr for Variant {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        Self::parse(text)
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Variant {}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Variant").field(&self.name).finish()
    }
}
