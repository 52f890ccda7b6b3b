//! The file of `--proof`.

use crate::base::program::{Output, OutputKind};
use crate::games::{Play, Variant};
use crate::think::proof::{Claim, FORMAT};
use crate::think::solve::Case;
use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use std::io::{self, Write};

pub const PROOF: OutputKind =
    OutputKind { name: "a proof", endings: &["jsonl", "json"], recognises: begins_with_claim, may_print: false };

/// A game's record has all the keys of a claim too, and more.
fn begins_with_claim(start: &[u8]) -> bool {
    let line = start.split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii();
    serde_json::from_slice::<Claim>(line).and_then(|claim| serde_json::to_vec(&claim)).is_ok_and(|own| own == line)
}

pub struct ProofFile {
    output: Output,
    outcome: Result<()>,
}

impl ProofFile {
    pub fn new(output: Output) -> Self {
        Self { output, outcome: Err(anyhow!("the result is unknown")) }
    }

    /// How many positions the proof has, if it was written.
    pub fn write(&mut self, case: &mut dyn Case, game: &Variant, play: &Play) -> Option<u64> {
        let written = self.output.write_with(|out| write_proof(out, case, game, play));
        let positions = written.as_ref().ok().copied();
        self.outcome = written.map(drop);
        positions
    }

    pub fn outcome(self) -> Result<()> {
        self.outcome.context("no proof was written")
    }
}

fn write_proof(mut out: &mut dyn Write, case: &mut dyn Case, game: &Variant, play: &Play) -> Result<u64> {
    let result = case.solution().verdict.word().into();
    write_line(&mut out, &Claim { format: FORMAT, game: game.to_string(), fen: play.fen(), result })?;
    Ok(case.write_strategy(&mut |step| write_line(&mut out, step))? as u64)
}

fn write_line(out: &mut impl Write, line: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, line)?;
    writeln!(out)
}
