//! Rules.

pub const FAMILY: super::Family = super::Family { listings: &[] };
