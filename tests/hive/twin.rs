//! The rules once more, word for word and with no thought of speed.

use quintile::Side;
use quintile::internal::base::rng::Rng;
use quintile::internal::games::hive::{Bug, GameType, Piece, Position};
use quintile::internal::rules::Game;
use quintile::internal::rules::grid::{Cell, HEX_DIRECTIONS};
use quintile::internal::think::search::Tactics;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone)]
struct Table(BTreeMap<Cell, Vec<Piece>>);

fn around(cell: Cell) -> impl Iterator<Item = Cell> {
    HEX_DIRECTIONS.into_iter().map(move |step| cell.offset(step))
}

fn closure(start: Cell, next: impl Fn(Cell) -> Vec<Cell>) -> BTreeSet<Cell> {
    let mut reached = BTreeSet::from([start]);
    let mut pending = vec![start];
    while let Some(cell) = pending.pop() {
        pending.extend(next(cell).into_iter().filter(|&cell| reached.insert(cell)));
    }
    reached
}

impl Table {
    fn height(&self, cell: Cell) -> usize {
        self.0.get(&cell).map_or(0, Vec::len)
    }

    fn top(&self, cell: Cell) -> Option<Piece> {
        self.0.get(&cell)?.last().copied()
    }

    /// The table without the top piece of a cell, unless that splits the hive.
    fn lifted(&self, cell: Cell) -> Option<Table> {
        let mut table = self.clone();
        table.0.get_mut(&cell)?.pop();
        table.0.retain(|_, stack| !stack.is_empty());
        let first = *table.0.keys().next()?;
        let joined = closure(first, |cell| around(cell).filter(|&next| table.height(next) > 0).collect());
        (joined.len() == table.0.len()).then_some(table)
    }

    fn can_step(&self, from: Cell, to: Cell) -> bool {
        let flanks: Vec<usize> = around(from)
            .filter(|&flank| around(to).any(|other| other == flank))
            .map(|flank| self.height(flank))
            .collect();
        let higher_end = self.height(from).max(self.height(to));
        flanks[0].min(flanks[1]) <= higher_end && higher_end + flanks[0] + flanks[1] > 0
    }

    fn steps(&self, from: Cell, onto_hive: bool) -> Vec<Cell> {
        around(from).filter(|&to| (self.height(to) > 0) == onto_hive && self.can_step(from, to)).collect()
    }

    /// The ends of the paths of three steps that enter no cell twice.
    fn three_steps(&self, from: Cell, onto_hive: [bool; 3]) -> Vec<Cell> {
        let extend = |paths: Vec<Vec<Cell>>, &onto_hive: &bool| {
            let longer = |path: Vec<Cell>| -> Vec<Vec<Cell>> {
                let steps = self.steps(path[path.len() - 1], onto_hive).into_iter();
                steps.filter(|next| !path.contains(next)).map(|next| [&path[..], &[next]].concat()).collect()
            };
            paths.into_iter().flat_map(longer).collect()
        };
        onto_hive.iter().fold(vec![vec![from]], extend).into_iter().map(|path| path[3]).collect()
    }

    fn destinations(&self, bug: Bug, from: Cell) -> Vec<Cell> {
        let jump = |step| {
            let line = std::iter::successors(Some(from.offset(step)), |cell| Some(cell.offset(step)));
            line.enumerate()
                .find(|&(_, cell)| self.height(cell) == 0)
                .filter(|&(leapt, _)| leapt > 0)
                .map(|(_, cell)| cell)
        };
        match bug {
            Bug::Queen | Bug::Pillbug => self.steps(from, false),
            Bug::Ant => closure(from, |cell| self.steps(cell, false)).into_iter().filter(|&to| to != from).collect(),
            Bug::Spider => self.three_steps(from, [false; 3]),
            Bug::Ladybug => self.three_steps(from, [true, true, false]),
            Bug::Beetle => [self.steps(from, false), self.steps(from, true)].concat(),
            Bug::Grasshopper => HEX_DIRECTIONS.into_iter().filter_map(jump).collect(),
            Bug::Mosquito => Vec::new(),
        }
    }

    fn kinds_at(&self, cell: Cell) -> Vec<Bug> {
        match self.top(cell).unwrap().bug() {
            Bug::Mosquito if self.height(cell) > 1 => vec![Bug::Beetle],
            Bug::Mosquito => around(cell).filter_map(|next| self.top(next)).map(Piece::bug).collect(),
            bug => vec![bug],
        }
    }
}

fn plain_moves(position: &Position, turn: usize, resting: Option<Piece>) -> BTreeSet<(Piece, Cell)> {
    let table = Table(position.stacks().into_iter().map(|stack| (stack.cell, stack.pieces)).collect());
    let side = position.side_to_move();
    let hand: Vec<Piece> = position.hand(side).collect();
    let has_queen_in_hand = hand.contains(&Piece::queen(side));
    let touches =
        |cell: Cell, side: Side| around(cell).any(|next| table.top(next).is_some_and(|top| top.side() == side));
    let mut open: BTreeSet<Cell> = table.0.keys().flat_map(|&cell| around(cell)).collect();
    open.retain(|&cell| table.height(cell) == 0 && (turn == 1 || (touches(cell, side) && !touches(cell, !side))));
    open.extend(table.0.is_empty().then_some(Cell::new(2, 2)));

    let mut moves = BTreeSet::new();
    for alike in hand.chunk_by(|one, next| one.bug() == next.bug()) {
        let is_queen = alike[0].bug() == Bug::Queen;
        if !(turn == 1 && is_queen || turn == 4 && has_queen_in_hand && !is_queen) {
            moves.extend(open.iter().map(|&cell| (alike[0], cell)));
        }
    }
    for &cell in table.0.keys().filter(|_| !has_queen_in_hand) {
        let piece = table.top(cell).unwrap();
        if piece.side() != side || Some(piece) == resting {
            continue;
        }
        let kinds = table.kinds_at(cell);
        if let Some(rest) = table.lifted(cell) {
            moves.extend(kinds.iter().flat_map(|&bug| rest.destinations(bug, cell)).map(|to| (piece, to)));
        }
        for from in around(cell).filter(|&from| kinds.contains(&Bug::Pillbug) && table.height(from) == 1) {
            let victim = table.top(from).unwrap();
            if let Some(rest) = table.lifted(from).filter(|rest| rest.can_step(from, cell) && Some(victim) != resting) {
                moves.extend(rest.steps(cell, false).into_iter().filter(|&to| to != from).map(|to| (victim, to)));
            }
        }
    }
    moves
}

/// Calls `check` on the positions of random games, with the turn's number and the piece that changed cell last.
/// The moves lean towards crowded cells and stacks, where the hard cases are.
fn along_random_games(games: u64, mut check: impl FnMut(&Position, usize, Option<Piece>)) {
    for seed in 0..games {
        let mut rng = Rng::new(seed);
        let mut position =
            Position::start(GameType::parse(["Base+MLP", "Base+MP", "Base"][seed as usize % 3]).unwrap());
        let mut resting = None;
        for ply in 0..120 {
            let moves = position.legal_moves();
            if moves.is_empty() {
                break;
            }
            check(&position, 1 + ply / 2, resting);
            let stacks = position.stacks();
            let crowding = |&mv: &_| {
                let to = position.move_cells(mv).map_or(Cell::new(0, 0), |cells| cells.to);
                let near = stacks.iter().filter(|stack| around(to).any(|cell| cell == stack.cell)).count();
                near + 4 * stacks.iter().filter(|stack| stack.cell == to).count()
            };
            let mv = (0..=seed % 5).map(|_| *rng.choose(&moves).unwrap()).max_by_key(crowding).unwrap();
            resting = position.move_cells(mv).filter(|cells| cells.from.is_some()).map(|cells| cells.piece);
            position = position.play(mv);
        }
    }
}

#[test]
fn the_generator_gives_the_moves_of_the_plain_rules_once_each() {
    let mut rests = 0;
    along_random_games(45, |position, turn, resting| {
        let moves = position.legal_moves();
        let mut found: Vec<_> =
            moves.iter().filter_map(|&mv| position.move_cells(mv)).map(|cells| (cells.piece, cells.to)).collect();
        found.sort();
        let expected = plain_moves(position, turn, resting);
        assert!(found.iter().eq(&expected), "{}: {found:?} against {expected:?}", position.fen());
        assert_eq!(moves.len(), expected.len().max(1), "{}", position.fen());
        let takes_a_move = |_: &Piece| expected != plain_moves(position, turn, None);
        assert_eq!(position.resting_piece(), resting.filter(takes_a_move), "{}", position.fen());
        rests += usize::from(position.resting_piece().is_some());
    });
    assert!(rests > 20, "{rests}");
}

#[test]
fn a_win_in_one_is_found_exactly_when_some_move_wins() {
    let mut wins = 0;
    along_random_games(600, |position, _, _| {
        let is_win = |&mv: &_| {
            let verdict = position.play(mv).outcome().map(|outcome| outcome.verdict);
            verdict == Some(quintile::Verdict::Win(position.side_to_move()))
        };
        assert_eq!(position.wins_at_once(), position.legal_moves().iter().any(is_win), "{}", position.fen());
        wins += usize::from(position.wins_at_once());
    });
    assert!(wins > 100, "{wins}");
}

#[test]
fn keys_are_equal_exactly_for_the_same_stacks_on_the_same_cells() {
    let mut transpositions = 0;
    along_random_games(3, |position, turn, _| {
        if turn != 12 {
            return;
        }
        let mut seen: BTreeMap<u64, Position> = BTreeMap::new();
        let mut ends = vec![*position];
        for _ in 0..3 {
            let children = |parent: &Position| -> Vec<Position> {
                let moves = parent.legal_moves();
                moves.iter().rev().take(12).chain(moves.first()).map(|&mv| parent.play(mv)).collect()
            };
            ends = ends.iter().flat_map(children).collect();
        }
        for end in ends {
            if let Some(earlier) = seen.insert(end.key(), end) {
                assert!(end.repeats(&earlier), "{} and {}", end.fen(), earlier.fen());
                transpositions += 1;
            }
        }
        let few: Vec<&Position> = seen.values().take(60).collect();
        for (index, one) in few.iter().enumerate() {
            assert!(
                few[..index].iter().all(|other| !one.repeats(other) || one.repetition_key() == other.repetition_key())
            );
        }
    });
    assert!(transpositions > 10, "{transpositions}");
}
