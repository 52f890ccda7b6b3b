//! Cubeo (Marek Kolcun, 2016): dice that are never rolled slide round each other and merge.

mod look;
mod mind;
mod rules;

use super::{Family, Listing, Play, Word};
use rules::Cubeo;

pub const FAMILY: Family = Family {
    listings: &[Listing {
        name: "cubeo",
        title: "Cubeo",
        credit: "Marek Kolcun, 2016",
        summary: "Slide and merge dice that are never rolled, until two make more than six.",
        words: &[
            &[Word::published("strict", "strict")],
            &[Word::published("d8", "8 faces"), Word::published("d10", "10 faces"), Word::published("d12", "12 faces")],
        ],
        start: |setup| {
            let faces = [8, 10, 12].into_iter().find(|faces| setup.has(&format!("d{faces}"))).unwrap_or(6);
            Some(Play::new(Cubeo { faces, is_strict: setup.has("strict") }.start()))
        },
        ..Listing::PLAIN
    }],
};
