//! `quintile-uhp`, driven as MzingaViewer drives an engine: one command at a time, each answered up to `ok`.

#[allow(dead_code, reason = "only Ctrl-C is needed here")]
#[path = "../common/mod.rs"]
mod common;
mod hydra;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

const UHP: &str = env!("CARGO_BIN_EXE_quintile-uhp");
const OPENING: &str = "Base+MLP;InProgress;White[3];wA1;bA1 wA1-;wQ -wA1;bQ bA1-";
const THERE_AND_BACK: [&str; 4] = ["wQ \\wA1", "bQ bA1/", "wQ -wA1", "bQ bA1-"];

struct Viewer {
    child: Child,
    replies: BufReader<ChildStdout>,
    greeting: Vec<String>,
}

impl Viewer {
    fn start(args: &[&str]) -> Self {
        let mut command = Command::new(UHP);
        let mut child = common::interruptible(&mut command)
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut viewer = Self { child, replies, greeting: Vec::new() };
        viewer.greeting = viewer.reply();
        viewer
    }

    fn send(&mut self, command: &str) {
        let line_end = if cfg!(windows) { "\r\n" } else { "\n" };
        self.child.stdin.as_mut().unwrap().write_all([command, line_end].concat().as_bytes()).unwrap();
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        assert_ne!(self.replies.read_line(&mut line).unwrap(), 0, "the program ended");
        line.trim_end().into()
    }

    fn reply(&mut self) -> Vec<String> {
        std::iter::repeat_with(|| self.line()).take_while(|line| line != "ok").collect()
    }

    fn lines(&mut self, command: &str) -> Vec<String> {
        self.send(command);
        self.reply()
    }

    /// The reply to a command that has one line.
    #[track_caller]
    fn ask(&mut self, command: &str) -> String {
        let [line] = self.lines(command).try_into().expect(command);
        line
    }

    #[track_caller]
    fn assert_is_valid(&mut self, move_string: &str) {
        assert!(self.ask("validmoves").split(';').any(|valid| valid == move_string), "{move_string}");
    }

    fn interrupt(&self) {
        common::interrupt(&self.child);
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn it_introduces_itself_unasked_and_leaves_without_a_word() {
    let mut viewer = Viewer::start(&[]);
    assert!(viewer.greeting[0].starts_with("id Quintile v"));
    assert_eq!(viewer.greeting[1..], ["Mosquito;Ladybug;Pillbug"]);
    assert_eq!(viewer.lines("info"), viewer.greeting);
    viewer.send("exit");
    assert_eq!(viewer.replies.read_line(&mut String::new()).unwrap(), 0);
    assert!(viewer.child.wait().unwrap().success());
}

#[test]
fn a_game_is_played_to_its_end_and_reviewed() {
    let mut viewer = Viewer::start(&[]);
    let mut states = vec![viewer.ask("newgame Base+MLP")];
    assert_eq!(states[0], "Base+MLP;NotStarted;White[1]");
    let mut rng = quintile::internal::base::rng::Rng::new(1);
    while !states[states.len() - 1].contains("Wins") {
        assert!(states.len() < 300);
        let valid = viewer.ask("validmoves");
        let chosen = match states.len() % 2 {
            1 => viewer.ask("bestmove depth 4"),
            _ => (*rng.choose(&valid.split(';').collect::<Vec<_>>()).unwrap()).to_owned(),
        };
        states.push(viewer.ask(&if chosen == "pass" { chosen.clone() } else { format!("play {chosen}") }));
        assert!(states[states.len() - 1].ends_with(&format!(";{chosen}")), "{states:?}");
    }
    let last = states.len() - 1;
    for command in ["validmoves", "bestmove depth 1", "pass", "play wA1 wQ-"] {
        assert!(viewer.ask(command).starts_with("err the game is over"), "{command}");
    }
    assert_eq!(viewer.ask("undo 2"), states[last - 2]);
    assert_eq!(viewer.ask("undo"), states[last - 3]);
    for state in [&states[last], &states[0], &states[7]] {
        assert_eq!(&viewer.ask(&format!("newgame {state}")), state);
    }
    assert_eq!(viewer.ask("newgame"), "Base;NotStarted;White[1]");
    assert!(!viewer.ask("bestmove depth 1").contains(' '));
}

#[test]
fn every_limit_that_the_viewer_can_send_gives_a_legal_move() {
    let mut viewer = Viewer::start(&[]);
    viewer.ask(&format!("newgame {OPENING}"));
    for limit in ["depth 0", "depth 2", "time 00:00:00", "TIME 00:00:00.0500000", "seconds 0.01", "depthorseconds 1 99"]
    {
        let best = viewer.ask(&format!("bestmove {limit}"));
        viewer.assert_is_valid(&best);
    }
}

#[test]
fn a_repetition_is_a_draw_and_play_goes_on() {
    let mut viewer = Viewer::start(&[]);
    viewer.ask(&format!("newgame {OPENING}"));
    let states: Vec<String> = THERE_AND_BACK.repeat(2).iter().map(|text| viewer.ask(&format!("play {text}"))).collect();
    assert!(states[6].contains(";InProgress;") && states[7].starts_with("Base+MLP;Draw;White[7];"), "{states:?}");
    let best = viewer.ask("bestmove depth 2");
    viewer.assert_is_valid(&best);
    let beyond = viewer.ask(&format!("play {best}"));
    assert!(beyond.contains(";InProgress;Black[7];"));
    assert_eq!(viewer.ask(&format!("newgame {beyond}")), beyond);
    assert_eq!(viewer.ask("undo"), states[7]);
    assert_eq!(viewer.ask("undo 3"), states[4]);
}

#[test]
fn an_interrupt_ends_a_search_and_nothing_else() {
    let mut viewer = Viewer::start(&[]);
    viewer.interrupt();
    viewer.ask(&format!("newgame {OPENING}"));
    viewer.ask("options set ReportIntermediateBestMoves True");
    for command in ["bestmove", "bestmove time 1.00:00:00", "bestmove depth 99"] {
        viewer.send(command);
        let first = viewer.line();
        let fields: Vec<&str> = first.split(';').collect();
        assert!(
            fields[1].parse::<u32>().is_ok() && fields[2].parse::<i32>().is_ok() && fields[3] == fields[0],
            "{first}"
        );
        viewer.interrupt();
        let best = viewer.reply().pop().unwrap();
        viewer.assert_is_valid(&best);
    }
    viewer.send("perft 15");
    viewer.interrupt();
    assert_eq!(viewer.reply(), ["err the count was interrupted"]);
}

#[test]
fn an_endless_search_ends_with_the_input() {
    let output = assert_cmd::Command::new(UHP).write_stdin("newgame\nperft 3\nbestmove\n").assert().success();
    let text = String::from_utf8_lossy(&output.get_output().stdout).into_owned();
    assert!(text.contains("\nperft(3) = 1440\nok\nw") && text.ends_with("1\nok\n"), "{text}");
}

#[test]
fn an_exit_in_the_middle_of_work_ends_it_but_that_of_a_script_waits() {
    let mut viewer = Viewer::start(&[]);
    viewer.ask(&format!("newgame {OPENING}"));
    viewer.send("bestmove depth 60\nperft 15\nbestmove time 1.00:00:00\ninfo");
    // A busy machine may hide a pause, so there are as many as it takes.
    while viewer.child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(300));
        let _ = writeln!(viewer.child.stdin.as_mut().unwrap(), "exit");
    }
    assert!(viewer.child.wait().unwrap().success());

    let output = assert_cmd::Command::new(UHP).write_stdin("newgame\nperft 4\nexit\n").assert().success();
    assert!(String::from_utf8_lossy(&output.get_output().stdout).contains("perft(4) = 21600"));
}

#[test]
fn a_search_ends_when_no_one_reads_the_reply() {
    let mut child = Command::new(UHP).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.take().unwrap(), "newgame {OPENING}\nbestmove depth 60").unwrap();
    let replies = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(replies.filter(|line| line.as_ref().unwrap() == "ok").take(2).count(), 2);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_full_game_has_no_best_move() {
    let moves = THERE_AND_BACK.repeat(4999).join(";");
    let mut viewer = Viewer::start(&[]);
    viewer.ask(&format!("newgame {};{moves}", OPENING.replace("InProgress;White[3]", "Draw;White[10001]")));
    assert_eq!(viewer.ask("bestmove depth 1"), "err a game may have at most 20000 moves");
}

#[test]
fn a_bad_command_names_its_cause_and_changes_nothing() {
    let mut viewer = Viewer::start(&[]);
    for command in ["play wA1", "validmoves", "bestmove depth 1", "undo", "perft 1"] {
        assert!(viewer.ask(command).starts_with("err there is no game yet"), "{command}");
    }
    viewer.ask(&format!("newgame {OPENING}"));
    for (command, start) in [
        ("play wA1 bQ-", "invalidmove wA1 bQ-: that would split the hive"),
        ("play nonsense", "invalidmove nonsense: 'nonsense' is not the name of a piece"),
        ("pass", "invalidmove pass: a player may pass only"),
        ("play", "err play needs a move"),
        ("undo 0", "err the number of moves to undo must be from 1 to 4"),
        ("undo 5", "err the number of moves to undo must be from 1 to 4"),
        ("undo -1", "err the number of moves to undo must be a whole number"),
        ("newgame Base+X", "err the game type must be"),
        ("newgame Base;InProgress;Black[1];wQ", "err move 1 of the GameString: wQ: the queen may not"),
        ("newgame Base;InProgress;White[9];wA1", "err the GameString says InProgress at White[9], but"),
        ("newgame Base;NotStarted;Black[1];wA1", "err the GameString says NotStarted at Black[1], but"),
        ("bestmove time 5", "err '5' is not a time"),
        ("bestmove seconds -1", "err '-1' is not a number of seconds"),
        ("bestmove nodes 5", "err bestmove takes"),
        ("options get Colour", "err unknown option 'Colour'"),
        ("options set Skill 21", "err Skill takes a whole number from 0 to 20"),
        ("validmoves please", "err validmoves takes no arguments"),
        ("perft 99", "err the depth of perft"),
        ("udno", "err unknown command 'udno': the nearest is undo"),
        (&"x".repeat(2 << 20), "err the line is longer"),
    ] {
        let reply = viewer.ask(command);
        assert!(reply.starts_with(start), "{reply}");
    }
    assert_eq!(viewer.ask("PLAY WG1 -WQ"), OPENING.replace("White[3]", "Black[3]") + ";wG1 -wQ");
}

#[test]
fn options_are_listed_and_reach_the_engine() {
    let mut viewer = Viewer::start(&["--option", "hash=2", "--option", "ReportIntermediateBestMoves=on"]);
    let expected = [
        "Skill;int;20;20;0;20",
        "Threads;int;1;1;1;256",
        "Hash;int;2;16;1;1048576",
        "Ponder;bool;False;False",
        "ReportIntermediateBestMoves;bool;True;False",
    ];
    assert_eq!(viewer.lines("options"), expected);
    viewer.ask("options set ReportIntermediateBestMoves False");
    let mut choices = |skill: u8| {
        assert_eq!(viewer.ask(&format!("options set Skill {skill}")), format!("Skill;int;{skill};20;0;20"));
        let choose = |_| {
            viewer.ask(&format!("newgame {OPENING}"));
            viewer.ask("bestmove depth 2")
        };
        (0..12).map(choose).collect::<std::collections::HashSet<_>>().len()
    };
    assert_eq!(choices(20), 1);
    assert!(choices(0) > 1);
}

#[cfg(unix)]
#[test]
fn under_ponder_the_engine_thinks_between_commands_until_the_option_is_off() {
    let told = tempfile::NamedTempFile::new().unwrap();
    let engine =
        format!("sh -c 'tee \"$0\" | \"$1\"' '{}' '{}'", told.path().display(), env!("CARGO_BIN_EXE_quintile"));
    let mut viewer = Viewer::start(&["--engine", &engine, "--option", "Ponder=true"]);
    let await_ending = |ending: &str| {
        let is_told = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            std::fs::read_to_string(told.path()).unwrap().ends_with(ending)
        };
        assert!((0..6000).any(is_told), "{ending}");
    };
    viewer.ask("newgame Base");
    await_ending("position startpos\ngo infinite\n");
    viewer.assert_is_valid("wA1");
    viewer.ask("play wA1");
    await_ending("isready\nposition startpos\ngo infinite\nstop\nposition startpos moves wA1\ngo infinite\n");
    let best = viewer.ask("bestmove depth 2");
    await_ending("go depth 2\nposition startpos moves wA1\ngo infinite\n");
    viewer.assert_is_valid(&best);
    assert_eq!(viewer.ask("options set Ponder False"), "Ponder;bool;False;False");
    await_ending("go infinite\nstop\n");
}

#[test]
fn unusable_arguments_are_refused_before_the_greeting() {
    for args in [["--engine", "no-such-engine"], ["--option", "Skill=99"], ["--option", "Game=trax"]] {
        assert_cmd::Command::new(UHP).args(args).assert().code(2).stdout("");
    }
}
