//! A client for any UGI engine, run as a child process.
//!
//! Every wait has a time limit, and no write can block. The engine's stderr is drained and never parsed.
//! Dropping an [`Engine`] ends its process, and every process that it started.
//!
//! ```no_run
//! use quintile::client::{Engine, Launch};
//! use std::time::Duration;
//!
//! let patience = Duration::from_secs(10);
//! let mut engine = Engine::start(&Launch::new("quintile"), patience)?;
//! engine.set_option("Game", "hexquint")?;
//! engine.new_game(patience)?;
//! engine.set_position("startpos", &["e5", "f6"])?;
//! assert_eq!(engine.query("p1turn", patience)?, "true");
//! let reply = engine.search("depth 6", patience)?;
//! println!("{} plays {}", engine.name(), reply.best_move);
//! # Ok::<(), quintile::client::Error>(())
//! ```

mod engine;
mod error;
mod greeting;
mod launch;
mod player;
mod process;
mod stopwatch;
mod wire;

#[doc(inline)]
pub use crate::talk::ugi::Score;
pub use engine::{Engine, Reply};
pub use error::Error;
pub use launch::Launch;

#[doc(hidden)]
pub use {
    engine::Event,
    player::{Finding, Player, Watcher},
    process::{exit_when_unheard, kill_all},
    wire::{Direction, Tap, Wire},
};
