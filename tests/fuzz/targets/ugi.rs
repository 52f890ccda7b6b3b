//! UGI in both directions.

use super::{all_bytes, refused};
use quintile::internal::base::text::LineReader;
use quintile::internal::talk::engine::Options;
use quintile::internal::talk::ugi::{Command, Reply, same_name};

pub fn commands(bytes: &[u8]) -> bool {
    let (mut options, mut accepted) = (Options::default(), false);
    for line in LineReader::new(bytes) {
        let command = line.map_err(refused).and_then(|line| Command::parse(&line.text).map_err(refused));
        let Ok(command) = command else { continue };
        assert_eq!(Command::parse(&command.to_string()).as_ref(), Ok(&command));
        accepted = true;
        // `EvalFile` would open whatever path the fuzzer made up.
        if let Command::SetOption { name, value } = &command
            && !same_name(name, "EvalFile")
            && let Err(error) = options.set(name, value)
        {
            refused(error);
        }
    }
    accepted
}

pub fn replies(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let read = |line| Reply::parse(line).inspect(|reply| assert!(Reply::parse(&reply.to_string()).is_some()));
    text.lines().filter_map(read).count() > 0
}

/// One side of each example in the protocol's manual.
pub fn from_manual(sent: bool) -> Vec<Vec<u8>> {
    let side = |block: &str| {
        let lines = block.lines().skip(1).take_while(|&line| line != "```");
        let own = lines.filter(|line| line.starts_with("> ") == sent).map(|line| line.trim_start_matches("> "));
        own.collect::<Vec<_>>().join("\n")
    };
    let more = match sent {
        true => "go p1time 9 p2time -1 p1inc 1 p2inc 1 movestogo 2 movetime 3 nodes 4 infinite searchmoves e5\nstop",
        false => "\x1B[1moption name A b type combo default x var x var y z\ninfo score mate -3 lowerbound string a",
    };
    all_bytes(include_str!("../../../protocol.md").split("```ugi").skip(1).map(side).chain([more.into()]))
}
