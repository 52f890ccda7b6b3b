//! Shell completions and man pages, made from a program's arguments.

use super::{OrUsage, Output, OutputFolder, OutputKind, Status};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command, value_parser};
use clap_complete::Shell;
use clap_mangen::Man;
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};

const MAN_PAGE: OutputKind = OutputKind {
    name: "a man page of Quintile",
    endings: &["1"],
    recognises: |start| start.split(|&byte| byte == b'\n').any(|line| line.starts_with(b".TH quintile")),
    may_print: false,
};

/// A parser with names for the shell to complete. It may take others too.
#[derive(Clone)]
pub struct Completing<P>(pub P, pub fn() -> &'static [String]);

impl<P: TypedValueParser> TypedValueParser for Completing<P> {
    type Value = P::Value;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<P::Value, clap::Error> {
        self.0.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(std::iter::once_with(self.1).flatten().map(|name| name.as_str().into())))
    }
}

pub(super) fn flags() -> [Arg; 2] {
    let flag = |name: &'static str| Arg::new(name).long(name).exclusive(true).display_order(901);
    [
        (flag("completions").value_name("SHELL").value_parser(value_parser!(Shell)))
            .help("Print this program's completions for a shell"),
        (flag("man").value_name("DIR").num_args(0..=1).value_parser(value_parser!(OutputFolder)))
            .help("Print the man page, or write a page for every command into a folder"),
    ]
}

/// Serves the [`flags`] apart from the other arguments, since those may be required.
pub(super) fn write_if_asked(command: &Command, words: &[OsString]) -> Option<anyhow::Result<Status>> {
    let first = words.get(1)?.to_str()?;
    if !matches!(first.split('=').next(), Some("--completions" | "--man")) {
        return None;
    }
    let matches = Command::new("quintile").args(flags()).get_matches_from(words);
    let written = match (matches.get_one::<Shell>("completions"), matches.get_one::<OutputFolder>("man")) {
        (Some(&shell), _) => write_completions(command.clone(), shell).map_err(Into::into),
        (None, Some(folder)) => write_pages(command.clone(), folder),
        (None, None) => Man::new(command.clone()).render(&mut io::stdout()).map_err(Into::into),
    };
    Some(written.map(|()| Status::Done))
}

pub fn write_completions(mut command: Command, shell: Shell) -> io::Result<()> {
    // The generator panics when it cannot write, so it writes to memory.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, &name, &mut script);
    // For bash it spells a hyphen in the program's name in two ways, so that no subcommand would be completed.
    let script = String::from_utf8_lossy(&script).replace(&name.replace('-', "__subcmd__"), &name.replace('-', "__"));
    io::stdout().write_all(script.as_bytes())
}

fn write_pages(command: Command, folder: &OutputFolder) -> anyhow::Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let pages: Vec<Man> = command.get_subcommands().chain([&command]).cloned().map(Man::new).collect();
    let files: anyhow::Result<Vec<Output>> =
        pages.iter().map(|page| folder.file(&page.get_filename(), MAN_PAGE)).collect();
    files.or_usage()?.iter().zip(pages).try_for_each(|(file, page)| file.write_with(|out| Ok(page.render(out)?)))
}
