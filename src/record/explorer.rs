//! What was played from a position, how often, and with what results.

use super::GameResult;
use crate::games::Play;
use crate::rules::Side;
use serde::Serialize;
use std::collections::HashMap;

/// The games that went on in one way.
#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize)]
pub struct Continuation {
    /// From the position as it was given. Games that only reach the same place, or its image, count too.
    pub moves: Vec<String>,
    /// Those with no result are in none of the three counts after it.
    pub games: u64,
    pub p1win: u64,
    pub p2win: u64,
    pub draw: u64,
}

/// What an explorer needs to know of a game.
pub struct Course<'a, Name, Keys> {
    pub first_side: Side,
    pub moves: &'a [Name],
    /// Gives the symmetry key of the position after so many moves.
    pub key_after: Keys,
    pub result: GameResult,
}

/// Takes games one at a time, in memory that grows only with the number of different continuations.
pub struct Explorer {
    position: Play,
    key: u64,
    plies: usize,
    /// By their length, and the symmetry key of where they lead.
    continuations: HashMap<(usize, u64), Continuation>,
}

impl Explorer {
    /// Follows each game for so many plies from the last position of `position`, or to its end if that comes first.
    pub fn new(mut position: Play, plies: usize) -> Self {
        position.begin_record();
        Self { key: position.symmetry_key(), position, plies, continuations: HashMap::new() }
    }

    /// Counts a game under the same rules, from the first time that it stands in the position or in an image of it.
    pub fn add(&mut self, game: &Play, moves: &[String], result: GameResult) {
        let key_after = |ply| game.symmetry_key_at(ply);
        self.add_course(Course { first_side: first_side(game), moves, key_after, result });
    }

    /// Like [`Self::add`], for a game whose keys are known already.
    pub fn add_course(&mut self, course: Course<'_, impl AsRef<str>, impl Fn(usize) -> u64>) {
        let Course { first_side, moves, key_after, result } = course;
        let mut plies_of_side = (usize::from(first_side != self.position.side_to_move())..moves.len()).step_by(2);
        let Some(first) = plies_of_side.find(|&ply| key_after(ply) == self.key) else { return };
        let last = moves.len().min(first + self.plies);
        let continuation = self.continuations.entry((last - first, key_after(last))).or_default();
        if continuation.games == 0 {
            let before = self.position.plies();
            let steps = (first..last).map(|ply| (moves[ply].as_ref(), key_after(ply + 1)));
            continuation.moves = steps.map(|(name, key)| play_towards(&mut self.position, name, key)).collect();
            self.position.truncate(before);
        }
        continuation.games += 1;
        continuation.p1win += u64::from(result == GameResult::P1Win);
        continuation.p2win += u64::from(result == GameResult::P2Win);
        continuation.draw += u64::from(result == GameResult::Draw);
    }

    /// The commonest first.
    pub fn into_continuations(self) -> Vec<Continuation> {
        let mut all: Vec<Continuation> = self.continuations.into_values().collect();
        all.sort_by(|one, other| other.games.cmp(&one.games).then_with(|| one.moves.cmp(&other.moves)));
        all
    }
}

pub fn first_side(game: &Play) -> Side {
    if game.plies().is_multiple_of(2) { game.side_to_move() } else { !game.side_to_move() }
}

/// Makes the move that leads to an image of the position with this key. `name` is that move in a game that may be
/// turned or mirrored, and so is only the first to try.
fn play_towards(position: &mut Play, name: &str, key: u64) -> String {
    let plies = position.plies();
    let attempt = |position: &mut Play, name: &str| {
        position.truncate(plies);
        position.play(name).ok().filter(|_| position.symmetry_key() == key)
    };
    attempt(position, name).unwrap_or_else(|| {
        position.truncate(plies);
        position.legal_moves().iter().find_map(|other| attempt(position, other)).unwrap_or_else(|| name.into())
    })
}
