//! The flags that choose the openings.

use super::Openings;
use super::book::Order;
use crate::record::Format;
use crate::referee::keys::count;
use crate::rules::MAX_GAME_PLIES;
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(clap::Args, Debug)]
pub struct OpeningArgs {
    /// A book of FENs, EPD, position lines or games, or a folder of those
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// The format of the book [default: told from its content]
    #[arg(long, value_enum, value_name = "FORMAT", ignore_case = true, requires = "openings")]
    pub openings_format: Option<Format>,
    /// The order in which the book is used
    #[arg(long, value_name = "ORDER", default_value = "random", requires = "openings")]
    pub openings_order: Order,
    /// Begin with the Nth opening of that order
    #[arg(long, value_name = "N", default_value_t = 1, requires = "openings", value_parser = count(1, u32::MAX.into()))]
    pub openings_start: usize,
    /// Use only the first N moves of each opening
    #[arg(long, value_name = "N", requires = "openings")]
    pub openings_plies: Option<usize>,
    /// Begin each pair with N random moves, after the book's if there is one [default: 4, or 0 with a book]
    #[arg(long, value_name = "N", value_parser = count(0, MAX_GAME_PLIES as u64))]
    pub random_plies: Option<usize>,
    /// The seed of the random moves, and of the book's order
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

impl OpeningArgs {
    /// What a folder keeps of them.
    pub fn settings(&self, openings: &Openings) -> Value {
        let Some(book) = &openings.book else { return json!({ "random_plies": openings.random_plies }) };
        let mut settings = json!({
            "count": book.count(), "order": self.openings_order, "start": self.openings_start,
            "plies": self.openings_plies,
        });
        if openings.random_plies > 0 {
            settings["random_plies"] = openings.random_plies.into();
        }
        settings
    }
}
