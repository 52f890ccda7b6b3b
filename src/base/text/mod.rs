//! Users' text: reading it leniently, showing it safely, and guessing what a misspelt name meant.

mod lines;
mod names;
mod safe;
mod suggest;

pub use lines::{
    Line, LineError, LineReader, MAX_LINE_BYTES, QUOTES, RawLine, is_standard_input_open, meaning_of, unquoted,
};
pub use names::{player_name, spelt_apart};
pub use safe::{excerpt, printable, printable_lines, tsv_field};
pub use suggest::{nearest, suggestion};
