//! How each round's games begin: from a book, or with seeded random moves.

use super::arbiter::{Arbiter, Standing};
use super::book::{Book, Opening};
use super::table::{Halt, Table};
use crate::rng::Rng;

/// How often random moves may end the game before a shorter opening is settled for.
const ATTEMPTS: usize = 200;

pub enum Openings {
    Book(Book),
    Random { plies: usize, seed: u64 },
}

impl Openings {
    /// The FEN from which a round starts, unless that is the start position.
    pub fn fen(&self, round: u64) -> Option<&str> {
        match self {
            Self::Book(book) => book.for_round(round).fen,
            Self::Random { .. } => None,
        }
    }

    /// Begins a game with the round's opening, of which at most `max_plies` moves are made.
    pub fn begin(
        &self,
        round: u64,
        max_plies: usize,
        arbiter: &mut dyn Arbiter,
        table: &mut Table,
    ) -> Result<(), Halt> {
        // Where it can, the opening comes first, so that it is in the record even if an engine fails at once.
        if !arbiter.consults_engines() {
            self.play(round, max_plies, arbiter, table)?;
            return table.new_game();
        }
        table.new_game()?;
        self.play(round, max_plies, arbiter, table)
    }

    pub fn play(&self, round: u64, max_plies: usize, arbiter: &mut dyn Arbiter, table: &mut Table) -> Result<(), Halt> {
        match *self {
            Self::Book(ref book) => {
                let Opening { fen, moves } = book.for_round(round);
                replay(arbiter, table, fen, moves.split_whitespace().take(max_plies))
            }
            Self::Random { plies, seed } => wander(arbiter, table, plies.min(max_plies), &mut Rng::stream(seed, round)),
        }
    }
}

/// Makes random moves that leave the game unfinished: `plies` of them, or as many as could be found.
fn wander(arbiter: &mut dyn Arbiter, table: &mut Table, plies: usize, rng: &mut Rng) -> Result<(), Halt> {
    let mut longest: Vec<String> = Vec::new();
    for _ in 0..ATTEMPTS {
        set_up(arbiter, table, None)?;
        while let Standing::ToMove(_) = arbiter.standing(table)? {
            if table.moves.len() == plies {
                return Ok(());
            }
            // By name, so that a seed's openings do not depend on the order in which moves are generated.
            let mut moves = arbiter.legal_moves(table)?;
            moves.sort_unstable();
            let no_moves = || Halt::Disagreement("'query moves' lists no move, though the game is not over".into());
            arbiter.play(table, rng.choose(&moves).ok_or_else(no_moves)?)?.map_err(refused)?;
        }
        if table.moves.len() > longest.len() + 1 {
            longest = table.moves[..table.moves.len() - 1].into();
        }
    }
    replay(arbiter, table, None, longest.iter().map(String::as_str))
}

fn replay<'a>(
    arbiter: &mut dyn Arbiter,
    table: &mut Table,
    fen: Option<&str>,
    mut moves: impl Iterator<Item = &'a str>,
) -> Result<(), Halt> {
    set_up(arbiter, table, fen)?;
    moves.try_for_each(|name| arbiter.play(table, name)?.map_err(refused))
}

fn set_up(arbiter: &mut dyn Arbiter, table: &mut Table, fen: Option<&str>) -> Result<(), Halt> {
    arbiter.set_up(table, fen).map_err(refused)
}

/// Openings are checked before play, so only engines that differ on the rules can come to this.
fn refused(cause: String) -> Halt {
    Halt::Disagreement(format!("the opening was refused: {cause}"))
}
