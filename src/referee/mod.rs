//! `quintile-referee`: it seats engine processes, judges their games, keeps the record and adds it up.
//!
//! | Folder | Job |
//! |---|---|
//! | `rules` | the game of a match, and the rules of those that are judged in this process |
//! | `engines` | the engines as the user gave them, and their running processes |
//! | `game` | one game: its table, arbiter, clocks and adjudication |
//! | `openings` | books and random moves |
//! | `setup` | the flags that `match` and `tune` share, and all that is checked before game 1 |
//! | `run` | the threads that play, and the one that watches them |
//! | `tournament`, `tune` | the commands that play, each with its schedule and its folder |
//! | `resume` | finding the command of one of those from its folder |
//! | `stats`, `report`, `ratings` | Elo and the SPRT, and the commands that add games up |
//! | `check` | the conformance test |

mod argument_files;
pub mod check;
mod engines;
mod game;
mod invocation;
mod keys;
mod match_info;
mod openings;
pub mod ratings;
pub mod report;
mod resume;
mod rules;
mod run;
mod setup;
pub mod stats;
mod tournament;
pub mod tune;

pub use argument_files::expand_argument_files;
pub use invocation::Invocation;
pub use keys::positive_seconds;
pub use match_info::{MATCH_FORMAT, MatchInfo, Shard};
pub use resume::ResumeArgs;
pub use rules::{Board, Rules, built_in_games};
pub use tournament::{MatchArgs, run, translate};
