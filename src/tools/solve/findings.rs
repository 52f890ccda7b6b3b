//! All that is found out about one position, as text, JSON and a row of a table.

use super::folder::Folder;
use super::proof_file::ProofFile;
use crate::base::text::printable;
use crate::games::{Play, Variant};
use crate::rules::Verdict;
use crate::think::solve::{Case, Limit, Progress, Solver};
use anyhow::Result;
use serde::Serialize;
use std::collections::BTreeMap;
use std::time::Instant;

#[derive(clap::Args, Clone, Copy)]
pub struct Wanted {
    /// Find the shortest win, and the longest defence to it
    #[arg(long, conflicts_with = "table")]
    shortest: bool,
    /// Also list every winning move
    #[arg(long)]
    winning_moves: bool,
    /// Also give the Grundy value (Babylon, Sprouts)
    #[arg(long)]
    pub grundy: bool,
}

impl Wanted {
    pub fn table_header(self) -> String {
        let grundy = if self.grundy { "\tgrundy" } else { "" };
        let winning_moves = if self.winning_moves { "\twinning_moves" } else { "" };
        format!("game\ttiles\tcolours\tresult\tbestmove{grundy}{winning_moves}")
    }
}

/// An extra that was asked for and not found is `Some(None)`.
#[derive(Serialize, Default)]
pub struct Findings {
    #[serde(skip_serializing_if = "Option::is_none")]
    input_line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input_file: Option<String>,
    game: String,
    fen: String,
    result: &'static str,
    bestmove: Option<String>,
    within_plies: Option<u32>,
    line: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grundy: Option<Option<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winning_moves: Option<Option<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unsettled_moves: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof_positions: Option<u64>,
    #[serde(flatten)]
    replies: Option<Replies>,
    limit: Option<&'static str>,
    nodes: u64,
    time_ms: u128,
    #[serde(skip)]
    verdict: Option<Verdict>,
}

/// How far the proof in a folder has got.
#[derive(Serialize)]
struct Replies {
    /// The result that is being proved.
    attempt: &'static str,
    attack: Vec<String>,
    proved_replies: Vec<String>,
    /// The nodes that each has had.
    open_replies: BTreeMap<String, u64>,
}

impl Replies {
    fn of(Progress { attacker, line, proved, open }: Progress) -> Self {
        let attempt = Verdict::Win(attacker).word();
        Self { attempt, attack: line, proved_replies: proved, open_replies: open.into_iter().collect() }
    }

    fn lines(&self) -> [String; 3] {
        let Self { attempt, attack, proved_replies: proved, open_replies: open } = self;
        let after = if attack.is_empty() { String::new() } else { format!(" after {}", attack.join(" ")) };
        [
            format!("attempt: {attempt}{after}; {} of {} replies are proved", proved.len(), proved.len() + open.len()),
            format!("proved replies: {}", listed(proved)),
            format!("open replies: {}", listed(&Vec::from_iter(open.keys().cloned()))),
        ]
    }
}

fn listed(moves: &[String]) -> String {
    if moves.is_empty() { "none".into() } else { moves.join(" ") }
}

impl Findings {
    pub fn of(
        play: &Play,
        game: &Variant,
        wanted: Wanted,
        solver: &mut Solver,
        proof: Option<&mut ProofFile>,
        folder: Option<&Folder>,
    ) -> Result<Self> {
        let started = Instant::now();
        let nodes_before = solver.nodes();
        let mut found = Self {
            game: game.to_string(),
            fen: play.fen(),
            result: "unknown",
            shortest: wanted.shortest.then_some(false),
            grundy: wanted.grundy.then_some(None),
            winning_moves: wanted.winning_moves.then_some(None),
            unsettled_moves: wanted.winning_moves.then(|| play.legal_moves()),
            ..Self::default()
        };
        let examine = |found: &mut Self, case: Result<&mut dyn Case, Limit>| match case {
            Ok(case) => {
                found.ask(case, wanted);
                found.proof_positions = proof.and_then(|proof| proof.write(case, game, play));
            }
            Err(limit) => found.note(limit),
        };
        match folder {
            Some(folder) => {
                let progress = folder.work(play, solver, |case| examine(&mut found, case))?;
                found.replies = progress.filter(|_| found.verdict.is_none()).map(Replies::of);
            }
            None => match play.solvable().open_case(solver) {
                Ok(mut case) => examine(&mut found, Ok(&mut *case)),
                Err(limit) => examine(&mut found, Err(limit)),
            },
        }
        if wanted.grundy && found.verdict.is_some() {
            found.grundy = Some(play.solvable().grundy_value(solver).map_err(|limit| found.note(limit)).ok());
        }
        Ok(Self { nodes: solver.nodes() - nodes_before, time_ms: started.elapsed().as_millis(), ..found })
    }

    pub fn on_line(self, input_file: Option<String>, line: u64) -> Self {
        Self { input_file, input_line: Some(line), ..self }
    }

    pub fn named(self, game: String) -> Self {
        Self { game, ..self }
    }

    fn note(&mut self, limit: Limit) {
        self.limit.get_or_insert(match limit {
            Limit::Time => "time",
            Limit::Memory => "memory",
            Limit::Interrupt => "interrupt",
            Limit::Shard => "shard",
            Limit::Contradiction => "contradiction",
        });
    }

    fn ask(&mut self, case: &mut dyn Case, wanted: Wanted) {
        if wanted.shortest {
            self.shortest = Some(case.shorten().map_err(|limit| self.note(limit)).is_ok());
        }
        let solution = case.solution();
        self.verdict = Some(solution.verdict);
        self.result = solution.verdict.word();
        self.bestmove = solution.best_move;
        self.within_plies = solution.within_plies;
        self.line = case.line();
        if wanted.winning_moves {
            let (moves, limit) = case.winning_moves();
            let those = |kind| moves.iter().filter(|(_, wins)| *wins == kind).map(|(name, _)| name.clone()).collect();
            self.winning_moves = Some(Some(those(Some(true))));
            self.unsettled_moves = Some(those(None));
            limit.into_iter().for_each(|limit| self.note(limit));
        }
    }

    /// The extras that were asked for, by name. `is_whole` says whether a part of the winning moves will not do.
    fn extras(&self, is_whole: bool) -> impl Iterator<Item = (&'static str, String)> {
        let will_do = !is_whole || self.unsettled_moves.as_ref().is_none_or(Vec::is_empty);
        let grundy = self.grundy.map(|value| ("grundy", value.map(|value| value.to_string())));
        let winning = self.winning_moves.as_ref();
        let winning =
            winning.map(|moves| ("winning moves", moves.as_ref().filter(|_| will_do).map(|moves| listed(moves))));
        grundy.into_iter().chain(winning).map(|(name, value)| (name, value.unwrap_or("unknown".into())))
    }

    pub fn table_row(&self, tiles: u32, colours: u32) -> String {
        let Self { game, result, bestmove, .. } = self;
        let extras: String = self.extras(true).map(|(_, value)| format!("\t{value}")).collect();
        format!("{game}\t{tiles}\t{colours}\t{result}\t{}{extras}", bestmove.as_deref().unwrap_or("none"))
    }

    pub fn text(&self, play: &Play) -> String {
        let bound = if self.shortest == Some(true) { "in exactly" } else { "within" };
        let meaning = match (self.verdict, self.within_plies) {
            (Some(_), _) if self.bestmove.is_none() => " (the game is over)".into(),
            (Some(Verdict::Win(winner)), Some(1)) => format!(" ({winner} wins with the next move)"),
            (Some(Verdict::Win(winner)), Some(plies)) => format!(" ({winner} wins {bound} {plies} plies)"),
            _ => String::new(),
        };
        let mut lines: Vec<String> = self
            .input_line
            .iter()
            .map(|line| {
                format!("{} line {line}: {}", printable(self.input_file.as_deref().unwrap_or("input")), self.fen)
            })
            .collect();
        lines.push(format!("result: {}{meaning}", self.result));
        lines.extend(self.bestmove.iter().map(|name| format!("bestmove: {name}")));
        lines.extend(self.bestmove.iter().map(|_| format!("line: {}", play.drawable().line_text(&self.line))));
        lines.extend(self.extras(false).map(|(name, value)| format!("{name}: {value}")));
        let unsettled = self.unsettled_moves.iter().filter(|moves| self.verdict.is_some() && !moves.is_empty());
        lines.extend(unsettled.map(|moves| format!("unsettled moves: {}", moves.join(" "))));
        lines.extend(self.proof_positions.map(|positions| format!("positions in the proof: {positions}")));
        lines.extend(self.replies.iter().flat_map(Replies::lines));
        lines.extend(self.limit.map(|limit| match limit {
            "time" => "limit: time (a longer --movetime may settle it)".into(),
            "memory" => "limit: memory (a larger --memory may settle it)".into(),
            "shard" => "limit: shard (this share is done; a run without --shard gathers them all)".into(),
            other => format!("limit: {other}"),
        }));
        lines.push(format!("nodes: {} in {} ms", self.nodes, self.time_ms));
        lines.join("\n")
    }
}
