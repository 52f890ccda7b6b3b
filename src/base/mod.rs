//! The basement: what any program needs, with no knowledge of games.

pub mod clock;
pub mod cpu;
pub(crate) mod memory;
#[cfg(feature = "programs")]
pub mod os;
#[cfg(feature = "programs")]
pub mod program;
pub mod rng;
pub mod text;
