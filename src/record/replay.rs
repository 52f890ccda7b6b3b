//! Checking a stored game by its rules, which alone can tell where one move ends and the next begins.

use super::shape::Shape;
use super::{GameResult, ReadError, Source, StoredGame, Token, first_side, foreign, line, trx, without_marks};
use crate::base::text::excerpt;
use crate::games::{Play, Variant};
use crate::rules::{Side, Verdict};

const NO_MOVES: &str = "this is a result with no moves and no position; 'quintile-referee ratings' reads those";

impl StoredGame {
    /// Plays the game through, under the rules that it names or else under `default`. It is taken as it was played,
    /// even against a rule that only tournaments have.
    ///
    /// Afterwards `fen` is a plain FEN, `moves` holds one standard name for each move, and the notes agree with it.
    pub fn replay(&mut self, default: &Variant) -> Result<(Variant, Play), ReadError> {
        let variant = self.variant(default)?;
        let is_game_string = self.has_game_string() && self.moves.is_empty();
        let mut start = variant.start();
        start.begin_record();
        let mut play = self.replay_from(start, usize::MAX)?;
        play.end_record(matches!(self.result.verdict(), Some(Verdict::Win(_))));
        if is_game_string {
            self.settle_result(&play)?;
        }
        Ok((variant, play))
    }

    /// Like [`Self::replay`], for a game that is to go on: every rule holds, and only `most_plies` moves are kept.
    pub fn replay_opening(&mut self, default: &Variant, most_plies: usize) -> Result<(Variant, Play), ReadError> {
        let variant = self.variant(default)?;
        self.replay_from(variant.start(), most_plies).map(|play| (variant, play))
    }

    /// The games under whose rules one that names none can be read.
    pub fn fitting_rules(&self) -> Vec<Variant> {
        let fits = |rules: &Variant| self.clone().replay(rules).is_ok_and(|(read, _)| read == *rules);
        Variant::rule_sets().filter(|rules| self.game.is_none() && fits(rules)).collect()
    }

    fn variant(&self, default: &Variant) -> Result<Variant, ReadError> {
        match self.game.as_deref().map(|name| name.strip_prefix("ugi:").unwrap_or(name)) {
            _ if self.source == Source::Results => Err(self.refusal(NO_MOVES)),
            Some(name) => default.or_named(name).map_err(|error| self.refusal(error)),
            None if self.source == Source::Trx && default.listing().name != trx::GAME => {
                default.or_named(trx::GAME).map_err(|error| self.refusal(error))
            }
            None => Ok(default.clone()),
        }
    }

    fn has_game_string(&self) -> bool {
        self.game.is_some() && self.fen.as_deref().is_some_and(line::is_like_game_string)
    }

    fn replay_from(&mut self, start: Play, most_plies: usize) -> Result<Play, ReadError> {
        let usual_fen = self.fen.as_ref().map(|_| start.fen());
        let mut play = match &self.fen {
            Some(fen) => start.followed_by(fen).map_err(|error| self.refusal(self.with_advice(error.to_string())))?,
            None => start,
        };
        // A GameString brings moves of its own.
        if play.plies() > 0 || self.has_game_string() {
            self.fen = Some(play.first_fen()).filter(|fen| Some(fen) != usual_fen.as_ref());
            play.truncate(most_plies);
        }
        let first_side = first_side(&play);
        let mut names = play.moves();
        let mut moves_before = vec![names.len()];
        let mut marks = Vec::new();
        let mut words = self.moves.iter();
        while let Some(word) = words.next().filter(|_| names.len() < most_plies) {
            let second_half = if play.is_half_a_move(word) { words.next() } else { None };
            let joined = second_half.map(|rest| format!("{word} {rest}"));
            let (name, mark) =
                self.play_marked(&mut play, joined.as_ref().unwrap_or(word)).map_err(|cause| self.refusal(cause))?;
            names.push(name);
            marks.extend(mark.map(|mark| (names.len(), Token::Mark(mark.into()))));
            moves_before.extend(std::iter::repeat_n(names.len(), 1 + usize::from(joined.is_some())));
        }
        self.moves = names;
        if self.source.has_annotations() {
            self.renumber_annotations(&moves_before, marks);
            self.read_comments();
            self.check_move_numbers(first_side)?;
        }
        self.opening_plies = self.opening_plies.min(self.moves.len());
        self.notes.truncate(self.moves.len());
        Ok(play)
    }

    /// Plays a move, which in PGN may have a mark such as `+=` joined to it. Gives its name, and that mark.
    pub(super) fn play_marked(&self, play: &mut Play, word: &str) -> Result<(String, Option<&'static str>), String> {
        let error = match play.play(word) {
            Ok(name) => return Ok((name, None)),
            Err(error) if self.source.has_annotations() => error,
            Err(error) => return Err(error.to_string()),
        };
        let mut readings = without_marks(word).filter_map(|(stem, mark)| Some((play.check_move(stem).ok()?, mark)));
        let (name, mark) = readings.next().ok_or_else(|| error.to_string())?;
        if let Some((other, other_mark)) = readings.find(|(other, _)| *other != name) {
            let word = excerpt(word);
            return Err(format!(
                "'{word}' may be {name} with the mark {mark}, or {other} with {other_mark}; put a space before the mark"
            ));
        }
        drop(readings);
        Ok((play.play(&name).map_err(|error| error.to_string())?, Some(mark)))
    }

    /// Refuses a game whose move numbers do not fit its moves, since some of those may be missing.
    ///
    /// The numbers may count pairs of moves or, if each move has one, single moves. After a FEN they begin anywhere.
    pub fn check_move_numbers(&self, first_side: Side) -> Result<(), ReadError> {
        let mut numbered: Vec<usize> = self
            .main_line()
            .filter(|(_, token)| matches!(token, Token::Number { value: Some(_), .. }))
            .map(|(ply, _)| ply)
            .collect();
        numbered.dedup();
        let is_each_numbered = numbered.into_iter().take(self.moves.len()).eq(0..self.moves.len());
        // Each way to count, with its number for the first move once that is known.
        let first = self.fen.is_none().then_some(1);
        let in_pairs: fn(i64) -> i64 = |ply| ply / 2;
        let mut ways = vec![(in_pairs, first)];
        if self.fen.is_some() {
            ways.push((|ply| (ply + 1) / 2, first));
        }
        if is_each_numbered {
            ways.push((|ply| ply, first));
        }
        for (ply, token) in self.main_line() {
            let &Token::Number { value, dots } = token else { continue };
            let is_white = (ply % 2 == 0) == (first_side == Side::White);
            if let Some(value) = value.map(i64::from) {
                ways.retain_mut(|(count, first)| {
                    *first.get_or_insert(value - count(ply as i64)) == value - count(ply as i64)
                });
            }
            if ways.is_empty() || is_white && dots >= 3 {
                let number =
                    format!("{}{}", value.map_or(String::new(), |value| value.to_string()), ".".repeat(dots.min(3)));
                let side = if is_white { Side::White } else { Side::Black };
                return Err(self.refusal(format!(
                    "'{number}' stands before ply {}, which is {side}'s: either the number is wrong, or moves or a FEN tag are missing",
                    ply + 1
                )));
            }
        }
        Ok(())
    }

    /// Adds the way out, if the line that gave a bad FEN may have been meant as something else.
    fn with_advice(&self, error: String) -> String {
        match self.fen.as_deref().filter(|_| self.source == Source::PositionLine && self.line > 0) {
            Some(line) if foreign::is_prose(line) => "this line is prose, not a position; put '#' before it".into(),
            Some(line) if Shape::of(line, line) == Shape::Unclear => {
                error + "; if this line is a title, put '#' before it, and if it is moves, 'startpos moves'"
            }
            _ => error,
        }
    }
}

/// Replays the games of one file for a command that has no `--game`, and that also takes games whose rules we lack.
#[derive(Default)]
pub struct Examiner {
    /// What the games that name none may be: the rules that fit the first of them.
    likely: Option<Vec<Variant>>,
    last_named: Option<Variant>,
}

impl Examiner {
    /// The rules that a game names, if we have them.
    pub fn named_rules(&mut self, game: &StoredGame) -> Option<&Variant> {
        let name = game.game.as_deref()?;
        if self.last_named.as_ref().is_none_or(|last| last.name() != name) {
            self.last_named = Variant::parse(name).ok();
        }
        self.last_named.as_ref()
    }

    /// Gives the moves their standard names. `None` if no rules are known to fit.
    pub fn examine(&mut self, game: &mut StoredGame) -> Result<Option<Play>, ReadError> {
        if game.moves.is_empty() && !game.has_game_string() {
            return Ok(None);
        }
        if game.game.is_some() {
            let Some(rules) = self.named_rules(game) else { return Ok(None) };
            return game.replay(rules).map(|(_, play)| Some(play));
        }
        let replayed = |rules: &Variant| {
            let mut copy = game.clone();
            let (_, play) = copy.replay(rules).ok()?;
            // Rules that were only guessed decide no result.
            let is_fitting = copy.result == GameResult::None || copy.settle_result(&play).is_ok();
            is_fitting.then_some((copy, play))
        };
        let readings = self.likely.get_or_insert_with(|| game.fitting_rules()).iter().filter_map(replayed);
        let Some((copy, play)) = readings.min_by_key(|(_, play)| play.outcome().is_none()) else { return Ok(None) };
        *game = copy;
        Ok(Some(play))
    }
}
