//! A UGI engine that misbehaves on request, for testing the referee. Its moves depend on the position alone.
//!
//! It plays the built-in games and [`board::Pile`]. Its arguments are `KEY=VALUE` words:
//!
//! | Key | Effect |
//! |---|---|
//! | `name`, `game` | its `id name`, and the game until `Game` is set |
//! | `fault` | `crash`, `silent`, `illegal`, `rubbish`, `empty`, `endless-line`, `chatter`, `orphan` or `killed`, in place of a move |
//! | `every`, `on` | the fault comes in every Nth game of a process (default 1), at this command (default `go`) |
//! | `chance` | one move in N is a crash, a silence or an illegal move, at random |
//! | `delay`, `first-ready`, `reading` | milliseconds before each move, before the first `readyok`, and at each `position` |
//! | `stderr` | bytes of stderr with each move |
//! | `score` | the score that it reports |
//! | `style` | `best` takes a win at once; `untidy` writes sloppily; `stubborn` ignores `quit` and the end of input |
//! | `queries` | the optional queries that it answers, such as `moves,fen`; `none` answers none at all |
//! | `unknown` | at any other query: `silent` (also at a move that it cannot read), `crash`, or a word to respond with |
//! | `lie` | `result` swaps the winners; `legal` calls every move legal; `gameover` says the opposite |
//! | `hold` | a file on which it holds a shared lock for as long as it lives |
//! | `once` | a file that it creates, and it will not start if that is there |

mod board;

use board::Board;
use quintile::rng::Rng;
use std::collections::HashMap;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{Write, stderr, stdin, stdout};
use std::process::{Command, exit};
use std::time::Duration;

struct Mock {
    settings: HashMap<String, String>,
    board: Board,
    games: u64,
    was_ready: bool,
    luck: Rng,
}

fn main() {
    let split = |word: String| word.split_once('=').map(|(key, value)| (key.into(), value.into())).expect("KEY=VALUE");
    let (settings, luck) = (std::env::args().skip(1).map(split).collect(), Rng::new(RandomState::new().hash_one(0)));
    let mut mock = Mock { settings, board: Board::new("hexquint").unwrap(), games: 0, was_ready: false, luck };
    if let Some(game) = mock.settings.get("game") {
        mock.board = Board::new(game).unwrap();
    }
    let _held = mock.settings.get("hold").map(|path| File::create(path).inspect(|file| file.lock_shared().unwrap()));
    if mock.settings.get("once").is_some_and(|path| File::create_new(path).is_err()) {
        exit(9);
    }
    for line in stdin().lines().map_while(Result::ok) {
        mock.obey(&line);
    }
    if mock.text("style") == "stubborn" {
        hang();
    }
}

/// Not for ever, so that a failed test leaves nothing behind for long.
fn hang() -> ! {
    std::thread::sleep(Duration::from_secs(120));
    exit(0)
}

fn write(bytes: &[u8]) {
    if stdout().write_all(bytes).and_then(|()| stdout().flush()).is_err() {
        exit(0);
    }
}

impl Mock {
    fn text(&self, key: &str) -> &str {
        self.settings.get(key).map_or("", String::as_str)
    }

    fn number(&self, key: &str) -> u64 {
        self.text(key).parse().unwrap_or(0)
    }

    fn say(&self, lines: &str) {
        match self.text("style") {
            "untidy" => write(format!("\r\n  {} \t\r\n", lines.replace(' ', " \t").replace('\n', "\r")).as_bytes()),
            _ => write(format!("{lines}\n").as_bytes()),
        }
    }

    fn obey(&mut self, line: &str) {
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        self.games += u64::from(command == "uginewgame");
        let is_due = self.games > 0 && self.games.is_multiple_of(self.number("every").max(1));
        if is_due && command == self.settings.get("on").map_or("go", String::as_str) && !self.text("fault").is_empty() {
            return self.fail(self.text("fault"));
        }
        if command == "position" {
            std::thread::sleep(Duration::from_millis(self.number("reading")));
        }
        match command {
            "ugi" => self.greet(),
            "isready" => {
                if !std::mem::replace(&mut self.was_ready, true) {
                    std::thread::sleep(Duration::from_millis(self.number("first-ready")));
                }
                self.say("readyok");
            }
            "setoption" => match rest.strip_prefix("name Game value ").map(Board::new) {
                Some(Ok(board)) => self.board = board,
                Some(Err(cause)) => self.say(&format!("info string error: {cause}")),
                None => {}
            },
            "position" => self.board.set(rest).unwrap_or_else(|cause| self.say(&format!("info string error: {cause}"))),
            "query" if self.text("queries") != "none" => self.answer(rest),
            "go" => self.go(),
            "quit" if self.text("style") != "stubborn" => exit(0),
            _ => {}
        }
    }

    fn greet(&self) {
        match self.text("style") {
            "untidy" => write(b"\xEF\xBB\xBFWelcome!\nid name Caf\xE9\n"),
            _ => self.say(&format!("id name {}", self.settings.get("name").map_or("mock", String::as_str))),
        }
        self.say("option name Game type string default hexquint");
        self.say("option name Hash type spin default 16 min 1 max 1024\noption name Clear Hash type button");
        self.say("option name Style type combo default Calm var Calm var Wild\nugiok");
    }

    fn answer(&self, query: &str) {
        let (topic, name) = query.split_once(' ').unwrap_or((query, ""));
        let (lie, result) = (self.text("lie"), self.board.result());
        let is_known = self.text("queries").split(',').any(|known| known == topic);
        let answer = match topic {
            "p1turn" => self.board.is_whites_turn().to_string(),
            "gameover" => ((result != "none") != (lie == "gameover")).to_string(),
            "result" if lie == "result" => if result == "p1win" { "p2win" } else { "p1win" }.into(),
            "result" => result.into(),
            "moves" if is_known => self.board.moves().join(" "),
            "islegal" if name == "z99" && self.text("unknown") == "silent" => return,
            "islegal" if is_known => (lie == "legal" || self.board.moves().iter().any(|mv| mv == name)).to_string(),
            "fen" if is_known => self.board.fen(),
            _ => match self.text("unknown") {
                "silent" => return,
                "crash" => exit(4),
                "" => "unknown".into(),
                word => word.into(),
            },
        };
        self.say(&format!("response {answer}"));
    }

    fn go(&mut self) {
        if self.number("chance") > 0 && self.luck.below(self.number("chance") as usize) == 0 {
            let fault = self.luck.choose(&["crash", "crash", "illegal", "illegal", "rubbish", "silent"]);
            return self.fail(fault.unwrap());
        }
        std::thread::sleep(Duration::from_millis(self.number("delay")));
        let noise = "bestmove false\n";
        let _ = stderr().write_all(noise.repeat(self.number("stderr") as usize / noise.len()).as_bytes());
        let (name, score) = (self.board.choose(self.text("style") == "best"), self.settings.get("score"));
        let info = format!("info depth 3 score cp {} pv {name}", score.map_or("7", String::as_str));
        match self.text("style") {
            "untidy" => self.say(&format!(
                "thinking...\n{info}\ninfo multipv 2 depth 2 score cp -99\nbestmove {} ponder x\nbestmove again",
                name.to_uppercase()
            )),
            _ => self.say(&format!("{info}\nbestmove {name}")),
        }
    }

    fn fail(&self, fault: &str) {
        match fault {
            "crash" => {
                eprintln!("{}mock: \x1B[31mout of cheese", "noise\n".repeat(self.number("stderr") as usize / 6));
                exit(3);
            }
            "silent" => {}
            "illegal" => self.say("bestmove z99"),
            "rubbish" => write(b"bestmove \xFF\"}{\x1B[<b>\\\n"),
            "empty" => self.say("bestmove"),
            "endless-line" => loop {
                write(&[b'x'; 1 << 16]);
            },
            "chatter" => loop {
                write("info nodes 1\n".repeat(100).as_bytes());
            },
            // What it leaves behind keeps its output open.
            "orphan" => exit(Command::new("sleep").arg("120").spawn().map_or(1, |_| 3)),
            "killed" => drop(Command::new("sh").args(["-c", "kill $PPID"]).status()),
            _ => panic!("unknown fault {fault}"),
        }
    }
}
