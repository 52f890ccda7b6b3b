//! What the boards on a screen need of the rules, with no input or output. The adapters carry it there.

pub mod gtp;
pub mod web;
