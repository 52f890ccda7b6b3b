//! Game names: reading one, and starting a game from it.

use super::{FAMILIES, Play};
use crate::game::{GameError, PositionLine};
use crate::text::excerpt;
use std::fmt;
use std::str::FromStr;

/// The games of one folder.
pub struct Family {
    pub listings: &'static [Listing],
}

/// One rule set. Its name may be followed by numbers, which set the start position only.
pub struct Listing {
    pub name: &'static str,
    pub title: &'static str,
    pub credit: &'static str,
    /// The numbers that the bare name stands for.
    pub defaults: &'static [u32],
    /// The numbers of the other published variants.
    pub published: &'static [&'static [u32]],
    /// What the numbers mean and their range, for people.
    pub numbers: &'static str,
    /// The start of a game, or `None` if the numbers are out of range.
    pub start: fn(&[u32]) -> Option<Play>,
}

/// A game and its variant, such as `hexquint`, `hexquint-dropall-22` or `babylon-4-4-5`.
#[derive(Clone)]
pub struct Variant {
    listing: &'static Listing,
    name: String,
    start: Play,
}

impl Variant {
    /// Reads a game's name, in any letter case and with or without spaces and hyphens between its words.
    pub fn parse(text: &str) -> Result<Self, GameError> {
        let refuse = |advice: String| GameError::UnknownGame { name: excerpt(text), advice };
        let is_separator = |letter: char| letter.is_whitespace() || "-_–".contains(letter);
        let (words, digits) = text.split_at(text.find(|letter: char| letter.is_ascii_digit()).unwrap_or(text.len()));
        let letters = words.replace(is_separator, "").to_lowercase();
        let listing = Self::listings()
            .find(|listing| listing.name.replace('-', "") == letters)
            .ok_or_else(|| refuse(nearest_name_advice(&letters)))?;
        let numbers: Option<Vec<u32>> =
            digits.split(is_separator).filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect();
        (numbers.and_then(|numbers| Self::with_numbers(listing, &numbers)))
            .ok_or_else(|| refuse(format!("{} takes {}", listing.name, listing.numbers)))
    }

    fn with_numbers(listing: &'static Listing, numbers: &[u32]) -> Option<Self> {
        let numbers = if numbers.is_empty() { listing.defaults } else { numbers };
        let start = (listing.start)(numbers)?;
        let mut name = listing.name.to_owned();
        if numbers != listing.defaults {
            name.extend(numbers.iter().map(|number| format!("-{number}")));
        }
        Some(Self { listing, name, start })
    }

    /// Every rule set, in the order of the list of games.
    #[doc(hidden)]
    pub fn listings() -> impl Iterator<Item = &'static Listing> {
        FAMILIES.iter().flat_map(|family| family.listings)
    }

    /// Every published variant of every game.
    pub fn published() -> Vec<Self> {
        let variants_of = |listing: &'static Listing| {
            (std::iter::once(&listing.defaults).chain(listing.published))
                .filter_map(move |numbers| Self::with_numbers(listing, numbers))
        };
        Self::listings().flat_map(variants_of).collect()
    }

    /// The name in its standard form, which leaves out default numbers.
    pub fn name(&self) -> &str {
        &self.name
    }

    #[doc(hidden)]
    pub fn listing(&self) -> &'static Listing {
        self.listing
    }

    /// A new game from the start position.
    pub fn start(&self) -> Play {
        self.start.clone()
    }

    /// The game that a position line describes: `startpos` or a FEN, optionally followed by `moves …`.
    pub fn position(&self, line: &str) -> Result<Play, GameError> {
        let line = PositionLine::parse(line)?;
        let mut play = match &line.fen {
            Some(fields) => self.start.restart_from(fields)?,
            None => self.start(),
        };
        play.play_all(line.moves)?;
        Ok(play)
    }
}

fn nearest_name_advice(letters: &str) -> String {
    let letters = excerpt(letters);
    let names: Vec<&str> = Variant::listings().map(|listing| listing.name).collect();
    let nearest = names.iter().min_by_key(|name| strsim::damerau_levenshtein(&name.replace('-', ""), &letters));
    format!("the nearest name is {}; the games are {}", nearest.unwrap_or(&""), names.join(", "))
}

impl Default for Variant {
    /// The first game of the list: `hexquint`.
    fn default() -> Self {
        Self::with_numbers(&FAMILIES[0].listings[0], &[]).expect("a game's default numbers are valid")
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
