//! The messages of the Universal Game Interface, in both directions. Each type is read by `parse` and printed,
//! without a line ending, by `Display`.

mod command;
mod dialect;
mod go;
mod info;
mod option;
mod reply;
mod words;

pub use command::{Command, CommandError, MAX_PERFT_DEPTH, Query};
pub use dialect::Dialect;
pub use go::Go;
pub use info::{Bound, Info, Score};
pub use option::{OptionKind, OptionSpec, same_name};
pub use reply::{NULL_MOVE, Reply, parse_bool, without_colour};
