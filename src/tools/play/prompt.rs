//! Where the player's lines come from: a terminal with editing and completion, or a pipe.

use crate::base::text::{LineError, LineReader, meaning_of};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};
use std::io::{self, IsTerminal, Stdin};

pub enum Typed {
    /// Without its comment and the spaces round it.
    Line(String),
    Unreadable(LineError),
    End,
    Interrupt,
}

pub enum Prompt {
    Terminal(Box<Editor<Words, DefaultHistory>>),
    Pipe(Box<LineReader<Stdin>>),
}

impl Prompt {
    pub fn open() -> anyhow::Result<Self> {
        if !io::stdin().is_terminal() {
            return Ok(Self::Pipe(Box::new(LineReader::new(io::stdin()))));
        }
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        Ok(Self::Terminal(Box::new(Editor::with_config(config)?)))
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Terminal(_))
    }

    /// Waits for a line. Tab completes any of `words`.
    pub fn read(&mut self, prompt: &str, words: Vec<String>) -> anyhow::Result<Typed> {
        match self {
            Self::Terminal(editor) => {
                editor.set_helper(Some(Words(words)));
                match editor.readline(prompt) {
                    Ok(line) => Ok(Typed::Line(meaning_of(&line).to_owned())),
                    Err(ReadlineError::Eof) => Ok(Typed::End),
                    Err(ReadlineError::Interrupted) => Ok(Typed::Interrupt),
                    // Bytes that are not UTF-8 spoil one line, and must not end the game.
                    Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                        Ok(Typed::Line(char::REPLACEMENT_CHARACTER.into()))
                    }
                    Err(error) => Err(error.into()),
                }
            }
            Self::Pipe(lines) => match lines.next() {
                Some(Ok(line)) => Ok(Typed::Line(line.text)),
                Some(Err(error @ LineError::Io { .. })) => Err(error.into()),
                Some(Err(error)) => Ok(Typed::Unreadable(error)),
                None => Ok(Typed::End),
            },
        }
    }
}

/// The legal moves and the commands.
pub struct Words(Vec<String>);

impl Completer for Words {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..cursor].trim_start().to_ascii_lowercase();
        let fitting = self.0.iter().filter(|word| word.to_ascii_lowercase().starts_with(&typed));
        Ok((cursor - typed.len(), fitting.cloned().collect()))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}
