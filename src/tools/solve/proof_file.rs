//! The file of `--proof`. It takes the place of an older one only once it is whole.

use crate::games::{Play, Variant};
use crate::think::proof::{Claim, FORMAT, Instruction};
use crate::think::solve::Case;
use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

pub struct ProofFile {
    path: PathBuf,
    draft: Option<(File, TempPath)>,
    outcome: Result<()>,
}

impl ProofFile {
    /// Fails now, and not after a long search, if the file cannot be written.
    pub fn create(path: &Path) -> Result<Self> {
        let open = || {
            ensure!(path != Path::new("-"), "standard output carries the result, so name a file");
            ensure!(path.is_file() || !path.exists(), "it is not a file");
            let draft = TempPath::try_from_path(path.with_extension(format!("{}.tmp", std::process::id())))?;
            Ok((File::create(&draft)?, draft))
        };
        crate::base::os::survive_file_size_limit();
        let draft = open().with_context(|| format!("cannot write the proof to {}", path.display()))?;
        Ok(Self { path: path.into(), draft: Some(draft), outcome: Err(anyhow!("the result is unknown")) })
    }

    /// How many positions the proof has, if it was written.
    pub fn write(&mut self, case: &mut dyn Case, game: &Variant, play: &Play) -> Option<u64> {
        let (file, draft) = self.draft.take()?;
        let written = write_proof(file, case, game, play).and_then(|positions| {
            draft.persist(&self.path)?;
            Ok(positions)
        });
        let positions = written.as_ref().ok().copied();
        self.outcome = written.map(drop);
        positions
    }

    pub fn outcome(self) -> Result<()> {
        self.outcome.with_context(|| format!("no proof was written to {}", self.path.display()))
    }
}

fn write_proof(file: File, case: &mut dyn Case, game: &Variant, play: &Play) -> Result<u64> {
    let mut out = BufWriter::new(file);
    let result = case.solution().verdict.word().into();
    write_line(&mut out, &Claim { format: FORMAT, game: game.to_string(), fen: play.fen(), result })?;
    let mut positions = 0;
    case.write_strategy(&mut |fen, name| {
        positions += 1;
        write_line(&mut out, &Instruction { fen: fen.into(), name: name.into() })
    })?;
    out.into_inner()?.sync_data()?;
    Ok(positions)
}

fn write_line(out: &mut impl Write, line: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, line)?;
    writeln!(out)
}
