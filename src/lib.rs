//! The rules of Hive, Trax, HexQuint and other abstract games, and a client for UGI engines.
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
//! What is documented here stays compatible.

mod base;
mod boards;
mod games;
mod record;
#[cfg(feature = "programs")]
mod referee;
mod rules;
mod talk;
mod think;
#[cfg(feature = "programs")]
mod tools;
mod view;

pub use games::{Play, Variant};
pub use rules::{GameError, Outcome, Side, Verdict};
#[cfg(feature = "programs")]
pub use talk::client;

/// The one door for Quintile's own programs and tests. What lies behind it may change in any release.
#[doc(hidden)]
pub mod internal {
    macro_rules! wings {
        ($($wing:ident),*) => {
            $(pub mod $wing {
                pub use crate::$wing::*;
            })*
        };
    }

    wings!(base, boards, games, record, rules, talk, think, view);
    #[cfg(feature = "programs")]
    wings!(referee, tools);
}
