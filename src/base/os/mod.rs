//! Everything in the project that differs between operating systems. Each system's file offers the same names.

mod cores;
pub mod quoting;
#[cfg(any(windows, test))]
mod threaded;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

pub use cores::{Core, pin_thread, usable_cores};
pub use system::{
    LOCKS_BAR_READERS, Lifeline, Pipes, Strays, TIMER_TICK, arguments, enable_colours, has_unread_input,
    keeping_hangup_ignored, own_group, raise_on_ctrl_c, run_main, survive_file_size_limit, wait_until_stdout_closes,
    was_told_to_end,
};

/// What a wait on a child's output brought.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Arrival {
    Bytes,
    Nothing,
    /// The child closed its output.
    Closed,
}

/// Cuts a file short. On Windows, a handle that was opened to append may not.
pub fn truncate(path: &std::path::Path, length: u64) -> std::io::Result<()> {
    std::fs::File::options().write(true).open(path)?.set_len(length)
}

/// The most that is read at once: a whole pipe, so that one read reaches the newest line.
const CHUNK_BYTES: usize = 64 << 10;

#[cfg(all(test, unix))]
mod tests {
    use super::Arrival;
    use std::process::{Command, Stdio};
    use std::time::Duration;

    /// Sends `cat` more than both pipes hold, which would deadlock a blocking write.
    macro_rules! echoes_a_megabyte {
        ($pipes:ty) => {{
            let mut cat = Command::new("cat").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
            let mut pipes = <$pipes>::new(cat.stdin.take().unwrap(), cat.stdout.take().unwrap()).unwrap();
            let sent: Vec<u8> = (0..1 << 20).map(|index| (index % 251) as u8).collect();
            let (mut outbox, mut inbox) = (sent.clone(), Vec::new());
            assert_eq!(pipes.receive(&mut Vec::new(), &mut inbox, Duration::ZERO).unwrap(), Arrival::Nothing);
            while inbox.len() < sent.len() {
                pipes.send(&mut outbox).unwrap();
                assert_ne!(pipes.receive(&mut outbox, &mut inbox, Duration::from_secs(9)).unwrap(), Arrival::Closed);
            }
            assert!(inbox == sent);
            pipes.close_input();
            assert!(pipes.is_input_closed());
            assert_eq!(pipes.receive(&mut outbox, &mut inbox, Duration::from_secs(9)).unwrap(), Arrival::Closed);
            cat.wait().unwrap();
        }};
    }

    #[test]
    fn polled_pipes_never_block_on_a_write() {
        echoes_a_megabyte!(super::unix::Pipes);
    }

    #[test]
    fn threaded_pipes_never_block_on_a_write() {
        echoes_a_megabyte!(super::threaded::Pipes);
    }
}
