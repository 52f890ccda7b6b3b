//! Ending a game early on the engines' scores: `--resign` and `--draw`.

use crate::record::Score;
use crate::referee::keys;
use crate::rules::{Side, Verdict};
use anyhow::Result;
use serde::Serialize;

const MAX_SCORE: i32 = 1_000_000;
const MAX_MOVES: u32 = 10_000;

/// How the referee ends games that the rules have not.
#[derive(Clone, Copy, Debug)]
pub struct Adjudication {
    pub max_plies: usize,
    pub resign: Option<Resign>,
    pub draw: Option<Draw>,
}

/// A side loses when its score was `score` or more below zero for `movecount` of its moves in a row.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Resign {
    movecount: u32,
    score: i32,
    /// Whether the other side must have agreed for as long.
    twosided: bool,
}

/// From full move `movenumber` on, a draw when both scores were within `score` of zero for `movecount` moves each.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Draw {
    movenumber: u32,
    movecount: u32,
    score: i32,
}

impl Resign {
    pub fn parse(words: &[String]) -> Result<Self> {
        let mut rule = Self { movecount: 1, score: 0, twosided: false };
        for word in words {
            match keys::split(word)? {
                (key @ "movecount", value) => rule.movecount = keys::whole(key, value, 1..=MAX_MOVES)?,
                (key @ "score", value) => rule.score = keys::whole(key, value, 0..=MAX_SCORE)?,
                (key @ "twosided", value) => rule.twosided = keys::switch(key, value)?,
                (key, _) => return Err(keys::unknown(key, &["movecount", "score", "twosided"])),
            }
        }
        Ok(rule)
    }
}

impl Draw {
    pub fn parse(words: &[String]) -> Result<Self> {
        let mut rule = Self { movenumber: 0, movecount: 1, score: 0 };
        for word in words {
            match keys::split(word)? {
                (key @ "movenumber", value) => rule.movenumber = keys::whole(key, value, 0..=MAX_MOVES)?,
                (key @ "movecount", value) => rule.movecount = keys::whole(key, value, 1..=MAX_MOVES)?,
                (key @ "score", value) => rule.score = keys::whole(key, value, 0..=MAX_SCORE)?,
                (key, _) => return Err(keys::unknown(key, &["movenumber", "movecount", "score"])),
            }
        }
        Ok(rule)
    }
}

/// For how many of its latest moves a side thought itself lost, winning, or level.
#[derive(Clone, Copy, Default)]
struct Streaks {
    lost: u32,
    won: u32,
    level: u32,
}

/// Watches the scores of one game.
pub struct Adjudicator {
    resign: Option<Resign>,
    draw: Option<Draw>,
    streaks: [Streaks; 2],
    last_mover: Option<Side>,
}

impl Adjudicator {
    pub fn new(resign: Option<Resign>, draw: Option<Draw>) -> Self {
        Self { resign, draw, streaks: Default::default(), last_mover: None }
    }

    /// Forgets the level scores so far. The move that is noted next is the first that counts.
    pub fn restart_draw_count(&mut self) {
        self.streaks.iter_mut().for_each(|side| side.level = 0);
    }

    /// Notes the score that came with a move. A move with none breaks every streak.
    pub fn note(&mut self, mover: Side, score: Option<Score>) {
        self.last_mover = Some(mover);
        let value = score.map(|score| match score {
            Score::Cp(value) => value.max(-i32::MAX),
            Score::Mate(plies) if plies > 0 => i32::MAX,
            Score::Mate(_) => -i32::MAX,
        });
        let (resign, draw) = (value.zip(self.resign), value.zip(self.draw));
        let extend = |streak: u32, holds: bool| if holds { streak + 1 } else { 0 };
        let Streaks { lost, won, level } = self.streaks[mover.index()];
        self.streaks[mover.index()] = Streaks {
            lost: extend(lost, resign.is_some_and(|(value, rule)| value <= -rule.score)),
            won: extend(won, resign.is_some_and(|(value, rule)| value >= rule.score)),
            level: extend(level, draw.is_some_and(|(value, rule)| value.abs() <= rule.score)),
        };
    }

    /// The verdict after this many plies, if the scores call for one. A side resigns only on a score that it has just given.
    pub fn verdict(&self, plies: usize) -> Option<Verdict> {
        let resigns = |side: &Side| {
            let (own, other) = (self.streaks[side.index()], self.streaks[(!*side).index()]);
            self.resign
                .is_some_and(|rule| own.lost >= rule.movecount && (!rule.twosided || other.won >= rule.movecount))
        };
        let is_drawn = self.draw.is_some_and(|rule| {
            plies / 2 >= rule.movenumber as usize && self.streaks.iter().all(|side| side.level >= rule.movecount)
        });
        self.last_mover.filter(resigns).map(|loser| Verdict::Win(!loser)).or(is_drawn.then_some(Verdict::Draw))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<String> {
        text.split(' ').map(String::from).collect()
    }

    /// The ply after which the game is first adjudicated, and how.
    fn first_verdict(mut judge: Adjudicator, scores: &[Option<Score>]) -> Option<(usize, Verdict)> {
        scores.iter().enumerate().find_map(|(ply, &score)| {
            judge.note(Side::BOTH[ply % 2], score);
            Some((ply + 1, judge.verdict(ply + 1)?))
        })
    }

    #[test]
    fn a_two_sided_resignation_waits_for_the_winner_to_agree() {
        let scores = [-600, 0, -500, 700, -900, 500, -500].map(|value| Some(Score::Cp(value)));
        let judge = |text| Adjudicator::new(Some(Resign::parse(&words(text)).unwrap()), None);
        let black_wins = Verdict::Win(Side::Black);
        assert_eq!(first_verdict(judge("movecount=2 score=500"), &scores), Some((3, black_wins)));
        assert_eq!(first_verdict(judge("movecount=2 score=500 twosided=true"), &scores), Some((7, black_wins)));
        assert_eq!(first_verdict(judge("score=999"), &[Some(Score::Mate(-4))]), Some((1, black_wins)));
    }

    #[test]
    fn a_draw_needs_level_scores_from_both_and_enough_moves() {
        let judge = |text| Adjudicator::new(None, Some(Draw::parse(&words(text)).unwrap()));
        let mut scores = [Some(Score::Cp(-10)); 9];
        assert_eq!(first_verdict(judge("movecount=2 score=10"), &scores), Some((4, Verdict::Draw)));
        assert_eq!(first_verdict(judge("movenumber=4 movecount=2 score=10"), &scores), Some((8, Verdict::Draw)));
        scores[2] = None;
        assert_eq!(first_verdict(judge("movecount=2 score=10"), &scores), Some((7, Verdict::Draw)));
        assert_eq!(first_verdict(judge("score=9"), &scores), None);
    }
}
