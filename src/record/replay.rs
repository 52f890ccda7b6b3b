//! Checking a stored game by its rules, which alone can tell where one move ends and the next begins.

use super::shape::Shape;
use super::{ReadError, Source, StoredGame, Token, line, without_marks};
use crate::base::text::excerpt;
use crate::games::{Play, Variant};
use crate::rules::{GameError, Side};

impl StoredGame {
    /// Plays the game through, under the rules that it names or else under `default`.
    ///
    /// Afterwards `fen` is a plain FEN, `moves` holds one standard name for each move, and the notes agree with it.
    pub fn replay(&mut self, default: &Variant) -> Result<(Variant, Play), ReadError> {
        self.replay_opening(default, usize::MAX)
    }

    /// Like [`Self::replay`], but drops all that follows the first `most_plies` moves.
    pub fn replay_opening(&mut self, default: &Variant, most_plies: usize) -> Result<(Variant, Play), ReadError> {
        let variant = match self.game.as_deref().map(|name| name.strip_prefix("ugi:").unwrap_or(name)) {
            Some(name) if name != default.name() => Variant::parse(name).map_err(|error| self.refusal(error))?,
            _ => default.clone(),
        };
        let mut play = match &self.fen {
            Some(fen) => variant.position(fen).map_err(|error| self.refusal(format!("{error}{}", self.advice())))?,
            None => variant.start(),
        };
        // A GameString brings moves of its own.
        if play.plies() > 0 || self.fen.as_deref().and_then(line::game_of_game_string).is_some() {
            self.fen = Some(play.first_fen()).filter(|fen| *fen != variant.start().fen());
            play.truncate(most_plies);
        }
        let first_side = if play.plies() % 2 == 0 { play.side_to_move() } else { !play.side_to_move() };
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
        if self.source == Source::Pgn {
            self.renumber_annotations(&moves_before, marks);
            self.read_comments();
            self.check_move_numbers(first_side)?;
        }
        self.opening_plies = self.opening_plies.min(self.moves.len());
        self.notes.truncate(self.moves.len());
        Ok((variant, play))
    }

    /// Plays a move, which in PGN may have a mark such as `+=` joined to it. Gives its name, and that mark.
    pub(super) fn play_marked(&self, play: &mut Play, word: &str) -> Result<(String, Option<&'static str>), String> {
        let error = match play.play(word) {
            Ok(name) => return Ok((name, None)),
            Err(error @ GameError::IllegalMove { .. }) if self.source == Source::Pgn => error,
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

    /// The way out, if the line that gave a bad FEN may have been meant as something else.
    fn advice(&self) -> &'static str {
        let is_unclear = self.fen.as_deref().is_some_and(|fen| Shape::of(fen, fen) == Shape::Unclear);
        match self.source == Source::PositionLine && self.line > 0 && is_unclear {
            true => "; if this line is a title, put '#' before it, and if it is moves, 'startpos moves'",
            false => "",
        }
    }
}
