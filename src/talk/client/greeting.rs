//! The first exchange with an engine, in which it gives its name and its options.

use super::{Error, Wire};
use crate::talk::ugi::{Dialect, OptionSpec, Reply};
use std::time::Duration;

/// Options beyond this many are ignored, so that an engine cannot fill the memory with them.
const MAX_OPTIONS: usize = 10_000;

#[derive(Default)]
pub struct Greeting {
    pub name: Option<String>,
    pub options: Vec<OptionSpec>,
}

impl Greeting {
    pub fn exchange(wire: &mut Wire, dialect: &Dialect, timeout: Duration) -> Result<Self, Error> {
        let mut greeting = Self::default();
        wire.queue(&[dialect.greeting])?;
        wire.wait_for(dialect.greeted, timeout, |line| {
            greeting.note(line);
            dialect.is_greeted(line).then_some(())
        })?;
        // That `ugiok` may have been printed unasked at the start, with the real answer still to come.
        if greeting.options.is_empty() {
            wire.queue(&["isready"])?;
            wire.wait_for("readyok", timeout, |line| {
                greeting.note(line);
                (Reply::parse(line) == Some(Reply::ReadyOk)).then_some(())
            })?;
        }
        Ok(greeting)
    }

    fn note(&mut self, line: &str) {
        match Reply::parse(line) {
            Some(Reply::IdName(name)) if !name.is_empty() => self.name = Some(name),
            Some(Reply::Option(option)) if self.options.len() < MAX_OPTIONS => self.options.push(option),
            _ => {}
        }
    }
}
