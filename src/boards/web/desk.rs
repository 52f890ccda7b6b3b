//! Every request of the page but those for an engine, whether it comes over HTTP or to a worker.

use super::explorer::Indexes;
use super::files::{self, MAX_FILE_BYTES};
use super::request::{MAX_REQUEST_BYTES, parse};
use super::{gallery, puzzle, rules};
use crate::games::Variant;
use serde::Serialize;
use serde_json::{Value, json};

/// A request that the page would never make.
#[derive(Debug, thiserror::Error)]
pub enum BadRequest {
    #[error("no such request")]
    Unknown,
    #[error("{0}")]
    Malformed(String),
}

#[derive(Default)]
pub struct Desk {
    /// The board must end a game where the engines do.
    max_plies: Option<usize>,
    indexes: Indexes,
}

impl Desk {
    pub fn new(max_plies: Option<usize>) -> Self {
        Self { max_plies, ..Self::default() }
    }

    /// What is against the rules is answered with `{"error": …}`.
    pub fn answer(&self, path: &str, body: &[u8]) -> Result<Value, BadRequest> {
        use BadRequest::{Malformed, Unknown};
        let answer = match path.split('/').collect::<Vec<_>>()[..] {
            ["gallery"] => Ok(gallery::cards()),
            ["view"] => rules::view(&parse(body).map_err(Malformed)?, self.max_plies),
            ["refusal"] => rules::refusal(parse(body).map_err(Malformed)?),
            ["pictures", variant] => rules::pictures(variant),
            ["svg"] => rules::diagram(&parse(body).map_err(Malformed)?),
            ["export"] => rules::export(parse(body).map_err(Malformed)?),
            ["puzzle"] => puzzle::judge(parse(body).map_err(Malformed)?),
            ["file", variant, first] => files::read(body, variant, first.parse().map_err(|_| Unknown)?),
            ["index", variant, name] => self.indexes.add(name, body, variant),
            ["explore"] => self.indexes.explore(&parse(body).map_err(Malformed)?),
            _ => return Err(Unknown),
        };
        Ok(answer.unwrap_or_else(|cause| json!({ "error": cause })))
    }
}

/// How long the body of a request may be.
pub fn most_bytes(path: &str) -> usize {
    match path.split('/').next() {
        Some("export" | "file" | "index") => MAX_FILE_BYTES,
        _ => MAX_REQUEST_BYTES,
    }
}

/// What the page asks first.
pub fn setup(engines: impl Serialize) -> Value {
    json!({
        "games": rules::games(),
        "usual": Variant::default().name(),
        "engines": engines,
        "maxFileBytes": MAX_FILE_BYTES,
    })
}
