//! Between `go` and the search: its limits one way, its reports the other.

use crate::base::clock::Instant;
use crate::games::Play;
use crate::rules::{GameError, Side};
use crate::talk::ugi::{self, Go, Info};
use crate::think::search::{self, Clock, Limits, Report};
use std::time::Duration;

pub fn limits(go: &Go, play: &Play, started: Option<Instant>) -> Result<Limits, GameError> {
    let only_moves = go.searchmoves.iter().map(|name| play.check_move(name)).collect::<Result<_, _>>()?;
    let (movetime, clock) = (go.movetime.map(duration), clock(go, play.side_to_move()));
    Ok(Limits { depth: go.depth, nodes: go.nodes, movetime, clock, started, only_moves, ..Limits::default() })
}

fn clock(go: &Go, side: Side) -> Option<Clock> {
    let (own, increment, other) = match side {
        Side::White => (go.p1time, go.p1inc, go.p2time),
        Side::Black => (go.p2time, go.p2inc, go.p1time),
    };
    // A search that was given part of a clock and no other limit must end all the same.
    let needs_clock = !go.is_endless() && go.depth.is_none() && go.nodes.is_none() && go.movetime.is_none();
    let remaining = own.or(needs_clock.then(|| other.or(increment).unwrap_or(0))).filter(|_| !go.infinite)?;
    Some(Clock {
        remaining: duration(remaining),
        increment: duration(increment.unwrap_or(0)),
        moves_to_go: go.movestogo.filter(|&moves| moves > 0),
    })
}

fn duration(milliseconds: u64) -> Duration {
    /// About 35 years: as good as endless, and far from overflowing a deadline.
    const LONGEST: u64 = 1 << 40;
    Duration::from_millis(milliseconds.min(LONGEST))
}

pub fn info(report: &Report, is_ranked: bool, wdl: Option<[u32; 3]>) -> Info {
    Info {
        depth: Some(report.depth),
        seldepth: Some(report.selective_depth),
        multipv: is_ranked.then_some(report.rank as u32),
        score: Some(report.score.into()),
        bound: report.is_lower_bound.then_some(ugi::Bound::Lower),
        wdl,
        nodes: Some(report.nodes),
        time: Some(report.time.as_millis() as u64),
        nps: Some(report.nodes_per_second()),
        hashfull: Some(report.hashfull),
        pv: report.pv.clone(),
        ..Info::default()
    }
}

impl From<search::Score> for ugi::Score {
    fn from(score: search::Score) -> Self {
        match score {
            search::Score::Cp(value) => Self::Cp(value),
            search::Score::Mate(plies) => Self::Mate(plies),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::talk::ugi::Command;

    fn clock_of(line: &str, side: Side) -> Option<(u128, u128)> {
        let Ok(Command::Go(go)) = Command::parse(line) else { panic!("{line}") };
        clock(&go, side).map(|clock| (clock.remaining.as_millis(), clock.increment.as_millis()))
    }

    #[test]
    fn each_side_reads_its_own_clock() {
        let line = "go p1time 100 p2time 200 p1inc 1 p2inc 2";
        assert_eq!(clock_of(line, Side::White), Some((100, 1)));
        assert_eq!(clock_of(line, Side::Black), Some((200, 2)));
    }

    #[test]
    fn part_of_a_clock_stands_in_only_where_nothing_else_ends_the_search() {
        assert_eq!(clock_of("go p2time 200", Side::White), Some((200, 0)));
        assert_eq!(clock_of("go p1inc 30", Side::White), Some((30, 30)));
        assert_eq!(clock_of("go p2time 200 depth 9", Side::White), None);
        assert_eq!(clock_of("go infinite p1time 200", Side::White), None);
        assert_eq!(clock_of("go", Side::White), None);
    }
}
