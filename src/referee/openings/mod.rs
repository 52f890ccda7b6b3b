//! How each round's games begin: with an opening of the book, seeded random moves, or one after the other.

mod args;
mod book;
mod check;

pub use args::OpeningArgs;
pub use book::named_game;

use super::game::{Arbiter, GameTable, Halt, Standing};
use super::rules::Rules;
use crate::base::rng::Rng;
use book::{Book, Opening};

/// How often random moves may end the game before a shorter opening is settled for.
const ATTEMPTS: usize = 200;

pub struct Openings {
    pub book: Option<Book>,
    pub random_plies: usize,
    pub seed: u64,
}

impl Openings {
    /// How many moves of a round's opening come from the book, if there is one.
    pub fn book_plies(&self, round: u64) -> Option<usize> {
        self.book.as_ref().map(|book| book.for_round(round).moves.split_whitespace().count())
    }

    /// Puts the round's opening on the table, of which at most `max_plies` moves are made.
    pub fn play(
        &self,
        rules: &Rules,
        round: u64,
        max_plies: usize,
        arbiter: &mut dyn Arbiter,
        table: &mut GameTable,
    ) -> Result<(), Halt> {
        let mut rng = Rng::stream(self.seed, round);
        let drawn_start = if self.book.is_none() { rules.random_start(&mut rng) } else { None };
        let bookless = Opening { fen: drawn_start.as_deref(), moves: "" };
        let Opening { fen, moves } = self.book.as_ref().map_or(bookless, |book| book.for_round(round));
        let moves: Vec<&str> = moves.split_whitespace().take(max_plies).collect();
        if self.random_plies == 0 {
            return replay(arbiter, table, fen, &moves);
        }
        let plies = (moves.len() + self.random_plies).min(max_plies);
        let mut longest: Vec<String> = moves.iter().map(|&name| name.into()).collect();
        for _ in 0..ATTEMPTS {
            replay(arbiter, table, fen, &moves)?;
            if wander(arbiter, table, plies, &mut rng)? {
                return Ok(());
            }
            if let Some((_, unfinished)) =
                table.position.moves().split_last().filter(|(_, run)| run.len() > longest.len())
            {
                longest = unfinished.into();
            }
        }
        replay(arbiter, table, fen, &longest.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

/// Makes random moves until the game has this many plies. Returns `false` if they end it.
fn wander(arbiter: &mut dyn Arbiter, table: &mut GameTable, plies: usize, rng: &mut Rng) -> Result<bool, Halt> {
    while let Standing::ToMove(_) = arbiter.standing(table)? {
        if table.position.plies() == plies {
            return Ok(true);
        }
        // By name, so that a seed's openings do not depend on the order in which moves are generated.
        let mut moves = arbiter.legal_moves(table)?;
        moves.sort_unstable();
        let no_moves = || Halt::Disagreement("'query moves' lists no move, though the game is not over".into());
        arbiter.play(table, rng.choose(&moves).ok_or_else(no_moves)?)?.map_err(refused)?;
    }
    Ok(false)
}

fn replay(arbiter: &mut dyn Arbiter, table: &mut GameTable, fen: Option<&str>, moves: &[&str]) -> Result<(), Halt> {
    arbiter.set_up(table, fen).map_err(refused)?;
    moves.iter().try_for_each(|name| arbiter.play(table, name)?.map_err(refused))
}

/// Openings are checked before play, so only engines that differ on the rules can come to this.
fn refused(cause: String) -> Halt {
    Halt::Disagreement(format!("the opening was refused: {cause}"))
}
