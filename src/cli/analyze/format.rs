//! Results as text, TSV and JSON Lines.

use super::analyst::{Analysis, Mark, Played, Row};
use crate::text::{printable, tsv_field};
use crate::ugi::Score;

const COLUMNS: [&str; 9] = ["line", "fen", "result", "bestmove", "score", "depth", "nodes", "pv", "game"];
const MOVE_COLUMNS: [&str; 6] = ["ply", "side", "move", "move_score", "loss", "mark"];

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// Tab-separated values, with a header
    Tsv,
    /// A JSON object a line
    #[value(alias = "json")]
    Jsonl,
}

impl Format {
    pub fn header(self, each_move: bool) -> String {
        match self {
            Self::Tsv => columns(each_move).map(|name| format!("{name}\t")).collect::<String>() + "error\n",
            Self::Text | Self::Jsonl => String::new(),
        }
    }

    pub fn append(self, row: &Row, each_move: bool, out: &mut String) {
        *out += &match (self, row) {
            (Self::Jsonl, _) => serde_json::to_string(row).expect("a row has only strings as keys"),
            (Self::Text, Row::Bad { line, error }) => format!("line {line}: error: {}", printable(error)),
            (Self::Text, Row::Good(analysis)) => text(analysis),
            (Self::Tsv, Row::Bad { line, error }) => {
                format!("{line}{}{}", "\t".repeat(columns(each_move).count()), tsv_field(error))
            }
            (Self::Tsv, Row::Good(analysis)) => tsv(analysis),
        };
        out.push('\n');
    }
}

/// All but the last, which is `error`.
fn columns(each_move: bool) -> impl Iterator<Item = &'static str> {
    COLUMNS.into_iter().chain(MOVE_COLUMNS.into_iter().filter(move |_| each_move))
}

fn tsv(analysis: &Analysis) -> String {
    let Analysis { line, fen, result, bestmove, score, depth, nodes, pv, game, played } = analysis;
    let (bestmove, pv) = (bestmove.as_deref().unwrap_or_default(), pv.join(" "));
    let score = score.map(|score| score.to_string()).unwrap_or_default();
    let mut row = format!("{line}\t{fen}\t{result}\t{bestmove}\t{score}\t{depth}\t{nodes}\t{pv}\t{game}\t");
    if let Some(Played { ply, side, name, move_score, loss, mark }) = played {
        row += &format!("{ply}\t{side}\t{name}\t{move_score}\t{loss}\t{}\t", mark.map_or("", |mark| spelling(mark).1));
    }
    row
}

fn text(analysis: &Analysis) -> String {
    let Analysis { line, result, depth, nodes, pv, played, .. } = analysis;
    let (Some(best), Some(score)) = (&analysis.bestmove, analysis.score.map(for_people)) else {
        return format!("line {line}: the game is over: {result}");
    };
    let Some(Played { ply, side, name, move_score, mark, .. }) = played else {
        return format!("line {line}: {best:8} {score:>10}  depth {depth}  nodes {nodes}  pv {}", pv.join(" "));
    };
    let (sign, word) = mark.map(spelling).unwrap_or_default();
    let row = format!("line {line}: {ply:3} {side} {:14} {:>10}", format!("{name}{sign}"), for_people(*move_score));
    match mark {
        Some(_) => format!("{row}  {word}; best was {best} ({score})"),
        None => row,
    }
}

fn for_people(score: Score) -> String {
    match score {
        Score::Cp(value) => format!("{:+.2}", f64::from(value) / 100.0),
        Score::Mate(plies) if plies > 0 => format!("win in {plies}"),
        Score::Mate(plies) => format!("loss in {}", plies.unsigned_abs()),
    }
}

fn spelling(mark: Mark) -> (&'static str, &'static str) {
    match mark {
        Mark::Inaccuracy => ("?!", "inaccuracy"),
        Mark::Mistake => ("?", "mistake"),
        Mark::Blunder => ("??", "blunder"),
    }
}
