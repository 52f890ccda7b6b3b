//! `quintile render`.

use super::Common;
use super::input::{Choice, Games};
use super::picture::Destination;
use crate::base::program::{OrUsage, Status, usage};
use crate::base::text::excerpt;
use crate::games::Play;
use crate::record::{Entry, ReadError, Source, StoredGame};
use crate::view::{Diagram, svg};
use anyhow::{Context, anyhow};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Viewers already labour at this many.
const MAX_DIAGRAMS: usize = 1000;

/// Draw a position, or a game as a sheet of diagrams, as SVG or PNG
///
/// A position line gives one diagram of where it ends. A game from PGN or games.jsonl gives a sheet.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quintile render 'startpos moves e5 f6 e4' > position.svg
  quintile render --game hexnut --sheet 'startpos moves c4 d2' --out opening.png
  quintile render --game hive 'startpos moves wS1 bG1 wS1-' --pick wQ > queen.svg
  quintile render match/games.pgn --number 3 --every 5 > game.svg")]
pub struct Args {
    /// A position line in quotes, a file or folder of games, or - for standard input
    #[arg(value_name = "POSITION|FILE", default_value = "startpos", allow_hyphen_values = true)]
    input: PathBuf,
    /// More files or folders
    #[arg(value_name = "FILE")]
    more: Vec<PathBuf>,
    #[command(flatten)]
    choice: Choice,
    /// Which of the games to draw, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    number: NonZeroUsize,
    /// Draw only the position after this many plies
    #[arg(long, value_name = "PLY", conflicts_with_all = ["sheet", "from", "to", "every"])]
    ply: Option<usize>,
    /// Draw the first position and the one after each move
    #[arg(long)]
    sheet: bool,
    /// Begin the sheet after this many plies
    #[arg(long, value_name = "PLY")]
    from: Option<usize>,
    /// End the sheet after this many plies
    #[arg(long, value_name = "PLY")]
    to: Option<usize>,
    /// Put only every Nth position on the sheet, and the last
    #[arg(long, value_name = "N")]
    every: Option<NonZeroUsize>,
    /// The diagrams in each row of a sheet
    #[arg(long, value_name = "N", default_value = "4")]
    columns: NonZeroUsize,
    /// Mark where this piece can go; name the piece, or its cell
    #[arg(long, value_name = "NAME")]
    pick: Option<String>,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let (mut play, source) = load(&args, common).or_usage()?;
    play.set_max_plies(common.options.max_plies);
    let plies = chosen_plies(&args, play.plies(), source)?;
    if args.pick.is_some() && plies.len() > 1 {
        return Err(usage("--pick needs a single diagram; choose it with --ply"));
    }
    let mut diagrams = Vec::new();
    // Backwards, since taking moves back is cheaper than reading them again.
    for &ply in plies.iter().rev() {
        play.truncate(ply);
        let scene = match &args.pick {
            Some(name) => play.drawable().picked(name).map_err(usage)?,
            None => play.drawable().scene(),
        };
        let title = scene.last_move().map_or(String::new(), |sentence| format!("Ply {ply}: {sentence}"));
        diagrams.push(Diagram { title, scene });
    }
    diagrams.reverse();
    args.destination.write(&svg(&diagrams, args.columns.get()))?;
    Ok(Status::Done)
}

fn load(args: &Args, common: &Common) -> anyhow::Result<(Play, Source)> {
    let text = args.input.to_string_lossy();
    if text == "-" || args.input.exists() || !args.more.is_empty() {
        let paths = [std::slice::from_ref(&args.input), &args.more].concat();
        return read_game(Games::open(&paths, &args.choice)?, args.number.get(), common);
    }
    let stored = StoredGame::from_position_line(&text).map_err(anyhow::Error::msg);
    stored.iter().for_each(|stored| common.warn_if_overridden(stored));
    match stored.and_then(|mut stored| Ok(stored.replay(common.game())?)) {
        Ok(_) if args.number.get() > 1 => Err(anyhow!("--number needs a file of games")),
        Ok(_) if args.choice.player.is_some() => Err(anyhow!("--player needs a file of games")),
        Ok(_) if args.choice.input_format.is_some() => Err(anyhow!("--input-format needs a file of games")),
        Ok((_, play)) => Ok((play, Source::PositionLine)),
        Err(_) if !text.contains(' ') => Err(anyhow!("'{}' is neither a file nor a position", excerpt(&text))),
        Err(error) => Err(error),
    }
}

fn read_game(games: Games, number: usize, common: &Common) -> anyhow::Result<(Play, Source)> {
    let name = games.name.clone();
    let mut count = 0;
    for Entry { file, game: stored, .. } in games {
        let place = |line: u64| format!("{file}, line {line}");
        count += 1;
        if count < number && !stored.as_ref().is_err_and(ReadError::ends_file) {
            continue;
        }
        let mut stored = stored.map_err(|error| anyhow!("{}: {error}", place(error.line())))?;
        common.warn_if_overridden(&stored);
        let (_, play) = stored.replay(common.game()).with_context(|| place(stored.line))?;
        return Ok((play, stored.source));
    }
    Err(anyhow!("{name} has no game {number}: it holds {count}"))
}

fn chosen_plies(args: &Args, length: usize, source: Source) -> anyhow::Result<Vec<usize>> {
    if let Some(ply) = [args.ply, args.from, args.to].into_iter().flatten().find(|&ply| ply > length) {
        return Err(usage(format!("there is no ply {ply}: the game has {length}")));
    }
    let asks_for_sheet = args.sheet || args.from.is_some() || args.to.is_some() || args.every.is_some();
    if args.ply.is_some() || (source == Source::PositionLine && !asks_for_sheet) {
        return Ok(vec![args.ply.unwrap_or(length)]);
    }
    let first = args.from.unwrap_or(0);
    let last = args.to.unwrap_or(length);
    if first > last {
        return Err(usage("--from must not be greater than --to"));
    }
    let plies: Vec<usize> = (first..last).step_by(args.every.map_or(1, NonZeroUsize::get)).chain([last]).collect();
    if plies.len() > MAX_DIAGRAMS {
        let advice = "choose some with --from, --to or --every";
        return Err(usage(format!("a sheet holds {MAX_DIAGRAMS} diagrams, not {}; {advice}", plies.len())));
    }
    Ok(plies)
}
