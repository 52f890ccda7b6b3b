//! How far a run has got: a bar on a terminal, and in a log a plain line now and then.

use super::Job;
use crate::base::program::{progress_bar, status_line};
use indicatif::ProgressBar;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// The pause between two lines doubles from the first to the longest, so that a night's log stays short.
const FIRST_PAUSE: Duration = Duration::from_secs(2);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

pub enum Progress {
    Terminal { bar: ProgressBar, score: ProgressBar },
    Log { games: u64, written: Instant, pause: Duration },
}

impl Progress {
    pub fn start(job: &dyn Job) -> Self {
        let games = job.games_recorded();
        if !io::stderr().is_terminal() {
            return Self::Log { games, written: Instant::now(), pause: FIRST_PAUSE };
        }
        let bar = progress_bar(job.length(), "games");
        // The games of an earlier run say nothing about the rate.
        bar.set_position(games);
        bar.reset_eta();
        Self::Terminal { bar, score: status_line() }
    }

    pub fn show(&mut self, job: &dyn Job, is_final: bool) {
        let now = job.games_recorded();
        match self {
            Self::Terminal { bar, score } => {
                bar.set_position(now);
                score.set_message(job.running_score());
            }
            Self::Log { games, written, pause } => {
                let closes_log = is_final && (*pause > FIRST_PAUSE || job.is_long_by_nature());
                if now == *games || !closes_log && written.elapsed() < *pause {
                    return;
                }
                (*games, *written, *pause) = (now, Instant::now(), LONGEST_PAUSE.min(*pause * 2));
                let total = job.length().map(|total| format!(" of {total}")).unwrap_or_default();
                // In one write, since shards may share a log.
                let _ = io::stderr().write_all(format!("{now}{total} games: {}\n", job.running_score()).as_bytes());
            }
        }
    }
}
