//! `quintile-referee match` and `tune`: they seat engine processes, judge their games and keep the record.
//!
//! | Folder | Job |
//! |---|---|
//! | `rules` | the game of a match, and the rules of those that are judged in this process |
//! | `engines` | the engines as the user gave them, and their running processes |
//! | `game` | one game: its table, arbiter, clocks and adjudication |
//! | `openings` | books and random moves |
//! | `setup` | the flags that both commands share, and all that is checked before game 1 |
//! | `run` | the threads that play, and the one that watches them |
//! | `tournament`, `tune` | the two commands, each with its schedule and its folder |

mod engines;
mod game;
mod keys;
mod openings;
mod rules;
mod run;
mod setup;
mod store;
mod tournament;
pub mod tune;

pub use keys::positive_seconds;
pub use rules::{Board, Rules};
pub use tournament::{MatchArgs, run, translate};
