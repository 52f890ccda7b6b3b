//! What a game's folder declares: its names, and how a game of each variant starts.

use super::Play;
use std::ops::RangeInclusive;

/// The games of one folder.
pub struct Family {
    pub listings: &'static [Listing],
}

/// One game. Its name may be followed by words, which change the rules, and then by numbers, which set the start
/// position only: `hexquint-dropall-22`.
pub struct Listing {
    pub name: &'static str,
    /// What other programs write in place of `name`.
    pub other_names: &'static [&'static str],
    pub title: &'static str,
    pub credit: &'static str,
    /// A sentence for someone who is choosing a game. If it is empty, the first of the rules serves.
    pub summary: &'static str,
    /// Groups of words, in the order in which they are written. A name takes at most one from each group.
    pub words: &'static [&'static [Word]],
    /// The numbers that a name without any stands for.
    pub defaults: &'static [u32],
    /// The numbers of the other published variants.
    pub published: &'static [&'static [u32]],
    /// What the numbers mean and their range, for people.
    pub numbers: &'static str,
    /// One valid choice of the numbers in words, such as `15 counters each`.
    pub describe: fn(&[u32]) -> String,
    /// The start of a game, or `None` if the numbers are out of range. A game without `defaults` is given none.
    pub start: fn(&Setup) -> Option<Play>,
    /// For `solve --table`: the numbers of each distinct start that has so many tiles, in so many colours.
    pub starts_of_size: fn(u32, u32) -> Box<dyn Iterator<Item = Vec<u32>>>,
}

impl Listing {
    /// The fields of a game that takes no words and no numbers, to complete a listing with.
    pub const PLAIN: Listing = Listing {
        name: "",
        other_names: &[],
        title: "",
        credit: "",
        summary: "",
        words: &[],
        defaults: &[],
        published: &[],
        numbers: "no numbers",
        describe: |numbers| numbers.iter().map(u32::to_string).collect::<Vec<_>>().join("-"),
        start: |_| None,
        starts_of_size: |_, _| Box::new(std::iter::empty()),
    };

    /// Each choice of words, the empty one first.
    pub(super) fn word_choices(&self) -> Vec<Vec<&'static Word>> {
        self.words.iter().fold(vec![Vec::new()], |choices, group| {
            let with_word = |word| choices.iter().map(move |earlier: &Vec<_>| [&earlier[..], &[word]].concat());
            choices.iter().cloned().chain(group.iter().flat_map(with_word)).collect()
        })
    }
}

/// A word in a game's name that changes a rule.
pub struct Word {
    pub name: &'static str,
    /// What stands for it in brackets after the game's title.
    pub title: &'static str,
    /// Whether the rule is Quintile's own, and not the designer's.
    pub is_ours: bool,
}

impl Word {
    pub const fn published(name: &'static str, title: &'static str) -> Self {
        Self { name, title, is_ours: false }
    }

    pub const fn ours(name: &'static str, title: &'static str) -> Self {
        Self { name, title, is_ours: true }
    }
}

/// What follows the game's own name in the name of a variant.
#[derive(Clone)]
pub struct Setup {
    pub words: Vec<&'static Word>,
    pub numbers: Vec<u32>,
}

impl Setup {
    /// The number of a game that takes one, if it lies in `range`.
    pub fn number(&self, range: RangeInclusive<u8>) -> Option<u8> {
        let [number] = self.numbers[..] else { return None };
        u8::try_from(number).ok().filter(|number| range.contains(number))
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own.name == word)
    }
}
