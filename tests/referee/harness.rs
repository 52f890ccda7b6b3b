//! Runs the referee in a scratch folder, where `./mock` is the mock engine.

#[path = "../common/mod.rs"]
mod common;

pub use common::*;
use quintile::{Play, Variant};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Short games with no clock, which a busy machine cannot change.
pub const QUICK: &str = "--game babylon --each cmd=./mock depth=1";

/// How the system words the status of a process that has ended.
pub const EXIT_STATUS: &str = if cfg!(windows) { "exit code" } else { "exit status" };

pub struct Scratch(tempfile::TempDir);

pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        let scratch = Self(tempfile::TempDir::with_prefix("Zoë Łęcka 試合 ").unwrap());
        #[cfg(unix)]
        std::os::unix::fs::symlink(&*MOCK, scratch.path("mock")).unwrap();
        #[cfg(windows)]
        fs::copy(&*MOCK, scratch.path("mock.exe")).unwrap();
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Writes an executable through a shell: a file that this process had open could be busy when it is run.
    #[cfg(unix)]
    pub fn script(&self, name: &str, body: &str) {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0""#]).arg(self.path(name)).arg(body);
        assert!(shell.status().unwrap().success());
    }

    /// Writes a script or a batch file, to be run as `./NAME`, which waits for the mock and ignores signals if it can.
    pub fn wrapper(&self, name: &str, mock_keys: &str) {
        #[cfg(unix)]
        self.script(name, &format!("trap '' INT TERM HUP; ./mock {mock_keys}; true"));
        #[cfg(windows)]
        self.write(&format!("{name}.bat"), format!("@\"%~dp0mock.exe\" {mock_keys}\r\n"));
    }

    /// Starts one of our programs after some shell commands. The shell's process becomes the program.
    pub fn spawn_line(&self, prelude: &str, line: &str) -> Child {
        let mut command = command_for(prelude, line);
        interruptible(&mut command).env_remove("RUST_LOG").current_dir(self.0.path());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn spawn_after(&self, prelude: &str, arguments: &str) -> Child {
        self.spawn_line(prelude, &format!("quintile-referee {arguments}"))
    }

    pub fn spawn(&self, flags: &str) -> Child {
        self.spawn_after("", &format!("match {flags}"))
    }

    pub fn run(&self, flags: &str) -> Finished {
        finish(self.spawn(flags))
    }

    /// Runs another command than `match`.
    pub fn command(&self, arguments: &str) -> Finished {
        finish(self.spawn_after("", arguments))
    }

    /// Plays a match into `out`, which must end well, and returns its summary.
    pub fn play(&self, flags: &str) -> Value {
        self.run(&format!("{flags} --out out --json")).summary()
    }

    /// The message of a match that is refused before it makes its folder.
    pub fn refusal(&self, flags: &str) -> String {
        let refused = self.run(&format!("{flags} --out refused"));
        assert_eq!((refused.status, &refused.stdout[..]), (Some(2), ""), "{flags}: {}", refused.stderr);
        assert!(!self.path("refused").exists());
        refused.stderr
    }

    /// The records of a folder, by id.
    pub fn records(&self, folder: &str) -> Vec<Value> {
        let log = self.read(&format!("{folder}/games.jsonl"));
        let mut records: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        records.sort_by_key(|record| record["id"].as_u64());
        records
    }

    /// The records without what differs from run to run.
    pub fn games(&self, folder: &str) -> Vec<Value> {
        let mut records = self.records(folder);
        records.iter_mut().for_each(|record| record["searches"] = Value::Null);
        records
    }

    pub fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = fs::read_dir(self.path(folder)).unwrap().map(|entry| entry.unwrap().path());
        // On Windows a journal's lock is an empty file of its own.
        let paths = paths.filter(|path| path.extension().is_none_or(|ending| ending != "lock"));
        paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    pub fn await_lines(&self, name: &str, part: &str, count: usize) {
        await_that(|| fs::read_to_string(self.path(name)).is_ok_and(|text| text.matches(part).count() >= count));
    }
}

impl Finished {
    pub fn summary(&self) -> Value {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }
}

pub fn finish(referee: Child) -> Finished {
    let output = referee.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Finished { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

#[cfg(unix)]
fn command_for(prelude: &str, line: &str) -> Command {
    use nix::libc;
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("PATH=\"$0:$PATH\"\n{prelude}\nexec {line}")]).arg(programs());
    // Tests that run under `nohup` would hand on an ignored hang-up, which no shell can undo.
    let hear_hang_ups = || {
        // SAFETY: restoring a signal's default installs no code.
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_DFL) };
        Ok(())
    };
    // SAFETY: `signal` may be called between fork and exec.
    unsafe { shell.pre_exec(hear_hang_ups) };
    shell
}

#[cfg(windows)]
fn command_for(prelude: &str, line: &str) -> Command {
    assert_eq!(prelude, "", "there is no shell");
    let words = shlex::split(line).unwrap();
    let mut command = Command::new(programs().join(&words[0]));
    command.args(&words[1..]);
    command
}

#[track_caller]
pub fn await_that(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never came true");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in: {text}");
    }
}

pub fn moves(record: &Value) -> Vec<&str> {
    record["moves"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect()
}

pub fn replay(record: &Value) -> Play {
    let variant = Variant::parse(record["game"].as_str().unwrap().trim_start_matches("ugi:")).unwrap();
    let mut play = variant.position(record["fen"].as_str().unwrap()).unwrap();
    play.play_all(moves(record)).unwrap();
    play
}

pub fn loser(record: &Value) -> Option<&str> {
    match record["result"].as_str().unwrap() {
        "p1win" => record["black"].as_str(),
        "p2win" => record["white"].as_str(),
        _ => None,
    }
}
