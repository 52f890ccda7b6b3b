//! A game so far, as it is shown to engines.

use std::sync::atomic::{AtomicU64, Ordering};

pub struct Position {
    fen: Option<String>,
    moves: Vec<String>,
    /// What follows `position`. It grows with the game, so that a move costs no pass over the earlier ones.
    words: String,
    serial: u64,
}

/// Names one state of one [`Position`], so that a driver can remember what its engine holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stamp {
    pub serial: u64,
    pub plies: usize,
}

impl Position {
    /// A game from a FEN, or else from the start position.
    pub fn new(fen: Option<&str>) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self {
            fen: fen.map(String::from),
            moves: Vec::new(),
            words: fen.map_or("startpos".into(), |fen| format!("fen {fen}")),
            serial: MADE.fetch_add(1, Ordering::Relaxed),
        }
    }

    /// A copy that may go on otherwise.
    pub fn fork(&self) -> Self {
        Self { fen: self.fen.clone(), moves: self.moves.clone(), words: self.words.clone(), ..Self::new(None) }
    }

    pub fn push(&mut self, name: String) {
        self.words += if self.moves.is_empty() { " moves " } else { " " };
        self.words += &name;
        self.moves.push(name);
    }

    pub fn fen(&self) -> Option<&str> {
        self.fen.as_deref()
    }

    pub fn moves(&self) -> &[String] {
        &self.moves
    }

    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    pub fn into_moves(self) -> Vec<String> {
        self.moves
    }

    pub(super) fn words(&self) -> &str {
        &self.words
    }

    pub(super) fn stamp(&self) -> Stamp {
        Stamp { serial: self.serial, plies: self.plies() }
    }
}
