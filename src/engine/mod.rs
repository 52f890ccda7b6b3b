//! The UGI engine: its loop, its commands and its options.

mod options;

pub use options::Options;
