//! The rules of every game: fixed vectors, and properties that all of them share.

mod keys;
mod kit_rules;
mod ko;
mod names;
mod properties;
mod sprouts;
mod swap;
mod vectors;
