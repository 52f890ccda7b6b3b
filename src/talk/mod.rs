//! Talking as an engine and to engines: UGI's messages, our own engine's loop, child processes, and their protocols.

#[cfg(feature = "programs")]
pub mod client;
#[cfg(feature = "programs")]
pub mod drivers;
pub mod engine;
pub mod parting;
pub mod ugi;
