//! Results as text, TSV and JSON Lines.

use super::results::{Analysis, Place, Played, Row};
use crate::base::text::{printable, tsv_field};
use crate::record::review::{Judgement, Mark};
use crate::talk::ugi::Score;

const COLUMNS: [&str; 9] = ["line", "fen", "result", "bestmove", "score", "depth", "nodes", "pv", "game"];
const MOVE_COLUMNS: [&str; 7] = ["ply", "side", "move", "move_score", "loss", "mark", "book"];
/// These follow `error`, so that scripts which count the columns before it keep working.
const LATER_COLUMNS: [&str; 4] = ["number", "white", "black", "wdl"];

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// Tab-separated values, with a header
    Tsv,
    /// A JSON object a line
    #[value(alias = "json")]
    Jsonl,
    /// The games with scores, marks and better lines; implies --each-move
    Pgn,
}

/// The format, and the columns that are asked for.
#[derive(Clone, Copy)]
pub struct Printer {
    pub format: Format,
    pub each_move: bool,
    pub has_lines: bool,
    pub has_files: bool,
}

impl Printer {
    pub fn header(self) -> String {
        match self.format {
            Format::Tsv => {
                self.columns().map(|name| format!("{name}\t")).collect::<String>()
                    + "error\t"
                    + &LATER_COLUMNS.join("\t")
                    + if self.has_files { "\tfile\n" } else { "\n" }
            }
            Format::Text | Format::Jsonl | Format::Pgn => String::new(),
        }
    }

    pub fn append(self, row: &Row, out: &mut String) {
        *out += &match (self.format, row) {
            (Format::Pgn, _) => return,
            (Format::Jsonl, _) => serde_json::to_string(row).expect("a row has only strings as keys"),
            (Format::Text, Row::Bad { place, error }) => format!("{place}: error: {}", printable(error)),
            (Format::Text, Row::Good(analysis)) => heading(analysis) + &text(analysis),
            (Format::Tsv, Row::Bad { place, error }) => {
                format!(
                    "{}{}{}{}{}",
                    place.line,
                    "\t".repeat(self.columns().count()),
                    tsv_field(error),
                    "\t".repeat(LATER_COLUMNS.len()),
                    file_cell(place)
                )
            }
            (Format::Tsv, Row::Good(analysis)) => tsv(analysis),
        };
        out.push('\n');
    }

    /// Those before `error`.
    fn columns(self) -> impl Iterator<Item = &'static str> {
        let of_moves = MOVE_COLUMNS.into_iter().filter(move |_| self.each_move);
        COLUMNS.into_iter().chain(of_moves).chain(self.has_lines.then_some("lines"))
    }
}

/// Moves are the rules' own text, so they go out as they are, even where they begin with `@` or `-`.
fn tsv(analysis: &Analysis) -> String {
    let Analysis {
        place,
        fen,
        result,
        bestmove,
        score,
        depth,
        nodes,
        pv,
        lines,
        game,
        number,
        white,
        black,
        played,
        ..
    } = analysis;
    let line = place.line;
    let bestmove = bestmove.as_deref().unwrap_or_default();
    let score = score.map(|score| score.to_string()).unwrap_or_default();
    let pv = pv.join(" ");
    let mut row = format!("{line}\t{fen}\t{result}\t{bestmove}\t{score}\t{depth}\t{nodes}\t{pv}\t{game}\t");
    if let Some(Played { ply, side, name, judgement: Judgement { move_score, loss, mark, book, .. }, .. }) = played {
        let mark = mark.map_or("", Mark::word);
        row += &format!("{ply}\t{side}\t{name}\t{move_score}\t{loss}\t{mark}\t{book}\t");
    }
    if let Some(lines) = lines {
        let lines: Vec<String> = lines.iter().map(|line| format!("{} pv {}", line.score, line.pv.join(" "))).collect();
        row += &(lines.join("; ") + "\t");
    }
    let [white, black] = [white, black].map(|name| tsv_field(name.as_deref().unwrap_or_default()));
    let wdl = analysis.wdl.map(|[win, draw, loss]| format!("{win} {draw} {loss}")).unwrap_or_default();
    row + &format!("\t{number}\t{white}\t{black}\t{wdl}{}", file_cell(place))
}

fn file_cell(place: &Place) -> String {
    place.file.as_deref().map(|file| format!("\t{}", tsv_field(file))).unwrap_or_default()
}

/// Stands over the first move of a game whose players or file are named.
fn heading(Analysis { place, number, white, black, played, .. }: &Analysis) -> String {
    let is_first = played.as_ref().is_none_or(|played| played.ply == 1);
    if !is_first || white.is_none() && black.is_none() && place.file.is_none() {
        return String::new();
    }
    let [white, black] = [white, black].map(|name| printable(name.as_deref().unwrap_or("?")));
    let file = place.file.as_deref().map(|file| format!("{}, ", printable(file))).unwrap_or_default();
    format!("{file}game {number}: {white} – {black}\n")
}

fn text(analysis: &Analysis) -> String {
    let Analysis { place: Place { line, .. }, result, depth, nodes, pv, played, .. } = analysis;
    let (Some(best), Some(score)) = (&analysis.bestmove, analysis.score.map(for_people)) else {
        return format!("line {line}: the game is over: {result}");
    };
    let first = match played {
        None => {
            let wdl = chances_for_people(analysis.wdl);
            format!("line {line}: {best:8} {score:>10}{wdl}  depth {depth}  nodes {nodes}  pv {}", pv.join(" "))
        }
        Some(Played { ply, side, name, judgement: Judgement { move_score, mark, book, .. }, .. }) => {
            let (sign, word) = mark.map(|mark| (mark.sign(), mark.word())).unwrap_or_default();
            let row =
                format!("line {line}: {ply:3} {side} {:14} {:>10}", format!("{name}{sign}"), for_people(*move_score));
            match mark {
                Some(_) => format!("{row}  {word}; best was {best} ({score})"),
                None if *book => format!("{row}  book"),
                None => row,
            }
        }
    };
    // Without a played move, the first row is the best line itself.
    let lines = analysis.lines.iter().flatten().zip(1..).skip(usize::from(played.is_none()));
    lines.fold(first, |rows, (line, rank)| {
        let (score, wdl) = (for_people(line.score), chances_for_people(line.wdl));
        format!("{rows}\n{rank:6}. {:8} {score:>10}{wdl}  pv {}", line.pv[0], line.pv.join(" "))
    })
}

fn chances_for_people(wdl: Option<[u32; 3]>) -> String {
    let per_cent = wdl.map(|wdl| wdl.map(|thousandths| (thousandths + 5) / 10));
    per_cent.map(|[win, draw, loss]| format!("  win {win} % draw {draw} % loss {loss} %")).unwrap_or_default()
}

fn for_people(score: Score) -> String {
    match score {
        Score::Cp(value) => format!("{:+.2}", f64::from(value) / 100.0),
        Score::Mate(plies) if plies > 0 => format!("win in {plies}"),
        Score::Mate(plies) => format!("loss in {}", plies.unsigned_abs()),
    }
}
