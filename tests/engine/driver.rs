//! An engine process under test.

use crossbeam_channel::{Receiver, RecvTimeoutError};
use quintile::internal::talk::ugi::{Info, Reply};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

pub fn games() -> impl Iterator<Item = &'static str> {
    quintile::internal::games::listings().map(|game| game.name)
}

/// In HexQuint, White wins at once with `e5`, and with nothing else.
pub const WIN_IN_ONE: &str = "position startpos moves a1 i9 b2 h9 c3 g9 d4 f9";

pub struct Process(pub Child);

impl Process {
    pub fn start(args: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quintile"));
        command.args(args);
        Self::spawn(command)
    }

    pub fn spawn(mut command: Command) -> Self {
        command.env_remove("RUST_LOG").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(command.spawn().unwrap())
    }

    pub fn wait(&mut self) -> ExitStatus {
        let started = Instant::now();
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                return status;
            }
            assert!(started.elapsed() < PATIENCE, "the engine did not end");
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Engine {
    process: Process,
    lines: Receiver<String>,
    stderr: JoinHandle<String>,
}

pub struct Ending {
    /// The lines that had not been read.
    pub lines: Vec<String>,
    pub stderr: String,
    pub code: Option<i32>,
}

impl Engine {
    pub fn start(args: &[&str]) -> Self {
        Self::attach(Process::start(args))
    }

    pub fn attach(mut process: Process) -> Self {
        let (stdout, mut stderr) = (process.0.stdout.take().unwrap(), process.0.stderr.take().unwrap());
        let (sender, lines) = crossbeam_channel::unbounded();
        thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap())));
        let stderr = thread::spawn(move || {
            let mut text = String::new();
            stderr.read_to_string(&mut text).unwrap();
            text
        });
        Self { process, lines, stderr }
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.process.0.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, commands: &str) {
        self.send_bytes(format!("{commands}\n").as_bytes());
    }

    pub fn line(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("the engine did not answer")
    }

    /// The lines up to and including the first that begins with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines = vec![self.line()];
        while !lines.last().unwrap().starts_with(prefix) {
            lines.push(self.line());
        }
        lines
    }

    /// Every reply to the commands, searches included: a query waits its turn behind them.
    pub fn replies(&mut self, commands: &str) -> Vec<String> {
        self.send(&format!("{commands}\nquery nothing\nquery nothing"));
        let mut lines = Vec::new();
        while !lines.ends_with(&["response unknown".to_owned(), "response unknown".to_owned()]) {
            lines.push(self.line());
        }
        lines.truncate(lines.len() - 2);
        lines
    }

    pub fn query(&mut self, question: &str) -> String {
        self.send(&format!("query {question}"));
        let line = self.line();
        line.strip_prefix("response").unwrap_or_else(|| panic!("{line}")).trim().into()
    }

    /// Runs commands that end in one search, and checks what every search must give.
    pub fn search(&mut self, commands: &str) -> Info {
        let lines = self.replies(commands);
        let (last, infos) = lines.split_last().expect("a search answers");
        let best = last.strip_prefix("bestmove ").unwrap_or_else(|| panic!("{commands}: {lines:?}"));
        let info = infos.iter().map(|line| search_info(line)).rfind(|info| info.multipv.unwrap_or(1) == 1);
        let info = info.unwrap_or_else(|| panic!("{commands}: {lines:?}"));
        assert_eq!(info.pv[0], best, "{commands}");
        assert_eq!(self.query(&format!("islegal {best}")), "true", "{commands}");
        info
    }

    /// Closes the input and waits for the end.
    pub fn finish(mut self) -> Ending {
        drop(self.process.0.stdin.take());
        self.await_end()
    }

    /// Waits for the end with the input still open.
    pub fn await_end(mut self) -> Ending {
        let mut lines = Vec::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("the engine did not end"),
            }
        }
        Ending { lines, code: self.process.wait().code(), stderr: self.stderr.join().unwrap() }
    }
}

/// The whole output for a script that is piped in, which must end well.
pub fn piped(args: &[&str], script: impl AsRef<[u8]>) -> Vec<String> {
    let mut engine = Engine::start(args);
    engine.send_bytes(script.as_ref());
    let ending = engine.finish();
    assert_eq!(ending.code, Some(0), "{}", ending.stderr);
    ending.lines
}

/// An `info` line that has every field that is promised.
pub fn search_info(line: &str) -> Info {
    match Reply::parse(line) {
        Some(Reply::Info(
            info @ Info { depth: Some(_), score: Some(_), nodes: Some(_), time: Some(_), nps: Some(_), .. },
        )) if !info.pv.is_empty() => info,
        _ => panic!("not a report of a search: {line}"),
    }
}

pub fn count(lines: &[String], prefix: &str) -> usize {
    lines.iter().filter(|line| line.starts_with(prefix)).count()
}

/// The lines that are not reports of a search, with the move taken off `bestmove`.
pub fn outline(lines: &[String]) -> Vec<&str> {
    let kept = lines.iter().filter(|line| !line.starts_with("info depth"));
    kept.map(|line| if line.starts_with("bestmove") { "bestmove" } else { line }).collect()
}

#[track_caller]
pub fn assert_one_error(lines: &[String], cause: &str) {
    let is_it = |line: &str| line.starts_with("info string error: ") && line.contains(cause) && line.len() < 500;
    assert!(matches!(lines, [line] if is_it(line)), "expected one error about '{cause}': {lines:?}");
}
