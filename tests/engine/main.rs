//! The engine, driven through its pipes as a GUI or an arbiter drives it, and the readers beneath it.

mod bad_input;
mod commands;
mod driver;
mod lines;
mod messages;
mod options;
mod pondering;
mod protocol;
mod searches;
