//! The summary for a terminal.

use super::figures::{by_frequency, counted, elo, interval, percent};
use super::summary::{self, PairingSummary, SprtSummary, Summary};
use super::totals::Results;
use crate::record::MatchInfo;
use crate::text::printable;

impl Summary {
    /// The summary for people, with a final newline. Control characters in names are escaped.
    pub fn to_text(&self) -> String {
        let mut sections = vec![vec![format!("{}: {}", self.game, self.games_text())]];
        match &self.pairings[..] {
            [only] => sections.push(pairing_lines(only)),
            _ => sections.extend([self.rating_table(), self.pairing_table()]),
        }
        sections.extend([self.game_lines(), self.notes()]);
        let join = |lines: &Vec<String>| lines.iter().map(|line| format!("{}\n", printable(line))).collect::<String>();
        sections.iter().filter(|lines| !lines.is_empty()).map(join).collect::<Vec<_>>().join("\n")
    }

    fn rating_table(&self) -> Vec<String> {
        let mut rows = vec![["Engine", "Elo", "Games", "Score", "Wins", "Draws", "Losses"].map(String::from)];
        rows.extend(self.ratings.iter().map(|engine| {
            [
                engine.name.clone(),
                elo(engine.elo, engine.elo_error),
                (engine.wins + engine.draws + engine.losses).to_string(),
                percent(engine.score),
                engine.wins.to_string(),
                engine.draws.to_string(),
                engine.losses.to_string(),
            ]
        }));
        table(&rows)
    }

    fn pairing_table(&self) -> Vec<String> {
        let mut rows = vec![["Pairing", "Games", "Score", "Elo", "LOS", "Pairs"].map(String::from)];
        rows.extend(self.pairings.iter().map(|pairing| {
            [
                pairing.engines.join(" vs "),
                format!("+{} ={} -{}", pairing.wins, pairing.draws, pairing.losses),
                percent(pairing.score),
                elo(pairing.estimate.elo, pairing.estimate.elo_error),
                percent(pairing.estimate.los),
                format!("{:?}", pairing.pentanomial.0),
            ]
        }));
        table(&rows)
    }

    fn game_lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (seat, count, share) in self.seat_rows() {
            let Some(share) = share else { continue };
            let text = format!("{count}: {} (95 % interval: {})", percent(Some(share.share)), interval(&share));
            lines.push(labelled(seat, &text));
        }
        if let Some(plies) = self.plies {
            let text =
                format!("mean {:.1} plies, median {}, from {} to {}", plies.mean, plies.median, plies.min, plies.max);
            lines.push(labelled("Length", &text));
        }
        if self.games > 0 {
            lines.push(labelled("Distinct", &self.distinct_text()));
            lines.push(labelled("Reasons", &by_frequency(&self.reasons)));
        }
        if !self.endings.is_empty() {
            lines.push(labelled("Endings", &by_frequency(&self.endings)));
        }
        for engine in self.ratings.iter().filter(|engine| !engine.forfeits.is_empty()) {
            lines.push(labelled("Forfeits", &format!("{}: {}", engine.name, by_frequency(&engine.forfeits))));
        }
        lines
    }
}

fn labelled(label: &str, text: &str) -> String {
    format!("  {label:<12}{text}")
}

fn pairing_lines(pairing: &PairingSummary) -> Vec<String> {
    let PairingSummary { wins, draws, losses, pentanomial, estimate, .. } = pairing;
    let mut lines = vec![
        pairing.engines.join(" vs "),
        labelled("Score", &format!("{}: {wins} won, {draws} drawn, {losses} lost", percent(pairing.score))),
        labelled("Pairs", &format!("{:?} with 0, 0.5, 1, 1.5 and 2 points", pentanomial.0)),
        labelled("Elo", &elo(estimate.elo, estimate.elo_error)),
        labelled("nElo", &elo(estimate.nelo, estimate.nelo_error)),
        labelled("LOS", &percent(estimate.los)),
    ];
    if let Some(sprt) = &pairing.sprt {
        let verdict = format!("{} after {}", sprt.verdict_text(), counted(sprt.pairs, "pair"));
        lines.push(labelled("LLR", &sprt.llr_text()));
        lines.push(labelled("SPRT", &format!("{verdict} ({})", sprt.hypotheses_text())));
    }
    lines
}

/// Aligns the first column to the left and the others to the right.
fn table<const COLUMNS: usize>(rows: &[[String; COLUMNS]]) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| printable(&row[column]).chars().count()).max().unwrap_or(0);
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| width(column).min(80));
    let cell = |(column, text): (usize, &String)| match column {
        0 => format!("  {:<1$}", printable(text), widths[0]),
        _ => format!("  {text:>0$}", widths[column]),
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect()).collect()
}

pub(super) fn running_score(info: &MatchInfo, results: &[Results], sprt: Option<&SprtSummary>) -> String {
    let [Results { games: [losses, draws, wins], pairs }] = results else {
        let leads = |(name, score)| format!("{} leads with {}", printable(name), percent(Some(score)));
        return summary::leader(info, results).map(leads).unwrap_or_default();
    };
    let mut line = format!("+{wins} ={draws} -{losses}");
    let estimate = pairs.estimate();
    if estimate.elo.is_some() {
        line += &format!("  Elo {}", elo(estimate.elo, estimate.elo_error));
    }
    line + &sprt.map(|sprt| format!("  LLR {}", sprt.llr_text())).unwrap_or_default()
}
