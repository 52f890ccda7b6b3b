//! Running the programs on files in a folder of their own.

use assert_cmd::Command;
use serde_json::Value;
use std::time::Duration;
use tempfile::TempDir;

pub struct Desk(pub TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    /// `line` is a program and its arguments, as a shell would split them.
    pub fn run_on(&self, line: &str, input: &str) -> Ran {
        let words = shlex::split(line).unwrap();
        let program = std::path::Path::new(env!("CARGO_BIN_EXE_quintile")).with_file_name(&words[0]);
        let mut command = Command::new(program);
        command.args(&words[1..]).current_dir(self.0.path()).env_remove("RUST_LOG").timeout(Duration::from_secs(120));
        let output = command.write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    pub fn run(&self, line: &str) -> Ran {
        self.run_on(line, "")
    }

    /// The output of a run that must succeed.
    #[track_caller]
    pub fn out(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, 0, "{line}: {}", ran.err);
        ran.out
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.out(line)).unwrap()
    }

    /// Some keys of each line of JSON, parted by spaces.
    #[track_caller]
    pub fn rows(&self, line: &str, keys: &[&str]) -> Vec<String> {
        let row = |text| {
            let object: Value = serde_json::from_str(text).unwrap();
            keys.iter().map(|&key| object[key].to_string().replace('"', "")).collect::<Vec<_>>().join(" ")
        };
        self.out(line).lines().map(row).collect()
    }
}

impl Ran {
    #[track_caller]
    pub fn assert_says(&self, status: i32, phrases: &[&str]) {
        let all = format!("{}{}", self.out, self.err);
        assert!(self.status == status && phrases.iter().all(|phrase| all.contains(phrase)), "{}: {all}", self.status);
    }
}
