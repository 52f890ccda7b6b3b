//! `quintile verify`.

use super::Common;
use crate::base::program::{OrUsage, Status};
use crate::base::text::{Line, LineError, LineReader, excerpt, printable};
use crate::games::{Play, Variant};
use crate::record::{check_format, json_cause, stated_format};
use crate::rules::{Side, Verdict};
use crate::think::proof::{Claim, Escape, FORMAT, Verified};
use anyhow::{Context, Result, anyhow, bail};
use serde_json::json;
use std::cell::Cell;
use std::io::{self, Write};
use std::path::PathBuf;

/// Room for the verifier to follow the longest game. Only the part in use takes memory.
const STACK_BYTES: usize = 512 << 20;
const MOST_COMPLAINTS: u64 = 10;

/// Check a proof against the rules alone
///
/// Plays the strategy that `quintile solve --proof` wrote against every defence. The exit status is 0 if it always
/// wins. Otherwise it is 1, and the line of play that escapes is printed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quintile solve --game babylon --proof babylon.jsonl && quintile verify babylon.jsonl")]
pub struct Args {
    /// The proof; - is standard input
    file: PathBuf,
    /// Print the verdict as a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Args { file, json }: Args, _: &Common) -> Result<Status> {
    let name = crate::record::input_name(&file);
    let mut lines = LineReader::open(&file).or_usage()?;
    let (claim, play, winner) = read_claim(lines.next()).with_context(|| format!("{name} cannot be checked"))?;
    let check = || {
        let damaged = Cell::new(0);
        let refuse = |line: u64, cause: String| {
            if damaged.replace(damaged.get() + 1) < MOST_COMPLAINTS {
                log::error!("{name}, line {line}: {cause}");
            }
        };
        let mut strategy = lines.filter_map(|line| {
            let Line { number, text } = line.map_err(|error| refuse(error.number(), error.to_string())).ok()?;
            Some((number, serde_json::from_str(&text).map_err(|error| refuse(number, json_cause(&error))).ok()?))
        });
        (play.verifiable().verify(winner, &mut strategy, &refuse), damaged.get())
    };
    let (verdict, damaged) = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, check);
        thread.context("cannot start a thread")?.join().map_err(|_| anyhow!("the verifier failed"))
    })?;

    let holds = verdict.is_ok() && damaged == 0;
    let Claim { game, fen, result, .. } = claim;
    let text = match (json, &verdict) {
        (true, _) => {
            let (verified, escape) = (verdict.as_ref().ok(), verdict.as_ref().err());
            let fields = json!({
                "game": game, "fen": fen, "result": result, "holds": holds, "damaged_lines": damaged,
                "positions": verified.map(|verified| verified.positions),
                "within_plies": verified.map(|verified| verified.longest),
                "escape": escape.map(|escape| &escape.moves),
                "cause": escape.map(|escape| &escape.cause),
            });
            fields.to_string()
        }
        (false, Ok(_)) if !holds => format!("refused: no defence escapes, but {damaged} of the lines cannot be read"),
        (false, Ok(Verified { positions, longest })) => format!(
            "verified: in {game}, {winner} wins from {fen}\nlongest game: {longest} plies\npositions: {positions}"
        ),
        (false, Err(Escape { moves, cause })) => {
            let moves = if moves.is_empty() { String::new() } else { format!(" moves {}", moves.join(" ")) };
            format!("refused: {}\nescape: {fen}{moves}", printable(cause))
        }
    };
    writeln!(io::stdout(), "{text}")?;
    Ok(if holds { Status::Done } else { Status::Failed })
}

/// The claim in its standard spelling, its position and its winner.
fn read_claim(line: Option<Result<Line, LineError>>) -> Result<(Claim, Play, Side)> {
    let Line { number, text } = line.context("it is empty")??;
    let read = || {
        check_format(stated_format(text.as_bytes()), FORMAT).map_err(anyhow::Error::msg)?;
        let claim: Claim = serde_json::from_str(&text).map_err(|error| {
            anyhow!("a proof begins with its format, game, fen and result on one line ({})", json_cause(&error))
        })?;
        let game = Variant::parse(&claim.game)?;
        let play = game.position(&claim.fen)?.without_past()?;
        let wins = |&side: &Side| Verdict::Win(side).word().eq_ignore_ascii_case(&claim.result);
        let Some(winner) = Side::BOTH.into_iter().find(wins) else {
            bail!("its result is '{}', and only p1win or p2win can be proved", excerpt(&claim.result));
        };
        let result = Verdict::Win(winner).word().into();
        Ok((Claim { game: game.to_string(), fen: play.fen(), result, ..claim }, play, winner))
    };
    read().with_context(|| format!("line {number}"))
}
