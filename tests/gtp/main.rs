//! `quintile-gtp`, driven as GoGui and gogui-twogtp drive it.

mod choices;
mod clicks;
#[cfg(unix)]
mod engines;
mod matches;
#[cfg(unix)]
mod transcripts;

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

/// A running adapter.
struct Gtp {
    child: Child,
    replies: BufReader<ChildStdout>,
    /// Its standard error, if that is kept.
    causes: Option<File>,
}

fn adapter(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quintile-gtp"));
    command.args(arguments);
    command
}

impl Gtp {
    fn start(arguments: &[&str]) -> Self {
        let log = tempfile::NamedTempFile::new().unwrap();
        let mut gtp = Self::spawn(adapter(arguments).stderr(log.reopen().unwrap()));
        gtp.causes = Some(log.into_file());
        gtp
    }

    fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { replies: BufReader::new(child.stdout.take().unwrap()), child, causes: None }
    }

    fn send(&mut self, line: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The next reply, with its sign.
    fn receive(&mut self) -> String {
        let mut reply = String::new();
        while !reply.ends_with("\n\n") {
            assert!(self.replies.read_line(&mut reply).unwrap() > 0, "the adapter ended");
        }
        reply.trim_end().to_owned()
    }

    fn ask(&mut self, line: impl AsRef<[u8]>) -> String {
        self.send(line);
        self.receive()
    }

    #[track_caller]
    fn ok(&mut self, line: &str) -> String {
        let reply = self.ask(line);
        reply.strip_prefix('=').unwrap_or_else(|| panic!("{line}: {reply}")).trim_start().to_owned()
    }

    #[track_caller]
    fn refused(&mut self, line: &str, cause: &str) {
        let reply = self.ask(line);
        let logged = self.logged();
        assert!(
            reply.starts_with("? ") && (reply.contains(cause) || logged.contains(cause)),
            "{line}: {reply} {logged}"
        );
    }

    /// What it has written to standard error since the last call.
    fn logged(&mut self) -> String {
        self.causes.as_ref().map_or(String::new(), |file| std::io::read_to_string(file).unwrap())
    }

    /// Clicks vertices for whoever is to move.
    #[track_caller]
    fn click(&mut self, vertices: &str) {
        for vertex in vertices.split(' ') {
            let colour = self.ok("gogui-rules_side_to_move");
            self.ok(&format!("play {colour} {vertex}"));
        }
    }

    /// The vertex that carries a label.
    fn labelled(&mut self, label: &str) -> Option<String> {
        let graphics = self.ok("gogui-rules_board_gfx");
        let words: Vec<&str> = graphics.lines().find_map(|line| line.strip_prefix("LABEL "))?.split(' ').collect();
        words.chunks(2).find(|pair| pair[1] == label).map(|pair| pair[0].to_owned())
    }

    /// All that GoGui can see.
    fn state(&mut self) -> Vec<String> {
        let queries = ["board", "board_gfx", "side_to_move", "legal_moves", "final_result"];
        queries.iter().map(|query| self.ok(&format!("gogui-rules_{query}"))).collect()
    }
}

impl Drop for Gtp {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}

fn rule_sets_on_grids() -> impl Iterator<Item = quintile::Variant> {
    quintile::Variant::rule_sets().filter(|rules| rules.start().drawable().scene().picture.sketch.is_none())
}
