//! The list of games, and the handles through which everything else uses any of them.

#[cfg(test)]
mod audit;
mod kit;
mod listing;
mod play;
mod swap;
mod variant;

pub use listing::{Family, Listing, Setup, Word};
pub use play::Play;
pub use variant::Variant;

/// Declares each game's module and lists the `FAMILY` that it defines.
macro_rules! games {
    ($($folder:ident,)*) => {
        $(pub mod $folder;)*

        /// Every game, in the order of the list.
        pub fn listings() -> impl Iterator<Item = &'static Listing> {
            [$($folder::FAMILY.listings),*].into_iter().flatten()
        }
    };
}

games! {
    hexquint,
    hexnut,
    babylon,
    diydraughts,
    hive,
    trax,
    six,
    ringo,
    cubeo,
    exxit,
    mambo,
    pentup,
    sprouts,
}
