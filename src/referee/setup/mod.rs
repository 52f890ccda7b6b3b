//! From the command line to engines and openings that are fit to play. Whatever can be refused is refused here.

mod args;
mod cores;
mod engine_files;
mod stage;
mod start;

pub use args::{ENGINE_KEYS_HELP, PlayArgs};
pub use stage::Stage;
