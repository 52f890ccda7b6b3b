//! The least that any referee must do, as a yardstick: it relays moves, and checks, times and records nothing.
//!
//! usage: bare-loop GAMES ENGINE [ARGUMENT…]. It prints the number of plies. `bench-referee.py` builds and runs it.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

struct Engine {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    line: String,
}

impl Engine {
    fn start(command: &[String]) -> io::Result<Self> {
        let child =
            Command::new(&command[0]).args(&command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = child.stdin.zip(child.stdout).expect("both are piped");
        let mut engine = Self { input, output: BufReader::new(output), line: String::new() };
        engine.ask("ugi\n", "ugiok")?;
        Ok(engine)
    }

    /// Sends lines, and returns the word after `reply`.
    fn ask(&mut self, lines: &str, reply: &str) -> io::Result<&str> {
        self.input.write_all(lines.as_bytes())?;
        loop {
            self.line.clear();
            if self.output.read_line(&mut self.line)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            if self.line.starts_with(reply) {
                return Ok(self.line.split_whitespace().nth(1).unwrap_or_default());
            }
        }
    }
}

fn main() -> io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let games: usize = arguments[0].parse().map_err(io::Error::other)?;
    let mut engines = [Engine::start(&arguments[1..])?, Engine::start(&arguments[1..])?];
    let mut plies = 0;
    for game in 0..games {
        for engine in &mut engines {
            engine.ask("uginewgame\nisready\n", "readyok")?;
        }
        let mut position = String::from("position startpos");
        for ply in 0.. {
            let request = format!("{position}\ngo p1time 100000 p2time 100000 p1inc 1000 p2inc 1000\n");
            let name = engines[(game + ply) % 2].ask(&request, "bestmove")?;
            if name == "0000" {
                break;
            }
            position.extend([if ply == 0 { " moves " } else { " " }, name]);
            plies += 1;
        }
    }
    println!("{plies}");
    Ok(())
}
