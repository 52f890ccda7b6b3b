//! The picture of DIY Draughts. A turn is a click on each cell that its name holds, in order.

use super::ending::STEP_LIMIT;
use super::{Move, MoveCells, Position};
use crate::rules::{Game, Side, grid};
use crate::view::{Cell, Click, Draw, Effect, Figure, Ground, Hand, Picture, Piece, Rule, Shape, Spot, rounded};
use std::sync::LazyLock;

/// A light or dark square of the board that the players build.
fn square(side: Side) -> Piece {
    static SQUARES: LazyLock<[Piece; 2]> = LazyLock::new(|| {
        Side::BOTH.map(|side| {
            let (symbol, colour, rim) = [("w", "#ead6ac", "#b59d6d"), ("b", "#8a5a36", "#5e3b20")][side.index()];
            Piece::plain(side, "tile", symbol, Figure::fill(&rounded(96.0, 96.0, 4.0), colour).outlined(rim, 1.5))
        })
    });
    SQUARES[side.index()].clone()
}

impl Position {
    fn note(&self) -> Option<String> {
        let [white, black] = Side::BOTH.map(|side| self.moving_pieces(side).len());
        let steps = self.steps();
        let note = format!("Moving pieces: White {white}, Black {black}; step {steps} of {STEP_LIMIT}");
        (!self.is_first_phase()).then_some(note)
    }

    fn prompt(&self) -> &'static str {
        match (self.hand(self.side).tiles > 0, self.placements() != 0) {
            _ if self.can_jump() => "You must capture: pick the piece",
            _ if !self.is_first_phase() => "Pick a piece to step",
            (true, true) => "Lay a tile, or place a piece",
            (true, false) => "Lay a tile",
            (false, true) => "Place a piece",
            (false, false) => "Your hand is empty: pass",
        }
    }
}

impl Draw for Position {
    const ENDINGS: &[(&str, &str)] = &[
        ("no-pieces", "{loser} has no pieces left"),
        ("no-interaction", "no jump is possible any more, so the pieces with room to move are counted"),
        ("fifty-steps", "fifty steps were made without a capture"),
    ];

    fn rules(&self) -> Vec<Rule> {
        let limit = if self.strict { "the game is drawn" } else { "the same count decides" };
        vec![
            Rule::new("Build the board as you play. Your pieces stand only on your own tiles."),
            Rule::new(
                "While anyone has something in hand: lay a tile side by side with another, place a piece on an empty \
                 tile of yours, or do both in that order. After that, step a piece to a neighbouring empty tile of yours.",
            )
            .shown_by("wb/Wb w 18 9 18 10 0 moves T@d2+P@b3"),
            Rule::new(
                "A piece captures by leaping a line of enemy pieces, in any of eight directions, onto your empty tile \
                 just behind. If you can capture you must, and go on jumping for as long as you can.",
            )
            .shown_by("3w/3B/WBBw w 17 9 17 7 0 moves b2:e2:e4"),
            Rule::new("A tile that opens a capture must be followed by one.")
                .shown_by("wb/WB w 18 9 18 9 0 moves T@d2+b2:d2"),
            Rule::new(
                "You lose with no pieces left, or with no move. When no jump could ever be set up again, whoever has \
                 more pieces with room to move wins.",
            ),
            Rule::new(format!("Our addition: after {STEP_LIMIT} steps in a row, {limit}.")),
        ]
    }

    fn picture(&self) -> Picture {
        let tiles = self.tiles().map(|(cell, side, has_piece)| {
            Cell::new(cell.into(), Ground::Tile(square(side)), has_piece.then(|| Piece::counter(side)))
        });
        let hands = |side: Side| {
            [
                Hand::new(side, "tile", square(side), self.hand(side).tiles.into()),
                Hand::new(side, "piece", Piece::counter(side), self.hand(side).pieces.into()),
            ]
        };
        Picture {
            hands: Side::BOTH.into_iter().flat_map(hands).collect(),
            note: self.note(),
            prompt: Some(self.prompt().into()),
            ..Picture::boardless(Shape::Square, tiles.collect())
        }
    }

    fn clicks(&self, mv: Move) -> Vec<Click> {
        let MoveCells { tile, piece, path, .. } = self.move_cells(mv);
        tile.into_iter().chain(piece).chain(path).map(Click::from).collect()
    }

    /// What a click means depends on what lies there: nothing, an empty tile, or a piece.
    fn refusal(&self, clicks: &[Click]) -> Option<String> {
        let spots = clicks.iter().filter_map(|click| click.spot());
        let mut cells = spots.map(|spot| grid::Cell::new(spot.x + 1, spot.y + 1)).peekable();
        let tile = cells.next_if(|&cell| self.tile_at(cell).is_none());
        let piece = cells.next_if(|&cell| self.tile_at(cell).is_none_or(|(_, has_piece)| !has_piece));
        Some(self.rule_broken_by(&MoveCells { tile, piece, path: cells.collect(), captured: Vec::new() }))
    }

    fn effect(&self, mv: Move) -> Effect {
        let MoveCells { tile, piece, path, captured } = self.move_cells(mv);
        Effect {
            placed: tile.into_iter().chain(piece.filter(|_| piece != tile)).map(Spot::from).collect(),
            path: path.into_iter().map(Spot::from).collect(),
            captured: captured.into_iter().flatten().map(Spot::from).collect(),
            ..Effect::default()
        }
    }

    fn partway(&self, mv: Move, made: usize) -> Picture {
        let MoveCells { tile, path, captured, .. } = self.move_cells(mv);
        let mut picture = self.picture();
        let side = self.side_to_move();
        let visited = &path[..made - usize::from(tile.is_some())];
        let taken = captured[..visited.len().saturating_sub(1)].concat();
        for cell in &mut picture.cells {
            let is_here = |&other: &grid::Cell| cell.spot == other.into();
            if tile.iter().any(is_here) {
                cell.ground = Ground::Tile(square(side));
            }
            if visited.iter().chain(&taken).any(is_here) {
                cell.piece = visited.last().is_some_and(is_here).then(|| Piece::counter(side));
            }
        }
        if let Some(hand) = picture.hands.iter_mut().find(|hand| hand.piece == square(side)) {
            hand.count -= u32::from(tile.is_some());
        }
        let prompt = match (captured.is_empty(), visited.len()) {
            (true, 0) => "Place a piece, or end the turn",
            (true, _) => "Step to a neighbouring tile",
            (false, 0) => "That tile opens a capture: pick the piece",
            (false, 1) => "Jump",
            (false, _) => "Jump again",
        };
        Picture { prompt: Some(prompt.into()), ..picture }
    }

    fn shift(&self, mv: Move) -> Spot {
        let (files, ranks) = self.name_shift(mv);
        Spot::new(files, ranks)
    }
}
