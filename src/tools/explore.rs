//! `quintile explore`.

use super::Common;
use super::input::{Choice, Games};
use crate::base::program::{Status, usage};
use crate::games::{Play, Variant};
use crate::record::{Continuation, Copies, Explorer, ReadError, StoredGame};
use crate::referee::report::figures::{aligned_table, counted, percent};
use crate::rules::{MAX_GAME_PLIES, Side};
use anyhow::Result;
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

/// List the moves that were played from a position, commonest first
///
/// Positions that are transposed, turned or mirrored count as one.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quintile explore boardspace/
  quintile explore boardspace/ --player Ann --side black --plies 2
  quintile explore match/games.pgn --from 'startpos moves e5' --format jsonl")]
pub struct Args {
    /// Files of games, and folders that hold them; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// `startpos` or a FEN, optionally followed by `moves …`, in quotes
    #[arg(long, value_name = "POSITION", default_value = "startpos", allow_hyphen_values = true)]
    from: String,
    #[command(flatten)]
    choice: Choice,
    /// Keep to the games in which that player had this side
    #[arg(long, value_enum, ignore_case = true, requires = "player")]
    side: Option<Colour>,
    /// Follow each game for this many plies
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_GAME_PLIES as i64))]
    plies: u16,
    /// The form of the results
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Colour {
    White,
    Black,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people
    Text,
    /// Tab-separated values, with a header
    Tsv,
    /// A JSON object a line
    #[value(alias = "json")]
    Jsonl,
}

#[derive(Serialize)]
struct Row<'a> {
    game: &'a str,
    #[serde(flatten)]
    continuation: &'a Continuation,
}

/// The games of one variant.
struct Part {
    games: u64,
    /// The position and what follows it, or why these rules cannot have that position.
    explored: Result<(Play, Explorer), ReadError>,
}

pub fn run(args: Args, common: &Common) -> Result<Status> {
    let from = StoredGame::from_position_line(&args.from).map_err(|cause| usage(format!("--from: {cause}")))?;
    let new_part = |variant: &Variant| {
        let position = from.clone().replay(variant).map(|(_, play)| play);
        Part { games: 0, explored: position.map(|play| (play.clone(), Explorer::new(play, args.plies.into()))) }
    };
    let mut parts: BTreeMap<String, Part> = BTreeMap::new();
    let mut copies = Copies::default();
    let tally =
        Games::open(&args.files, &args.choice)?.for_each_replayed(common, |file, mut game, variant, play| {
            if let Err(error) = game.settle_result(&play) {
                return Ok(Err(error.to_string()));
            }
            let has_side =
                args.side.is_none_or(|side| game.player(Side::BOTH[side as usize]) == args.choice.player.as_deref());
            if has_side && !copies.is_copy(file, &mut game, &variant) {
                let part = parts.entry(variant.to_string()).or_insert_with(|| new_part(&variant));
                part.games += 1;
                part.explored.iter_mut().for_each(|(_, explorer)| explorer.add(&play, &game.moves, game.result));
            }
            Ok(Ok(()))
        })?;

    let mut parts: Vec<(String, Part)> = parts.into_iter().collect();
    parts.sort_by_key(|(_, part)| std::cmp::Reverse(part.games));
    if let Some((name, Part { explored: Err(error), .. })) = parts.first()
        && parts.iter().all(|(_, part)| part.explored.is_err())
    {
        return Err(usage(format!("--from is no position of {name}: {error}")));
    }
    let mut out = BufWriter::new(io::stdout());
    if args.format == Format::Tsv {
        writeln!(out, "moves\tgames\tp1win\tp2win\tdraw\tgame")?;
    }
    let mut is_first = true;
    for (name, Part { games, explored }) in parts {
        let Ok((position, explorer)) = explored else { continue };
        let continuations = explorer.into_continuations();
        if args.format == Format::Text && !continuations.is_empty() {
            writeln!(out, "{}{}", if is_first { "" } else { "\n" }, table(&name, games, &position, &continuations))?;
        }
        is_first &= continuations.is_empty();
        for continuation @ Continuation { moves, games, p1win, p2win, draw } in &continuations {
            match args.format {
                Format::Text => {}
                Format::Tsv => writeln!(out, "{}\t{games}\t{p1win}\t{p2win}\t{draw}\t{name}", moves.join(" "))?,
                Format::Jsonl => writeln!(out, "{}", serde_json::to_string(&Row { game: &name, continuation })?)?,
            }
        }
    }
    out.flush()?;
    if is_first && tally.total > tally.bad {
        log::warn!("none of the chosen games goes on from this position");
    }
    tally.status("read")
}

fn table(name: &str, all_games: u64, position: &Play, continuations: &[Continuation]) -> String {
    let side = position.side_to_move();
    let mut rows = vec![["Moves", "Games", "Share", "White wins", "Draws", "Black wins"].map(String::from).to_vec()];
    rows[0].push(format!("{side}'s score"));
    let reached: u64 = continuations.iter().map(|it| it.games).sum();
    rows.extend(continuations.iter().map(|&Continuation { ref moves, games, p1win, p2win, draw }| {
        let decided = p1win + p2win + draw;
        let score = (decided > 0).then(|| ([p1win, p2win][side.index()] as f64 + draw as f64 / 2.0) / decided as f64);
        let share = percent(Some(games as f64 / reached as f64));
        vec![
            moves.join(" "),
            games.to_string(),
            share,
            p1win.to_string(),
            draw.to_string(),
            p2win.to_string(),
            percent(score),
        ]
    }));
    format!(
        "{name}: {reached} of {} went on from this position\n{}",
        counted(all_games, "game"),
        aligned_table(&rows).join("\n")
    )
}
