//! What the adapter tells an engine, and what it does when the engine fails.

use crate::Gtp;
use std::io::Write;
use std::process::Stdio;
use tempfile::TempDir;

/// A UGI engine in shell. It logs its input, and runs its second argument for each `go`, with the number of moves
/// played in `$plies` and of its own starts in `$starts`.
const MOCK: &str = r#"
log=$1 on_go=$2
while read -r line; do
    echo "$line" >> "$log"
    case $line in
        ugi) starts=$(grep -cx ugi "$log"); echo ugiok ;;
        isready) echo readyok ;;
        'position startpos') plies=0 ;;
        position*) set -- ${line#* moves }; plies=$# ;;
        go*) eval "$on_go" ;;
        stop) echo "bestmove $on_stop" ;;
        quit) exit ;;
    esac
done
"#;

pub struct Mocked {
    pub gtp: Gtp,
    folder: TempDir,
}

impl Mocked {
    pub fn start(on_go: &str, arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let log = folder.path().join("log");
        let engine = shlex::try_join(["sh", "-c", MOCK, "mock", log.to_str().unwrap(), on_go]).unwrap();
        Self { gtp: Gtp::start(&[&["--engine", &engine], arguments].concat()), folder }
    }

    /// The lines that the engine got which begin so.
    fn received(&self, start: &str) -> Vec<String> {
        let log = std::fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        log.lines().filter(|line| line.starts_with(start)).map(String::from).collect()
    }
}

#[test]
fn the_engine_starts_at_the_first_search_and_searches_once_a_turn() {
    let mut mocked = Mocked::start("echo bestmove e5e6", &[]);
    mocked.gtp.click("E5 A1");
    mocked.gtp.state();
    assert_eq!(mocked.gtp.ok("genmove white"), "pass");
    assert!(mocked.received("").is_empty());
    assert_eq!(["b", "w", "b"].map(|colour| mocked.gtp.ok(&format!("genmove {colour}"))), ["E5", "pass", "E6"]);
    assert_eq!(mocked.received("position"), ["position startpos moves e5 a1"]);
    assert_eq!(mocked.received("go"), ["go movetime 1000"]);
}

#[test]
fn the_engine_cancels_a_turn_that_it_would_not_have_begun() {
    let mut mocked = Mocked::start("echo bestmove d4", &[]);
    mocked.gtp.click("E5 A1 E5");
    assert_eq!([mocked.gtp.ok("genmove black"), mocked.gtp.ok("genmove black")], ["E5", "D4"]);
    assert_eq!(mocked.gtp.ok("quintile-moves"), "e5 a1 d4");
}

#[test]
fn a_failed_engine_gets_an_error_and_is_restarted() {
    for (fault, cause) in
        [("echo dying >&2; exit 3", "dying"), ("echo bestmove z9", "illegal move 'z9'"), (":", "no move")]
    {
        let on_go = format!("if [ $starts = 1 ]; then {fault}; else echo bestmove e5; fi");
        let patience = if fault == ":" { "--response-timeout=2" } else { "--response-timeout=60" };
        let mut mocked = Mocked::start(&on_go, &["--movetime=1", patience]);
        let before = mocked.gtp.state();
        mocked.gtp.refused("genmove black", cause);
        assert_eq!(mocked.gtp.state(), before);
        assert_eq!(mocked.gtp.ok("genmove black"), "E5");
    }
}

#[test]
fn an_interrupt_stops_the_search_before_it_and_no_later_one() {
    let on_go = "on_stop=e5; if [ $plies = 1 ]; then sleep 0.3; echo bestmove a1; fi";
    let mut mocked = Mocked::start(on_go, &["--movetime=3600000"]);
    assert_eq!(mocked.gtp.ask("genmove black\n# interrupt"), "= E5");
    assert_eq!(mocked.gtp.ask("# interrupt\ngenmove white"), "= A1");
    mocked.gtp.ok("quintile-fen");
    assert_eq!(mocked.received("stop").len(), 1);
}

#[test]
fn clocks_become_limits() {
    for (commands, arguments, expected) in [
        ("time_settings 60 0 0", &[][..], "go p1time 60000 p2time 60000 p1inc 0 p2inc 0"),
        ("time_settings 60 0 0;time_left b 20 0;time_left w -3 0", &[], "go p1time 20000 p2time 1 p1inc 0 p2inc 0"),
        ("time_settings 60 0 0", &["--movetime=70"], "go p1time 60000 p2time 60000 p1inc 0 p2inc 0 movetime 70"),
        ("time_settings 60 10 5", &[], "go movetime 4600"),
        ("time_settings 60 10 5;time_left black 4 4", &[], "go movetime 800"),
        ("time_settings 0 1 0", &[], "go movetime 1000"),
        ("time_settings 60 0 0;time_left b 1 0;clear_board", &[], "go p1time 60000 p2time 60000 p1inc 0 p2inc 0"),
    ] {
        let mut mocked = Mocked::start("echo bestmove e5", arguments);
        commands.split(';').chain(["genmove black"]).for_each(|command| drop(mocked.gtp.ok(command)));
        assert_eq!(mocked.received("go"), [expected], "{commands}");
    }
}

#[test]
fn time_is_charged_when_no_one_reports_it() {
    let mut mocked = Mocked::start("sleep 0.1; echo bestmove e$((plies + 1))", &[]);
    for command in ["time_settings 600 0 0", "genmove b", "play w a1", "genmove b"] {
        mocked.gtp.ok(command);
    }
    let left: u64 = mocked.received("go")[1].split(' ').nth(2).unwrap().parse().unwrap();
    assert!((1..=599_900).contains(&left), "{left}");
}

#[test]
fn a_search_ends_with_quit_or_when_no_one_reads_the_reply() {
    let mut mocked = Mocked::start("on_stop=e5", &["--movetime", "4000000000"]);
    mocked.gtp.send("genmove black");
    while mocked.received("go").is_empty() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    // A busy machine may hide a pause, so there are as many as it takes.
    while mocked.gtp.child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(300));
        let _ = writeln!(mocked.gtp.child.stdin.as_mut().unwrap(), "quit");
    }
    assert_eq!(mocked.received("stop"), ["stop"]);

    let mut adapter = crate::adapter(&["--movetime", "4000000000"]);
    let mut child = adapter.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    writeln!(child.stdin.take().unwrap(), "genmove black").unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}
