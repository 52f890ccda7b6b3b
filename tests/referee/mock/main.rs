//! An engine that misbehaves on request, for testing the referee. Its moves depend on the position alone.
//!
//! It plays the games that the referee knows, and [`board::Pile`]. Its arguments are `KEY=VALUE` words:
//!
//! | Key | Effect |
//! |---|---|
//! | `proto` | `ugi` (the default), `uci`, `uai` or `uhp`; it ignores the greetings of the others |
//! | `name`, `game` | its `id name`, and the game until `Game` is set |
//! | `fault` | `crash`, `abort`, `silent`, `illegal`, `rubbish`, `empty`, `endless-line`, `chatter`, `orphan` or `killed`, in place of a move |
//! | `every`, `on` | the fault comes in every Nth game of a process (default 1), at this command (default `go`), by its name in UGI; `go ponder` is `go-ponder` |
//! | `chance` | one move in N is a crash, a silence or an illegal move, at random |
//! | `delay`, `first-ready`, `reading` | milliseconds before each move, before the first `readyok`, and at each `position` |
//! | `stderr` | bytes of stderr with each move |
//! | `score`, `info` | the score that it reports, and a further `info` line after that |
//! | `no-move` | what it sends when it has no move, in place of `0000` |
//! | `tunable` | it has the options of [`strength`] |
//! | `rule` | a rule that it has wrong: see [`wrong_rules`]; also `no-captures` and `no-repetition` |
//! | `times`, `expansions` | under UHP: `whole` or `seconds` if `bestmove time` takes no fractions, and the list in `info` |
//! | `style` | `best` takes a win at once; `untidy` writes sloppily; `stubborn` ignores `quit` and the end of input; `orthodox` has no Chess960; `eager` sends `ugiok` unasked; `echo` repeats each move late; `talkative` sends `info` while it waits |
//! | `queries` | the optional queries that it answers, such as `moves,fen`; `none` answers none at all |
//! | `unknown` | at any other query: `silent` (also at a move that it cannot read), `crash`, or a word to respond with |
//! | `lie` | `result` swaps the winners; `endless` never calls a game over; `legal` calls every move legal; `gameover` says the opposite, or under UHP calls a draw; `illegal` refuses a legal move |
//! | `ponders` | it has the option `Ponder`, and expects an answer: `right` is another mock's, `wrong` any other; else this word |
//! | `pondering` | at `go ponder`: `hasty` gives its move at once; `flood` writes 1 MB of `info`, and then makes the file `flooded` |
//! | `awaits` | a file without which it gives no move after its first |
//! | `hold` | a file on which it holds a shared lock for as long as it lives |
//! | `once` | a file that it creates, and it will not start if that is there |
//! | `ctrl-c` | on Windows, a process at whose console it presses Ctrl-C, and does nothing else |

mod board;
mod ponder;
mod strength;
mod uhp;
mod wrong_rules;

use board::Board;
use quintile::internal::base::rng::Rng;
use std::collections::HashMap;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{Write, stderr, stdin, stdout};
use std::process::{Command, Stdio, exit};
use std::time::{Duration, Instant};
use strength::Strength;

struct Mock {
    settings: HashMap<String, String>,
    board: Board,
    games: u64,
    was_ready: bool,
    has_moved: bool,
    is_pondering: bool,
    luck: Rng,
    strength: Strength,
    /// Under UHP, the GameTypeString and the moves as they came.
    game_type: String,
    history: Vec<String>,
}

fn main() {
    let split = |word: String| word.split_once('=').map(|(key, value)| (key.into(), value.into())).expect("KEY=VALUE");
    let settings: HashMap<String, String> = std::env::args().skip(1).map(split).collect();
    #[cfg(windows)]
    if let Some(process) = settings.get("ctrl-c") {
        return press_ctrl_c(process.parse().unwrap());
    }
    let setting = |key: &str, default| settings.get(key).map_or(default, String::as_str);
    let mut mock = Mock {
        board: Board::new(setting("game", "hexquint"), setting("rule", "")).unwrap(),
        settings,
        games: 0,
        was_ready: false,
        has_moved: false,
        is_pondering: false,
        luck: Rng::new(RandomState::new().hash_one(0)),
        strength: Strength::best(),
        game_type: String::new(),
        history: Vec::new(),
    };
    let _held = mock.settings.get("hold").map(|path| File::create(path).inspect(|file| file.lock_shared().unwrap()));
    if mock.settings.get("once").is_some_and(|path| File::create_new(path).is_err()) {
        exit(9);
    }
    match (mock.text("proto"), mock.text("style")) {
        ("uhp", _) => mock.greet_in_uhp(),
        (_, "eager") => mock.say("ugiok"),
        _ => {}
    }
    for line in stdin().lines().map_while(Result::ok) {
        mock.obey(&line);
    }
    if mock.text("style") == "stubborn" {
        hang();
    }
}

/// With the calls that MzingaViewer makes for its Cancel button.
#[cfg(windows)]
fn press_ctrl_c(process: u32) {
    use windows_sys::Win32::System::Console::*;
    // SAFETY: the calls take plain integers.
    unsafe {
        FreeConsole();
        assert_ne!(AttachConsole(process), 0);
        SetConsoleCtrlHandler(None, 1);
        assert_ne!(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0), 0);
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
        self.text_or(key, "")
    }

    fn text_or<'a>(&'a self, key: &str, default: &'a str) -> &'a str {
        self.settings.get(key).map_or(default, String::as_str)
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
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let protocol = self.text_or("proto", "ugi");
        let command = match (protocol, word) {
            ("uhp", "newgame") => "uginewgame",
            ("uhp", "bestmove") => "go",
            ("uhp", "play") => "position",
            (_, "go") if rest.starts_with("ponder") => "go-ponder",
            _ if word == protocol => "ugi",
            _ if word.strip_suffix("newgame") == Some(protocol) => "uginewgame",
            (_, "ugi" | "uginewgame") => "",
            _ => word,
        };
        self.games += u64::from(command == "uginewgame");
        let is_due = self.games > 0 && self.games.is_multiple_of(self.number("every").max(1));
        if is_due && command == self.text_or("on", "go") && !self.text("fault").is_empty() {
            return self.fail(self.text("fault"));
        }
        if command == "position" {
            std::thread::sleep(Duration::from_millis(self.number("reading")));
        }
        match command {
            _ if self.text("proto") == "uhp" => self.obey_uhp(word, rest),
            "ugi" => self.greet(),
            "isready" => {
                if !std::mem::replace(&mut self.was_ready, true) {
                    std::thread::sleep(Duration::from_millis(self.number("first-ready")));
                }
                self.say("readyok");
            }
            "setoption" => self.set_option(rest),
            "position" => self.board.set(rest).unwrap_or_else(|cause| self.say(&format!("info string error: {cause}"))),
            "query" if self.text("queries") != "none" => self.answer(rest),
            "go" => self.go(),
            "go-ponder" => self.ponder(),
            "ponderhit" | "stop" if std::mem::take(&mut self.is_pondering) => self.go(),
            "quit" if self.text("style") != "stubborn" => exit(0),
            _ => {}
        }
    }

    fn greet(&self) {
        match self.text("style") {
            "untidy" => write(b"\xEF\xBB\xBFWelcome!\nid name Caf\xE9\n"),
            _ => self.say(&format!("id name {}", self.text_or("name", "mock"))),
        }
        self.say("id author tests");
        self.say("option name Game type string default hexquint");
        self.say("option name Hash type spin default 16 min 1 max 1024\noption name Clear Hash type button");
        self.say("option name Style type combo default Calm var Calm var Wild");
        if !self.text("tunable").is_empty() {
            self.say(&Strength::declarations());
        }
        if !self.text("ponders").is_empty() {
            self.say("option name Ponder type check default false");
        }
        if self.text("proto") == "uci" && self.text("style") != "orthodox" {
            self.say("option name UCI_Chess960 type check default false");
        }
        self.say(&format!("{}ok", self.text_or("proto", "ugi")));
    }

    fn set_option(&mut self, words: &str) {
        let game = match words.strip_prefix("name ").and_then(|words| words.split_once(" value ")) {
            Some(("Game", game)) => game,
            Some(("UCI_Chess960", "true")) => "chess960",
            Some((name, value)) => return self.strength.set(name, value),
            None => return,
        };
        match Board::new(game, self.text("rule")) {
            Ok(board) => self.board = board,
            Err(cause) => self.say(&format!("info string error: {cause}")),
        }
    }

    fn answer(&self, query: &str) {
        let (topic, name) = query.split_once(' ').unwrap_or((query, ""));
        let (lie, result) = (self.text("lie"), self.board.result());
        let is_known = self.text("queries").split(',').any(|known| known == topic);
        let answer = match topic {
            "p1turn" => self.board.is_whites_turn().to_string(),
            "gameover" => ((result != "none" && lie != "endless") != (lie == "gameover")).to_string(),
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
        self.await_file();
        let start = Instant::now();
        let delay = Duration::from_millis(self.number("delay"));
        while self.text("style") == "talkative" && start.elapsed() < delay {
            self.say("info depth 1 nodes 1 pv a b c d e f g h i j k l m n o p");
        }
        std::thread::sleep(delay.saturating_sub(start.elapsed()));
        let noise = "bestmove false\n";
        let _ = stderr().write_all(noise.repeat(self.number("stderr") as usize / noise.len()).as_bytes());
        let chosen = self.board.choose(self.text("style") == "best");
        let name = chosen.as_deref().unwrap_or(self.text_or("no-move", "0000"));
        let gives_up = !self.text("tunable").is_empty() && self.strength.gives_up(self.board.hash());
        let score = if gives_up { "-1000" } else { self.text_or("score", "7") };
        let info = match self.text("proto") {
            "uhp" => format!("{};3;{score}", name.replace(',', " ")),
            _ => format!("info depth 3 score cp {score} pv {name}"),
        };
        let more = self.settings.get("info").map(|words| format!("info {}\n", words.replace('_', " ")));
        let expected = self.expected_answer(name).map_or(String::new(), |answer| format!(" ponder {answer}"));
        match self.text("style") {
            "untidy" if self.text("proto") != "uhp" => self.say(&format!(
                "thinking...\n{info}\ninfo multipv 2 depth 2 score cp -99\nbestmove {} ponder x\nbestmove again",
                name.to_uppercase()
            )),
            _ => self.say(&format!("{info}\n{}{}{expected}", more.unwrap_or_default(), self.move_reply(name))),
        }
        if self.text("style") == "echo" {
            std::thread::sleep(Duration::from_millis(10));
            self.say(&self.move_reply(name));
        }
    }

    fn move_reply(&self, name: &str) -> String {
        if self.text("proto") == "uhp" { format!("{}\nok", name.replace(',', " ")) } else { format!("bestmove {name}") }
    }

    fn fail(&self, fault: &str) {
        match fault {
            "crash" => {
                eprintln!("{}mock: \x1B[31mout of cheese", "noise\n".repeat(self.number("stderr") as usize / 6));
                exit(3);
            }
            "abort" => std::process::abort(),
            "silent" => eprintln!("mock: lost in thought"),
            "illegal" => self.say(&self.move_reply("z99")),
            "rubbish" if self.text("proto") == "uhp" => write(b"\xFF\"}{\x1B[<b>\\\nok\n"),
            "rubbish" => write(b"bestmove \xFF\"}{\x1B[<b>\\\n"),
            "empty" => self.say(&self.move_reply("")),
            "endless-line" => loop {
                write(&[b'x'; 1 << 16]);
            },
            "chatter" => loop {
                write("info nodes 1\n".repeat(100).as_bytes());
            },
            // What it leaves behind keeps its output open.
            "orphan" => {
                let mut orphan = Command::new(std::env::current_exe().unwrap());
                exit(orphan.arg("style=stubborn").stdin(Stdio::null()).spawn().map_or(1, |_| 3))
            }
            #[cfg(windows)]
            "killed" => exit(windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT),
            #[cfg(unix)]
            "killed" => drop(Command::new("sh").args(["-c", "kill $PPID"]).status()),
            _ => panic!("unknown fault {fault}"),
        }
    }
}
