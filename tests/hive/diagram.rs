//! Positions drawn as text. Each line is a rank, and its cells lie between those of the lines above and below.
//!
//! `.` is an empty cell, `wQ^bB1` a stack from the ground up, and `*` marks a cell, empty or not.

use quintile::internal::games::hive::{GameType, Piece, Position};
use quintile::internal::rules::Game;
use quintile::internal::rules::grid::Cell;
use std::collections::{BTreeMap, BTreeSet};

const CELL_WIDTH: i32 = 8;

pub struct Diagram {
    pub position: Position,
    marked: BTreeSet<Cell>,
}

/// A position of Base+MLP with White to move.
pub fn diagram(text: &str) -> Diagram {
    with_resting(text, "-")
}

pub fn with_resting(text: &str, resting: &str) -> Diagram {
    let mut words = BTreeMap::new();
    for (line, rank) in text.lines().rev().zip(0..) {
        for word in line.split_whitespace() {
            let column = (word.as_ptr() as usize - line.as_ptr() as usize) as i32;
            words.insert(Cell::new((column + CELL_WIDTH / 2 * rank) / CELL_WIDTH, rank), word);
        }
    }
    let in_fen = |cell: Cell| match words.get(&cell).map_or("", |word| word.trim_end_matches('*')) {
        "" => ".".to_owned(),
        stack if stack.contains('^') => format!("({})", stack.replace('^', "")),
        other => other.to_owned(),
    };
    let ranks: Vec<String> =
        (0..8).rev().map(|rank| (0..12).map(|file| in_fen(Cell::new(file, rank))).collect()).collect();
    let position = Position::start(GameType::BASE).parse_fen(&[&ranks.join("/"), "w", "Base+MLP", resting]).unwrap();
    let shift = Cell::shift_to_b2(words.iter().filter(|(_, word)| word.len() > 1).map(|(&cell, _)| cell));
    let marked = words.iter().filter(|(_, word)| word.ends_with('*')).map(|(cell, _)| cell.offset(shift)).collect();
    Diagram { position, marked }
}

impl Diagram {
    /// The legal moves take this piece to the marked cells, and to no others.
    #[track_caller]
    pub fn moves(&self, name: &str) -> &Self {
        let piece = Piece::parse(name).unwrap();
        let moves = self.position.legal_moves().into_iter().filter_map(|mv| self.position.move_cells(mv));
        let reached: BTreeSet<Cell> = moves.filter(|cells| cells.piece == piece).map(|cells| cells.to).collect();
        assert_eq!(reached, self.marked, "{name} in {}", self.position.fen());
        self
    }

    #[track_caller]
    pub fn refuses(&self, text: &str, cause: &str) -> &Self {
        let found = self.position.parse_move(text).expect_err(text).cause().unwrap();
        assert!(found.contains(cause), "{text}: {found}");
        self
    }

    #[track_caller]
    pub fn after(&self, text: &str) -> Position {
        self.position.play(self.position.parse_move(text).unwrap())
    }
}
