//! Which program to run as an engine.

use super::Error;
use crate::base::program::{self, CommandLine};
use crate::base::text::excerpt;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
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
        let folders = self.dir.iter().map(PathBuf::as_path).chain([Path::new(".")]);
        let nearby: Vec<PathBuf> = folders.map(|folder| folder.join(&self.program)).collect();
        let runnable = nearby.iter().chain([&self.program]).find_map(|path| which::which(path).ok());
        self.program = match (runnable, nearby.iter().find(|path| path.exists())) {
            (Some(path), _) => std::path::absolute(path).map_err(|error| refuse(&error.to_string()))?,
            (None, Some(path)) if path.is_dir() => return Err(refuse("it is a folder")),
            (None, Some(_)) => return Err(refuse("the file is not executable (permission denied)")),
            (None, None) => return Err(refuse("no such file")),
        };
        Ok(self)
    }

    /// Unix says "not found" of a program that exists, if what should run it does not. Windows runs no scripts.
    pub(super) fn explain(&self, error: io::Error) -> io::Error {
        const ERROR_BAD_EXE_FORMAT: i32 = 193;
        if cfg!(windows) && error.raw_os_error() == Some(ERROR_BAD_EXE_FORMAT) {
            let cause = "it is not a program for Windows; for a script, name its interpreter and give it the script";
            return io::Error::new(error.kind(), cause);
        }
        let file = File::open(&self.program).ok().filter(|_| error.kind() == io::ErrorKind::NotFound);
        let Some(file) = file.filter(|_| self.dir.as_ref().is_none_or(|dir| dir.is_dir())) else { return error };
        let first_line = BufReader::new(file.take(256)).split(b'\n').next().and_then(Result::ok).unwrap_or_default();
        let cause = match String::from_utf8_lossy(&first_line).strip_prefix("#!") {
            Some(line) if line.ends_with('\r') => {
                "its #! line ends in a carriage return (CRLF); save the script with Unix line endings".into()
            }
            Some(line) => format!("its #! line names '{}', which does not exist", excerpt(line.trim())),
            None => "the file exists, but its loader does not: it was built for another system".into(),
        };
        io::Error::new(error.kind(), cause)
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
