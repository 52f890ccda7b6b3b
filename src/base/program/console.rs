//! Standard error: the log and the progress bars, kept from drawing over each other.

use crate::base::text::printable_lines;
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};
use log::{Level, LevelFilter, Log, Metadata, Record};
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;

static BARS: OnceLock<MultiProgress> = OnceLock::new();

/// A bar that counts `unit`s (such as `games`), with an ETA if the total is known, and then its message.
///
/// It is hidden unless stderr is a terminal, and clears itself when dropped.
pub fn progress_bar(total: Option<u64>, unit: &str) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), "{bar:24.green/dim} {human_pos}/{human_len} UNIT, {eta} left  {wide_msg}")
        }
        None => (ProgressBar::no_length(), "{spinner:.green} {human_pos} UNIT in {elapsed}  {wide_msg}"),
    };
    let style = ProgressStyle::with_template(&template.replace("UNIT", unit)).expect("the templates are valid");
    BARS.get_or_init(MultiProgress::new).add(bar.with_style(style).with_finish(ProgressFinish::AndClear))
}

/// A line under the bars, for a message that needs the terminal's whole width. It is hidden and cleared as they are.
pub fn status_line() -> ProgressBar {
    progress_bar(None, "").with_style(ProgressStyle::with_template("{wide_msg}").expect("the template is valid"))
}

/// Takes the bars off the screen while `write` prints. `write` must not log.
pub fn without_progress<T>(write: impl FnOnce() -> T) -> T {
    match BARS.get() {
        Some(bars) => bars.suspend(write),
        None => write(),
    }
}

/// Whether results may be coloured: on a terminal, unless `NO_COLOR` is set.
pub fn stdout_has_colour() -> bool {
    io::stdout().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
        && crate::base::os::enable_colours()
}

pub(super) fn start_log(verbosity: u8) {
    let levels = [LevelFilter::Warn, LevelFilter::Info, LevelFilter::Debug, LevelFilter::Trace];
    let logger = env_logger::Builder::new()
        .filter_level(levels[usize::from(verbosity).min(levels.len() - 1)])
        .parse_default_env()
        .format(|out, record| {
            let label = match record.level() {
                Level::Warn => "warning".into(),
                level => level.as_str().to_lowercase(),
            };
            writeln!(out, "{label}: {}", printable_lines(&record.args().to_string()))
        })
        .build();
    let level = logger.filter();
    if log::set_logger(Box::leak(Box::new(AboveBars(logger)))).is_ok() {
        log::set_max_level(level);
    }
}

struct AboveBars(env_logger::Logger);

impl Log for AboveBars {
    fn enabled(&self, metadata: &Metadata) -> bool {
        self.0.enabled(metadata)
    }

    fn log(&self, record: &Record) {
        if self.0.matches(record) {
            without_progress(|| self.0.log(record));
        }
    }

    fn flush(&self) {}
}
