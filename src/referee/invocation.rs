//! The command that last ran in a folder, as the folder keeps it for `resume`.

use crate::base::os::quoting;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Invocation {
    /// The working folder, from which its paths are meant.
    pub folder: Option<String>,
    /// What follows `match` or `tune`.
    pub arguments: Vec<String>,
}

impl Invocation {
    /// Of this process, whose words begin with the program's name. `None` if one of them is not text.
    pub fn of(words: &[OsString]) -> Option<Self> {
        let from_subcommand = words.iter().skip(1).skip_while(|word| word.as_encoded_bytes().starts_with(b"-"));
        let arguments = from_subcommand.skip(1).map(|word| word.to_str().map(String::from)).collect::<Option<_>>()?;
        let folder = std::env::current_dir().ok().and_then(|folder| folder.into_os_string().into_string().ok());
        let mut invocation = Self { folder, arguments };
        // The folder may be moved, and the form of the summary is each run's own choice.
        invocation.set("--out", None);
        invocation.arguments.retain(|word| word != "--json");
        Some(invocation)
    }

    /// Gives a flag of one value another, or takes it out.
    pub fn set(&mut self, flag: &str, value: Option<String>) {
        if let Some(at) = self.arguments.iter().position(|word| word.split('=').next() == Some(flag)) {
            let end = at + 1 + usize::from(self.arguments[at] == flag);
            self.arguments.drain(at..end.min(self.arguments.len()));
        }
        self.arguments.extend(value.map(|value| format!("{flag}={value}")));
    }
}

/// The words, quoted for a shell.
pub fn shell_line(words: &[String]) -> String {
    words.iter().map(|word| quoting::quote(word)).collect::<Vec<_>>().join(" ")
}
