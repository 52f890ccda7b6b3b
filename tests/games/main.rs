//! The rules of every game: fixed vectors, and properties that all of them share.

mod names;
mod properties;
mod vectors;
