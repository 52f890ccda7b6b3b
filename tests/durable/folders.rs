//! One suite for every kind of folder that resumes. A new kind needs only its line in `suite!`.

use crate::harness::{Scratch, assert_has, await_that, finish};
use crate::{NETWORK, assert_refused_untouched, other_network, spawn, succeed};
use std::fs;
use std::time::Duration;

struct Kind {
    /// It depends on the file `input`, a network, and takes `--seed`.
    command: &'static str,
    settings: &'static str,
    /// The first journal that is written.
    journal: &'static str,
    /// The same after any interruption.
    result: &'static str,
}

macro_rules! suite {
    ($($name:ident: $kind:expr,)*) => {
        $(mod $name {
            use super::Kind;

            suite!(@tests $kind, killed_again_and_again_it_ends_as_if_unbroken, any_torn_or_nul_tail_is_done_again,
                damage_before_the_tail_is_refused_with_its_line, a_changed_input_is_refused,
                a_share_from_other_settings_is_refused, a_second_run_is_refused, files_that_an_editor_saved_resume);
        })*
    };
    (@tests $kind:expr, $($test:ident),*) => {
        $(#[test]
        fn $test() {
            super::$test(&super::Run::new($kind));
        })*
    };
}

suite! {
    a_match: Kind {
        command: "quintile-referee match --game babylon --each cmd=./mock args=network=input depth=1 --games 12",
        settings: "match.json",
        journal: "games.jsonl",
        result: "summary.json",
    },
    a_tuning_run: Kind {
        command: "quintile-referee tune --game babylon --engine cmd=./mock 'args=tunable=1 network=input' depth=1 \
                  --resign score=500 --parameter Pawn=40:0:200 --games 16",
        settings: "tune.json",
        journal: "steps.jsonl",
        result: "tune.html",
    },
    a_training_run: Kind {
        command: "quintile train --game hexquint --start input --games 6 --nodes 20 --epochs 1 --match-games 0 --rounds 2",
        settings: "train.json",
        journal: "round-1.1-of-1.jsonl",
        result: "round-2.nnue",
    },
}

/// A scratch folder with an unbroken run in `whole`. The tests disturb one in `out`.
struct Run {
    kind: Kind,
    scratch: Scratch,
    /// Those of the unbroken journal, each with its end.
    lines: Vec<String>,
}

impl Run {
    fn new(kind: Kind) -> Self {
        let scratch = Scratch::new();
        scratch.write("input", NETWORK);
        succeed(&scratch, &format!("{} --out whole", kind.command));
        let lines = scratch.read(&format!("whole/{}", kind.journal)).split_inclusive('\n').map(String::from).collect();
        Self { kind, scratch, lines }
    }

    fn line(&self) -> String {
        format!("{} --out out", self.kind.command)
    }

    fn journal(&self) -> String {
        format!("out/{}", self.kind.journal)
    }

    /// Leaves `out` as a crash would, with this in its journal.
    fn interrupt_with(&self, journal: impl AsRef<[u8]>) {
        let [whole, out] = ["whole", "out"].map(|name| self.scratch.path(name));
        let _ = fs::remove_dir_all(&out);
        fs::create_dir(&out).unwrap();
        fs::copy(whole.join(self.kind.settings), out.join(self.kind.settings)).unwrap();
        self.scratch.write(&self.journal(), journal);
    }

    /// Returns stderr.
    #[track_caller]
    fn assert_resumes(&self) -> String {
        let stderr = succeed(&self.scratch, &self.line()).stderr;
        let result = |folder: &str| fs::read(self.scratch.path(folder).join(self.kind.result)).unwrap();
        assert!(result("out") == result("whole"));
        let journal = self.scratch.read(&self.journal());
        assert_eq!(journal.split(['\r', '\n']).filter(|line| !line.is_empty()).count(), self.lines.len());
        assert!(!journal.contains('\0'));
        stderr
    }

    #[track_caller]
    fn assert_refused(&self, cause: &[&str]) {
        assert_refused_untouched(&self.scratch, &self.line(), "out", cause);
    }
}

fn killed_again_and_again_it_ends_as_if_unbroken(run: &Run) {
    let mut life = Duration::from_millis(2);
    loop {
        let mut child = spawn(&run.scratch, &run.line());
        std::thread::sleep(life);
        if child.try_wait().unwrap().is_some() {
            let finished = finish(child);
            assert_eq!(finished.status, Some(0), "{}", finished.stderr);
            break;
        }
        child.kill().unwrap();
        child.wait().unwrap();
        life = life.mul_f64(1.3);
    }
    run.assert_resumes();
    // The moments that chance may have missed: before the settings, and before and after each entry.
    run.interrupt_with("");
    fs::remove_file(run.scratch.path("out").join(run.kind.settings)).unwrap();
    run.assert_resumes();
    for kept in [0, 1, run.lines.len() - 1, run.lines.len()] {
        run.interrupt_with(run.lines[..kept].concat());
        run.assert_resumes();
    }
}

fn any_torn_or_nul_tail_is_done_again(run: &Run) {
    let (kept, next, nuls) = (run.lines[..3].concat(), &run.lines[3], "\0".repeat(4096));
    let half = &next[..next.len() / 2];
    for tail in [
        half.to_owned(),
        format!("{half}\r\n\r\n"),
        nuls.clone(),
        format!("{half}{nuls}"),
        format!("{}{nuls}", next.trim_end()),
        format!("{half}\n{nuls}\n{nuls}"),
        format!("{nuls}{}", &next[half.len()..]),
        "\0".repeat(33 << 20),
    ] {
        run.interrupt_with(format!("{kept}{tail}"));
        assert_has(&run.assert_resumes(), &["line 4 was cut short"]);
        assert!(run.scratch.read(&run.journal()).starts_with(&kept));
    }
    run.interrupt_with(nuls);
    run.assert_resumes();
}

fn damage_before_the_tail_is_refused_with_its_line(run: &Run) {
    for damage in [&run.lines[1][..30], "\0\0\0\0"] {
        run.interrupt_with(format!("{}{damage}\n{}", run.lines[0], run.lines[2]));
        run.assert_refused(&[run.kind.journal, "line 2"]);
    }
}

fn a_changed_input_is_refused(run: &Run) {
    run.interrupt_with(run.lines[..2].concat());
    run.scratch.write("input", other_network());
    run.assert_refused(&["has since changed", "input"]);
    run.scratch.write("input", NETWORK);
    assert_refused_untouched(&run.scratch, &format!("{} --seed 2", run.line()), "out", &["seed: 2 against 1"]);
    run.assert_resumes();
}

fn a_share_from_other_settings_is_refused(run: &Run) {
    succeed(&run.scratch, &format!("{} --out reseeded --seed 2", run.kind.command));
    run.scratch.write("input", other_network());
    succeed(&run.scratch, &format!("{} --out retrained", run.kind.command));
    run.scratch.write("input", NETWORK);
    for other in ["reseeded", "retrained"] {
        let share = run.scratch.read(&format!("{other}/{}", run.kind.journal));
        run.interrupt_with(&share);
        run.assert_refused(&[run.kind.journal, "line 1", "other settings"]);
        run.interrupt_with(format!("{}{}\n", run.lines[..2].concat(), share.lines().last().unwrap()));
        run.assert_refused(&[run.kind.journal, "line 3", "other settings"]);
    }
}

fn a_second_run_is_refused(run: &Run) {
    run.interrupt_with(&run.lines[0]);
    let journal = run.scratch.path(&run.journal());
    let first = if cfg!(windows) { fs::File::create(journal.with_extension("lock")) } else { fs::File::open(journal) };
    let first = first.unwrap();
    await_that(|| first.try_lock().is_ok());
    run.assert_refused(&["in use by another run"]);
    // Closing alone may leave the lock with a child of another test, and Wine cannot unlock.
    let _ = first.unlock();
    drop(first);
    run.assert_resumes();
}

fn files_that_an_editor_saved_resume(run: &Run) {
    let settings = format!("out/{}", run.kind.settings);
    for line_end in ["\r\n", "\r"] {
        let saved = |text: &str| format!("\u{FEFF}{}", text.trim_end().replace('\n', line_end));
        for torn in ["", "{\"for"] {
            run.interrupt_with(saved(&(run.lines[..2].concat() + torn)));
            run.scratch.write(&settings, saved(&run.scratch.read(&settings)));
            run.assert_resumes();
        }
    }
    run.interrupt_with(format!("[\n{}]\n", run.lines[0]));
    run.assert_refused(&["write one record a line"]);
    let utf16 = format!("\u{FEFF}{}", run.lines[0]).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    run.interrupt_with(utf16);
    run.assert_refused(&["save it as UTF-8"]);
}
