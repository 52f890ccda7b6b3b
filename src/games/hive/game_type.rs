//! Which expansions are in play.

use super::piece::{Bug, pieces_of};
use crate::rules::Side;
use std::fmt;

const EXPANSIONS: [Bug; 3] = [Bug::Mosquito, Bug::Ladybug, Bug::Pillbug];

/// The set of all pieces in a game. It is written as UHP's GameTypeString: `Base`, `Base+M` and so on.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct GameType(u32);

impl GameType {
    pub const BASE: GameType = GameType(
        (pieces_of(Side::White) | pieces_of(Side::Black))
            & !(Bug::Mosquito.pieces() | Bug::Ladybug.pieces() | Bug::Pillbug.pieces()),
    );

    /// The base game with the bugs that have these letters, each given once.
    pub fn with_expansions(letters: &str) -> Option<Self> {
        letters.chars().try_fold(Self::BASE, |game_type, letter| {
            let bug = EXPANSIONS.into_iter().find(|bug| bug.letter().eq_ignore_ascii_case(&letter))?;
            (game_type.0 & bug.pieces() == 0).then_some(Self(game_type.0 | bug.pieces()))
        })
    }

    /// Reads a name such as `hive` or `hive-mlp`, with its letters in any order.
    pub fn of_name(name: &str) -> Option<Self> {
        Self::with_expansions(name.strip_prefix("hive")?.trim_start_matches('-'))
    }

    /// The error is the cause, for people.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (base, letters) = text.split_once('+').unwrap_or((text, ""));
        let is_formed = base.eq_ignore_ascii_case("base") && !text.ends_with('+');
        Self::with_expansions(letters).filter(|_| is_formed).ok_or_else(|| {
            let text = crate::base::text::excerpt(text);
            format!("the game type must be Base, or Base+ and some of the letters MLP, not '{text}'")
        })
    }

    #[inline(always)]
    pub(super) const fn pieces(self) -> u32 {
        self.0
    }
}

impl fmt::Display for GameType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::BASE { "Base" } else { "Base+" })?;
        let mut present = EXPANSIONS.into_iter().filter(|bug| self.0 & bug.pieces() != 0);
        present.try_for_each(|bug| write!(f, "{}", bug.letter()))
    }
}
