//! Which program to run as an engine.

use super::Error;
use crate::os;
use crate::program::{self, CommandLine};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A program with its arguments and folder, kept so that an engine can be started again. No shell runs it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Launch {
    program: PathBuf,
    args: Vec<OsString>,
    dir: Option<PathBuf>,
}

impl Launch {
    /// A program, by its path or by a name in `PATH`.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), args: Vec::new(), dir: None }
    }

    /// The `quintile` engine: the one beside the running program, or else the one in `PATH`.
    pub fn bundled() -> Self {
        Self::new(program::bundled_engine().unwrap_or_else(|_| "quintile".into()))
    }

    /// A program and its arguments, split by the quoting rules of a shell.
    pub fn parse(command: &str) -> Result<Self, Error> {
        command.parse::<CommandLine>().map(Self::from).map_err(Error::Usage)
    }

    /// Adds arguments.
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Sets the folder in which the engine runs.
    pub fn dir(mut self, dir: impl Into<PathBuf>) -> Self {
        self.dir = Some(dir.into());
        self
    }

    #[doc(hidden)]
    pub fn program(&self) -> &Path {
        &self.program
    }

    /// Fixes the program to one file: the first in its folder, the current folder and (for a bare name) `PATH`.
    #[doc(hidden)]
    pub fn located(mut self) -> Result<Self, Error> {
        let refuse = |cause: &str| Error::Usage(format!("cannot start {:?}: {cause}", self.program));
        if let Some(dir) = self.dir.as_ref().filter(|dir| !dir.is_dir()) {
            return Err(refuse(&format!("there is no folder {dir:?} to run it in")));
        }
        let mut folders: Vec<PathBuf> = self.dir.iter().cloned().chain([".".into()]).collect();
        if self.program.components().count() == 1 {
            folders.extend(env::var_os("PATH").iter().flat_map(env::split_paths));
        }
        let with_suffix = |path: &PathBuf| PathBuf::from(format!("{}{}", path.display(), env::consts::EXE_SUFFIX));
        let paths = folders.iter().map(|folder| folder.join(&self.program));
        let paths: Vec<PathBuf> = paths.flat_map(|path| [with_suffix(&path), path]).filter(|p| p.exists()).collect();
        self.program = match (paths.iter().find(|path| os::is_executable(path)), paths.first()) {
            (Some(path), _) => std::path::absolute(path).map_err(|error| refuse(&error.to_string()))?,
            (None, Some(path)) if path.is_dir() => return Err(refuse("it is a folder")),
            (None, Some(_)) => return Err(refuse("the file is not executable (permission denied)")),
            (None, None) => return Err(refuse("no such file")),
        };
        Ok(self)
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.args);
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        command
    }
}

#[doc(hidden)]
impl From<CommandLine> for Launch {
    fn from(command: CommandLine) -> Self {
        Self::new(command.program).args(command.args)
    }
}
