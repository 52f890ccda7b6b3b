//! `perft` and `split`.

use crate::games::Play;
use crate::talk::ugi::{Info, Reply};
use std::fmt::Display;
use std::io;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

/// Counts the move sequences of `depth` plies and writes the lines of the reply; with `split`, also a line a move.
pub fn write_count(
    play: &Play,
    depth: u32,
    split: bool,
    stop: &AtomicBool,
    write: &mut dyn FnMut(&dyn Display) -> io::Result<()>,
) -> io::Result<()> {
    let started = Instant::now();
    let nodes = match split && depth > 0 {
        true => count_each_move(play, depth, stop, write)?,
        false => play.perft(depth, stop),
    };
    let Some(nodes) = nodes else {
        return write(&Reply::error("stopped before the count was complete"));
    };
    let time = Some(started.elapsed().as_millis() as u64);
    write(&Info { depth: Some(depth), nodes: Some(nodes), time, ..Info::default() })?;
    write(&format_args!("nodes {nodes}"))
}

fn count_each_move(
    play: &Play,
    depth: u32,
    stop: &AtomicBool,
    write: &mut dyn FnMut(&dyn Display) -> io::Result<()>,
) -> io::Result<Option<u64>> {
    // The count ignores repetition and the cap on length, so the history is left behind.
    let fen = play.fen();
    let mut play = play.restart_from(&fen.split(' ').collect::<Vec<_>>()).map_err(io::Error::other)?;
    let mut total = 0;
    for name in play.legal_moves() {
        play.play(&name).map_err(io::Error::other)?;
        let Some(nodes) = play.perft(depth - 1, stop) else { return Ok(None) };
        play.truncate(0);
        write(&format_args!("{name} {nodes}"))?;
        total += nodes;
    }
    Ok(Some(total))
}
