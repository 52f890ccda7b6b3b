//! One running process of an entrant, with its options set.

use crate::talk::drivers::{Abilities, Driver};

pub struct Session {
    pub engine: Box<dyn Driver>,
    /// Its place in the list of entrants, where the judge comes last.
    pub entrant: usize,
    pub abilities: Abilities,
    /// Whether it has yet to begin a game. Some engines load their data only then.
    pub is_fresh: bool,
}
