//! One entry point for each parser. It must not panic or hang on any bytes, and what it accepts must be fit for use.

mod adapters;
mod files;
mod positions;
mod referee;
mod ugi;
mod uhp;

type Reader = dyn Fn(&[u8]) -> bool + Send + Sync;

pub struct Target {
    pub name: &'static str,
    /// Whether the input was accepted.
    pub read: Box<Reader>,
    /// Good inputs, from which the others are bred.
    pub seeds: Box<dyn Fn() -> Vec<Vec<u8>> + Send + Sync>,
}

macro_rules! targets {
    ($($name:literal: $read:expr, $seeds:expr;)*) => {
        /// These, and one for the position lines of each game.
        pub static TARGETS: std::sync::LazyLock<Vec<Target>> = std::sync::LazyLock::new(|| {
            let others = [$(Target { name: $name, read: Box::new($read), seeds: Box::new($seeds) }),*];
            others.into_iter().chain(positions::targets()).collect()
        });
    };
}

targets! {
    "commands": ugi::commands, || ugi::from_manual(true);
    "replies": ugi::replies, || ugi::from_manual(false);
    "names": positions::name, positions::names;
    "uhp": uhp::session, uhp::sessions;
    "pgn": files::games, files::pgn_games;
    "books": files::games, files::books;
    "tables": files::games, files::tables;
    "sgf": files::games, || all_bytes([include_str!("../../data/boardspace.sgf")]);
    "trx": files::games, || all_bytes([include_str!("../../data/records.trx")]);
    "epd": files::games, files::position_lines;
    "records": files::match_folder, files::match_folders;
    "uhp-replies": referee::uhp_reply, referee::uhp_replies;
    "chess": |bytes| referee::opening("chess", bytes), referee::chess_openings;
    "chess960": |bytes| referee::opening("chess960", bytes), referee::chess960_openings;
    "ataxx": |bytes| referee::opening("ataxx", bytes), referee::ataxx_openings;
    "ratings": referee::ratings, referee::rated_games;
    "tuning": referee::tuning, referee::tunings;
    "proofs": files::proof, || all_bytes([include_str!("../../data/proof-1.jsonl")]);
    "networks": files::network, files::networks;
    "gtp": adapters::gtp, adapters::gtp_sessions;
    "requests": adapters::request, adapters::requests;
}

fn all_bytes(texts: impl IntoIterator<Item = impl Into<String>>) -> Vec<Vec<u8>> {
    texts.into_iter().map(|text| text.into().into_bytes()).collect()
}

/// An error quotes its input, and must still be one short line.
fn refused(error: impl std::fmt::Display) -> bool {
    let message = error.to_string();
    assert!(!message.is_empty() && message.len() < 4000 && !message.contains(char::is_control), "{message:?}");
    false
}
