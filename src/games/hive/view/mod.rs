//! Hive's picture. A move is a click on a piece, in the hand or on the table, and then on its new cell.
//! A throw is clicked as a move of the piece that is thrown.

mod bugs;
mod tiles;

use super::{Bug, Move, MoveCells, Piece, Position, Stack};
use crate::rules::grid::HEX_DIRECTIONS;
use crate::rules::{Game, Side};
use crate::view::{Cell, Click, Draw, Ground, Hand, Naming, Picture, Rule, Shape, Spot, Surface, margin};
use tiles::{surrounded, tile};

/// What a MoveString writes before and after a piece for its neighbour in each of [`HEX_DIRECTIONS`].
const MARKS: [(&str, &str); 6] = [("", "-"), ("", "/"), ("\\", ""), ("-", ""), ("/", ""), ("", "\\")];

/// The cell of a game's first piece.
const FIRST_CELL: Spot = Spot::new(1, 1);

impl Position {
    fn occupied_cell(&self, Stack { cell, pieces }: &Stack) -> Option<Cell> {
        let (&top, below) = pieces.split_last()?;
        let has_lost = |piece: Piece| piece.bug() == Bug::Queen && self.is_surrounded(piece.side());
        let drawn = |piece: Piece| if has_lost(piece) { surrounded(piece) } else { tile(piece) };
        Some(Cell {
            covered: below.iter().copied().map(drawn).collect(),
            ..Cell::named((*cell).into(), top.to_string(), Ground::Table, Some(drawn(top)))
        })
    }

    /// Every kind of the game, so that each keeps its place as the hand empties.
    fn hands(&self, side: Side) -> Vec<Hand> {
        let all: Vec<Piece> = Position::start(self.game_type()).hand(side).collect();
        let hand = |kind: &[Piece]| {
            let bug = kind[0].bug();
            let held: Vec<Piece> = self.hand(side).filter(|piece| piece.bug() == bug).collect();
            Hand {
                choice: Some(bug as u8),
                names: held.iter().map(Piece::to_string).collect(),
                ..Hand::new(side, bug.word(), tile(*held.first().unwrap_or(&kind[0])), held.len() as u32)
            }
        };
        all.chunk_by(|one, other| one.bug() == other.bug()).map(hand).collect()
    }

    fn prompt(&self) -> &'static str {
        let moves = self.legal_moves();
        let held: Vec<Piece> = self.hand(self.side).collect();
        let (placed, moved): (Vec<Piece>, Vec<Piece>) =
            moves.iter().filter(|&&mv| mv != Move::PASS).map(|mv| mv.piece()).partition(|piece| held.contains(piece));
        match (placed.is_empty(), moved.is_empty()) {
            (true, true) => "You can only pass",
            (true, false) => "Pick a piece to move",
            (false, false) => "Pick a piece from your hand, or one to move",
            (false, true) if placed.iter().all(|piece| piece.bug() == Bug::Queen) => "You must place your queen",
            (false, true) => "Pick a piece from your hand",
        }
    }

    /// The cells round each queen that has lost.
    fn surrounding_cells(&self, stacks: &[Stack]) -> Vec<Spot> {
        let queens = Side::BOTH.into_iter().filter(|&side| self.is_surrounded(side)).map(Piece::queen);
        let cells = queens.filter_map(|queen| stacks.iter().find(|stack| stack.pieces.contains(&queen)));
        cells.flat_map(|stack| HEX_DIRECTIONS.map(|step| stack.cell.offset(step).into())).collect()
    }
}

/// An empty cell, named by one of its neighbours.
fn bare_cell(spot: Spot, occupied: &[Cell]) -> Cell {
    let name = HEX_DIRECTIONS.into_iter().zip(MARKS).find_map(|((x, y), (before, after))| {
        let neighbour = occupied.iter().find(|cell| cell.spot + Spot::new(x, y) == spot)?;
        Some(format!("{before}{}{after}", neighbour.name))
    });
    Cell::named(spot, name.unwrap_or_else(|| "centre".into()), Ground::Table, None)
}

/// How a bug moves, and a position that shows it, with the piece to pick there.
fn way_of_moving(bug: Bug) -> Rule {
    let (text, example, piece) = match bug {
        Bug::Queen => ("The queen slides one cell.", "bQ../bA1bG1./.wS1wQ w Base -", "wQ"),
        Bug::Spider => ("A spider slides exactly three cells.", "bQ../bA1bG1./.wQwS1 w Base -", "wS1"),
        Bug::Beetle => (
            "A beetle steps one cell, and may climb; a piece that it covers cannot move.",
            "bQbA1wB1/wQ(bS1bB1). w Base -",
            "wB1",
        ),
        Bug::Grasshopper => {
            ("A grasshopper jumps a straight row of pieces.", ".bQbS1./wG1wQbA1wS1/wA1... w Base -", "wG1")
        }
        Bug::Ant => ("An ant slides any distance.", "bQ../bS1bG1./.wQwA1 w Base -", "wA1"),
        Bug::Mosquito => ("The mosquito moves like any bug that it touches.", "bQbG1wM/wQbB1. w Base+M -", "wM"),
        Bug::Ladybug => {
            ("The ladybug takes two steps on top of the hive, then one down.", "bQbA1../.wQbS1wL w Base+L -", "wL")
        }
        Bug::Pillbug => (
            "The pillbug slides one cell, or throws a neighbour of either colour to another cell beside it. To \
             throw, pick the neighbour.",
            "bQbA1/wQwP w Base+P -",
            "bA1",
        ),
    };
    Rule::new(text).shown_by(example).picking(piece)
}

/// The text with `the black beetle` in place of `bB2`, for those who see the pieces and need not know their names.
fn in_words(text: &str) -> String {
    let plain = |word: &str| Piece::parse(word).map_or(word.into(), |piece| format!("the {}", tile(piece).title));
    text.split(' ').map(plain).collect::<Vec<_>>().join(" ")
}

impl Draw for Position {
    const ENDINGS: &[(&str, &str)] = &[
        ("queen-surrounded", "{loser}'s queen is surrounded"),
        ("both-queens-surrounded", "both queens are surrounded"),
    ];

    fn rules(&self) -> Vec<Rule> {
        let mut bugs: Vec<Bug> = Position::start(self.game_type()).hand(Side::White).map(Piece::bug).collect();
        bugs.dedup();
        let mut rules = vec![
            Rule::new("Surround the other queen on all six sides, with pieces of either colour.")
                .shown_by(".bA1wG1wA1/wS1bQ../wQbS1.. w Base - moves wA1,bQ-"),
            Rule::new(
                "On your turn, place a piece or move one. After the first turns, a new piece may touch only your own \
                 colour. Place your queen on your second, third or fourth turn; until then you cannot move.",
            )
            .shown_by("bQ../bA1bG1./.wS1wQ w Base -")
            .picking("wA1"),
            Rule::new("No move may split the hive, even for a moment. This ant is pinned.")
                .shown_by("bQ../bA1wA1wQ w Base -")
                .picking("wA1"),
            Rule::new("No piece may squeeze between two others as it slides.")
                .shown_by("..bQbS1/wA1bG1../.wQwS1. w Base -")
                .picking("wA1"),
        ];
        rules.extend(bugs.iter().copied().map(way_of_moving));
        let rest =
            "A piece that has just moved cannot throw or be thrown, and one that has just been thrown cannot move.";
        rules.extend(bugs.contains(&Bug::Pillbug).then(|| Rule::new(rest)));
        rules.extend([
            Rule::new("Pass only if you have no other move. A position that comes up for the third time is a draw."),
            Rule::new(
                "Hive is by John Yianni. Quintile is not connected with its publisher, Gen42 Games, and the drawings \
                 are our own.",
            ),
        ]);
        rules
    }

    fn picture(&self) -> Picture {
        let stacks = self.stacks();
        let occupied: Vec<Cell> = stacks.iter().filter_map(|stack| self.occupied_cell(stack)).collect();
        let bare = if occupied.is_empty() { vec![FIRST_CELL] } else { margin(Shape::Hex, &occupied) };
        let bare: Vec<Cell> = bare.into_iter().map(|spot| bare_cell(spot, &occupied)).collect();
        Picture {
            layout: Surface::Boardless,
            naming: Naming::Hidden,
            hands: Side::BOTH.into_iter().flat_map(|side| self.hands(side)).collect(),
            winning: self.surrounding_cells(&stacks),
            joins_winning: false,
            note: self.resting_piece().map(|piece| format!("The {} has just moved, and must rest", tile(piece).title)),
            prompt: Some(self.prompt().into()),
            ..Picture::new(Shape::Hex, occupied.into_iter().chain(bare).collect())
        }
    }

    fn clicks(&self, mv: Move) -> Vec<Click> {
        let Some(MoveCells { piece, from, to }) = self.move_cells(mv) else { return Vec::new() };
        vec![from.map_or(Click::Choice(piece.bug() as u8), Click::from), to.into()]
    }

    fn refusal(&self, clicks: &[Click]) -> Option<String> {
        let picture = self.picture();
        let name = |click: &Click| Some(&picture.cell(click.spot()?)?.name);
        let piece = match clicks.first()? {
            &Click::Choice(number) => {
                let bug = *Bug::ALL.get(usize::from(number))?;
                let next = self.hand(self.side).find(|piece| piece.bug() == bug);
                next.ok_or_else(|| format!("{} has no {} left in hand", self.side, bug.word()))
            }
            cell => Piece::parse(name(cell)?).ok_or_else(|| "first pick a piece, from your hand or in the hive".into()),
        };
        let rule = match (piece, clicks.get(1)) {
            (Err(rule), _) => rule,
            (Ok(piece), None) => self.rule_that_holds(piece),
            (Ok(piece), Some(cell)) => self.parse_move(&format!("{piece} {}", name(cell)?)).err()?.cause()?,
        };
        Some(in_words(&rule))
    }

    fn partway(&self, mv: Move, _made: usize) -> Picture {
        let piece = mv.piece();
        let bug = piece.bug().word();
        let way = way_of_moving(if piece.is_in(self.layout.raised) { Bug::Beetle } else { piece.bug() }).text;
        let prompt = match piece.side() == self.side {
            true if self.hand(self.side).any(|held| held == piece) => {
                format!("Place the {bug} on a marked cell. {way}")
            }
            true => format!("Move the {bug} to a marked cell. {way}"),
            false => format!("Throw the {} to a marked cell", tile(piece).title),
        };
        Picture { prompt: Some(prompt), ..self.picture() }
    }

    fn shift(&self, mv: Move) -> Spot {
        let (files, ranks) = self.name_shift(mv);
        Spot::new(files, ranks)
    }
}
