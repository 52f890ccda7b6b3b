//! A game as UHP sees it. A repetition is reported as a draw, yet play may go on: MzingaViewer has no such rule.

use anyhow::{Result, anyhow, ensure};
use quintile::internal::games::hive::{GameType, Position};
use quintile::internal::rules::MAX_GAME_PLIES;
use quintile::{GameError, Outcome, Play, Side, Variant, Verdict};

pub struct UhpGame {
    game_type: GameType,
    variant: Variant,
    /// The parts of the game that each ended in a repetition, and the part since.
    drawn_parts: Vec<Play>,
    current: Play,
    move_strings: Vec<String>,
}

impl UhpGame {
    /// Reads a GameTypeString or a GameString.
    pub fn parse(text: &str) -> Result<Self> {
        let (start, moves) = Position::read_game_string(text).map_err(anyhow::Error::msg)?;
        let game_type = start.game_type();
        let variant = Variant::parse(&game_type.to_string())?;
        let mut game =
            Self { game_type, current: variant.start(), variant, drawn_parts: Vec::new(), move_strings: Vec::new() };
        for (text, number) in moves.into_iter().zip(1..) {
            game.play(text).map_err(|cause| anyhow!("move {number} of the GameString: {cause}"))?;
        }
        Ok(game)
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The game since its last repetition, finished only if a queen is surrounded.
    pub fn current(&self) -> &Play {
        &self.current
    }

    /// The game, if it can go on.
    pub fn unfinished(&self) -> Result<&Play> {
        ensure!(self.current.outcome().is_none(), "the game is over; use undo or newgame");
        Ok(&self.current)
    }

    /// Refuses a game that can take no further move.
    pub fn check_room(&self) -> Result<(), String> {
        if self.move_strings.len() == MAX_GAME_PLIES {
            return Err(format!("a game may have at most {MAX_GAME_PLIES} moves"));
        }
        Ok(())
    }

    /// The error is the cause, for people.
    pub fn play(&mut self, text: &str) -> Result<(), String> {
        self.check_room()?;
        let explain = |error: GameError| match error {
            GameError::IllegalMove { name, cause: Some(cause), .. } => format!("{name}: {cause}"),
            other => other.to_string(),
        };
        let move_string = self.current.move_text(text).map_err(explain)?;
        self.current.play(&move_string).map_err(explain)?;
        self.move_strings.push(move_string);
        if self.current.outcome() == Some(Outcome::REPETITION) {
            let fresh = self.variant.position(&self.current.fen()).map_err(explain)?;
            self.drawn_parts.push(std::mem::replace(&mut self.current, fresh));
        }
        Ok(())
    }

    pub fn undo(&mut self, mut plies: usize) -> Result<()> {
        let made = self.move_strings.len();
        ensure!(made > 0, "no move has been made");
        ensure!((1..=made).contains(&plies), "the number of moves to undo must be from 1 to {made}");
        self.move_strings.truncate(made - plies);
        while plies > self.current.plies()
            && let Some(earlier) = self.drawn_parts.pop()
        {
            plies -= std::mem::replace(&mut self.current, earlier).plies();
        }
        self.current.truncate(self.current.plies() - plies);
        Ok(())
    }

    pub fn game_string(&self) -> String {
        let state = match self.current.outcome().map(|outcome| outcome.verdict) {
            Some(Verdict::Win(Side::White)) => "WhiteWins",
            Some(Verdict::Win(Side::Black)) => "BlackWins",
            Some(Verdict::Draw) => "Draw",
            None if self.move_strings.is_empty() => "NotStarted",
            None if self.current.plies() == 0 => "Draw",
            None => "InProgress",
        };
        let head = format!("{};{state};{}", self.game_type, Position::turn_after(self.move_strings.len()));
        self.move_strings.iter().fold(head, |text, move_string| text + ";" + move_string)
    }
}
