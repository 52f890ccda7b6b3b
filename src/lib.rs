//! The rules of Hive, Trax, HexQuint, Quint, Quad, Hex Nut, Babylon and DIY Draughts, and a client for UGI engines.
//!
//! ```
//! use quintile::{Side, Variant};
//!
//! let mut play = Variant::parse("hexquint")?.start();
//! play.play("e5")?;
//! assert_eq!(play.side_to_move(), Side::Black);
//! assert_eq!(play.legal_moves().len(), 60);
//! assert_eq!(play.fen(), "5/6/7/8/4w4/8/7/6/5 b 14 15");
//! # Ok::<(), quintile::GameError>(())
//! ```
//!
//! With `default-features = false` the crate leaves out the programs and [`client`], and so builds no web server or
//! process code.
//!
//! What is documented here stays compatible. The hidden modules serve the programs and may change.

#[cfg(feature = "programs")]
pub mod client;

#[cfg(feature = "programs")]
#[doc(hidden)]
pub mod check;
#[cfg(feature = "programs")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod cpu;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod games;
#[doc(hidden)]
pub mod grid;
#[doc(hidden)]
pub mod nnue;
#[cfg(feature = "programs")]
#[doc(hidden)]
pub mod os;
#[cfg(feature = "programs")]
#[doc(hidden)]
pub mod page;
#[cfg(feature = "programs")]
#[doc(hidden)]
pub mod program;
#[doc(hidden)]
pub mod proof;
#[cfg(feature = "programs")]
#[doc(hidden)]
pub mod protocol;
#[cfg(feature = "programs")]
#[doc(hidden)]
pub mod ratings;
#[doc(hidden)]
pub mod record;
#[cfg(feature = "programs")]
#[doc(hidden)]
pub mod referee;
#[cfg(feature = "programs")]
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod rng;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod solve;
#[doc(hidden)]
pub mod stats;
#[doc(hidden)]
pub mod text;
#[cfg(feature = "programs")]
#[doc(hidden)]
pub mod train;
#[doc(hidden)]
pub mod ugi;
#[doc(hidden)]
pub mod view;

mod memory;

#[doc(inline)]
pub use game::{GameError, Outcome, Side, Verdict};
#[doc(inline)]
pub use games::{Play, Variant};
