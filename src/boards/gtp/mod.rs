//! GoGui's board: GTP's words, and any game as stones and marks on a goban.

pub mod clock;
pub mod goban;
pub mod paint;
pub mod protocol;
pub mod window;
