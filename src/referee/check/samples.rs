//! Seeded games in which to compare an engine with the rules. Random play alone seldom reaches the rarer rules.

use crate::base::rng::Rng;
use crate::referee::Board;

const MAX_PLIES: usize = 160;

/// How many moves are tried as the way back to an earlier position.
const RETURNS_TRIED: usize = 4;

/// What the players of a sample are after.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    /// They move at random, and end the game when they can.
    Ending,
    /// Each keeps to the moves that have some letters in their names, and puts off the end. That crowds one file or
    /// one piece, and so brings captures, stacks and overlong lines.
    Crowding,
    /// After a while they go back to earlier positions.
    Repetition,
}

/// The moves of sample number `index`, made from `board`'s position.
pub fn sample_game(board: &mut dyn Board, index: u64) -> Vec<String> {
    let aim = [Aim::Ending, Aim::Crowding, Aim::Repetition, Aim::Crowding][index as usize % 4];
    let mut rng = Rng::new(index);
    let free_plies = rng.below(MAX_PLIES / 3);
    let mut themes = [String::new(), String::new()];
    let mut keys = vec![board.key()];
    let mut moves: Vec<String> = Vec::new();
    while moves.len() < MAX_PLIES && board.outcome().is_none() {
        let mut legal = board.legal_moves();
        legal.sort_unstable();
        rng.shuffle(&mut legal);
        let theme = &mut themes[board.side_to_move().index()];
        let chosen = match aim {
            Aim::Ending => find(board, &legal, |after| after.outcome().is_some()),
            Aim::Crowding => crowding_move(board, &mut legal, theme, &mut rng),
            Aim::Repetition if moves.len() > free_plies => repeating_move(board, &mut legal, &moves, &keys),
            Aim::Repetition => find(board, &legal, |after| after.outcome().is_none()),
        };
        let Some(Ok(name)) = chosen.as_ref().or(legal.first()).map(|name| board.play(name)) else { break };
        moves.push(name);
        keys.push(board.key());
    }
    moves
}

/// The first move that leads to a wanted position.
fn find(board: &mut dyn Board, moves: &[String], mut is_wanted: impl FnMut(&mut dyn Board) -> bool) -> Option<String> {
    let leads_there = |name: &&String| {
        board.play(name).is_ok() && {
            let is_there = is_wanted(board);
            board.undo();
            is_there
        }
    };
    moves.iter().find(leads_there).cloned()
}

fn crowding_move(board: &mut dyn Board, legal: &mut [String], theme: &mut String, rng: &mut Rng) -> Option<String> {
    if theme.is_empty() || !legal.iter().any(|name| name.contains(&*theme)) {
        let name = legal.first()?;
        *theme = name.chars().skip(rng.below(name.len())).take(1 + rng.below(2)).collect();
    }
    // The shortest names are those of new pieces.
    legal.sort_by_key(|name| (!name.contains(&*theme), name.len()));
    find(board, legal, |after| after.outcome().is_none())
}

fn repeating_move(board: &mut dyn Board, legal: &mut [String], moves: &[String], keys: &[u64]) -> Option<String> {
    let is_repeated = |after: &mut dyn Board| keys.contains(&after.key());
    if let Some(name) = find(board, legal, is_repeated) {
        return Some(name);
    }
    // The way back has a name much like that of the side's last move. Failing that, a long name is likely a piece
    // that moves and can come back.
    let last = moves.iter().nth_back(1)?;
    let likeness = |name: &String| last.chars().filter(|&letter| name.contains(letter)).count();
    legal.sort_by_key(|name| std::cmp::Reverse(likeness(name)));
    let can_be_repeated = |after: &mut dyn Board| {
        let replies = after.legal_moves();
        find(after, &replies, is_repeated).is_some()
    };
    find(board, &legal[..legal.len().min(RETURNS_TRIED)], can_be_repeated)
        .or_else(|| legal.iter().max_by_key(|name| name.len()).cloned())
}
