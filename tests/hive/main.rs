//! The rules of Hive: published counts, a diagram for each rule, and a plain twin of the move generator.

mod diagram;
mod notation;
mod rules;
mod twin;
mod vectors;

use quintile::{Play, Variant};

/// A game of Base+MLP, unless the line is a FEN or a GameString of another type.
pub fn position(line: &str) -> Play {
    Variant::parse("hive-mlp").unwrap().position(line).unwrap_or_else(|error| panic!("{line}: {error}"))
}

pub fn refusal(line: &str) -> String {
    Variant::parse("hive-mlp").unwrap().position(line).expect_err(line).to_string()
}
