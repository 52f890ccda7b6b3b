//! Who played a game and who won it, however a file says so.

use super::{GameResult, ReadError, StoredGame};
use crate::base::text::{excerpt, player_name};
use crate::games::Play;
use crate::rules::{Outcome, Side, Verdict};

impl GameResult {
    /// A word that ends the moves: the standard's results, and those of Hive's programs as they spell them.
    pub(super) fn from_pgn(word: &str) -> Option<Self> {
        match word {
            "1-0" | "1–0" | "WhiteWins" => Some(Self::P1Win),
            "0-1" | "0–1" | "BlackWins" => Some(Self::P2Win),
            "1/2-1/2" | "1/2–1/2" | "1/2" | "½-½" | "½–½" | "Draw" => Some(Self::Draw),
            "*" | "InProgress" | "NotStarted" | "Adjudicated" | "Unkown" => Some(Self::None),
            _ => None,
        }
    }

    /// A tag, cell or key that holds nothing but a result, in any letter case and spacing.
    pub(super) fn from_words(text: &str) -> Option<Self> {
        Self::from_pgn(text).or_else(|| {
            let word = text.to_lowercase().replace(char::is_whitespace, "").replace([':', '–', '—'], "-");
            match word.replace(',', ".").as_str() {
                "p1win" | "white" | "whitewins" | "whitewon" => Some(Self::P1Win),
                "p2win" | "black" | "blackwins" | "blackwon" => Some(Self::P2Win),
                "draw" | "drawn" | "0.5-0.5" | "0.5" | "½" | "=" => Some(Self::Draw),
                "none" | "inprogress" | "notstarted" | "?" | "" => Some(Self::None),
                word => Self::from_pgn(word),
            }
        })
    }
}

impl StoredGame {
    pub fn player(&self, side: Side) -> Option<&str> {
        [&self.white, &self.black][side.index()].as_deref()
    }

    pub fn is_played_by(&self, name: &str) -> bool {
        Side::BOTH.into_iter().any(|side| self.player(side) == Some(name))
    }

    /// Puts the names in their standard form, and makes the result agree with the tags `Winner` and `Loser`.
    ///
    /// Arbiters of Ataxx write Black first because Black begins, and `1-0` is then Black's win. Here the first player
    /// is always White.
    pub(super) fn settle_players(&mut self, is_black_first: bool) -> Result<(), String> {
        for name in [&mut self.white, &mut self.black] {
            *name = name.as_deref().map(player_name).filter(|name| !matches!(name.as_str(), "" | "?"));
        }
        let is_reversed = matches!(
            (self.named_winner("Winner"), self.result.verdict()),
            (Some(named), Some(Verdict::Win(stated))) if named != stated
        );
        let is_ataxx = self.fen.as_deref().is_some_and(|fen| matches!(fen.split(' ').nth(1), Some("x" | "o")));
        if is_black_first && (is_reversed || is_ataxx && self.named_winner("Winner").is_none()) {
            std::mem::swap(&mut self.white, &mut self.black);
        }
        for tag in ["Winner", "Loser"] {
            let Some(named) = self.named_winner(tag).map(|side| GameResult::from(Verdict::Win(side))) else { continue };
            if ![named, GameResult::None].contains(&self.result) {
                let name = excerpt(self.tag(tag).unwrap_or_default());
                return Err(format!("the result is {}, but the {tag} is said to be '{name}'", self.result.pgn()));
            }
            self.result = named;
        }
        Ok(())
    }

    /// The side that won, by a tag that names a player or a colour.
    fn named_winner(&self, tag: &str) -> Option<Side> {
        let name = player_name(self.tag(tag).filter(|_| self.white.is_none() || self.white != self.black)?);
        let by_name = Side::BOTH.into_iter().find(|&side| self.player(side) == Some(&name));
        let by_colour = || Side::BOTH.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(&name));
        by_name.or_else(by_colour).map(|side| if tag == "Loser" { !side } else { side })
    }

    /// Takes the result from the rules, if the file gives none. One that the last position contradicts is refused.
    pub fn settle_result(&mut self, play: &Play) -> Result<(), ReadError> {
        let Some(Outcome { verdict, ending }) = play.outcome() else { return Ok(()) };
        let by_rules = GameResult::from(verdict);
        if ![by_rules, GameResult::None].contains(&self.result) {
            let [stated, by_rules] = [self.result, by_rules].map(GameResult::pgn);
            return Err(
                self.refusal(format!("the result is said to be {stated}, but the moves give {by_rules} ({ending})"))
            );
        }
        self.result = by_rules;
        Ok(())
    }
}
