//! The summary for a terminal.

use super::figures::{self, RATING_COLUMNS, Shown, aligned_table, by_frequency, interval, percent};
use super::openings::most_one_sided;
use super::summary::{self, PairingSummary, SprtSummary, Summary};
use super::totals::Results;
use crate::base::text::printable;
use crate::referee::MatchInfo;

const MAX_OPENINGS: usize = 20;

impl Summary {
    /// The summary for people, with a final newline. Control characters in names are escaped.
    pub fn to_text(&self) -> String {
        let mut sections = vec![vec![format!("{}: {}", self.game, self.games_text())]];
        match &self.pairings[..] {
            [only] => sections.push(pairing_lines(only)),
            _ => sections.extend([self.rating_table(), self.pairing_table()]),
        }
        sections.extend([self.game_lines(), self.opening_table(), self.notes()]);
        figures::sections(&sections)
    }

    fn rating_table(&self) -> Vec<String> {
        let [elo, range] = RATING_COLUMNS;
        let mut rows = vec![["Engine", elo, range, "Games", "Score", "Wins", "Draws", "Losses"].map(String::from)];
        rows.extend(self.ratings.iter().map(|engine| {
            let [elo, range] = Shown::lead(engine.rating()).cells();
            [
                engine.name.clone(),
                elo,
                range,
                (engine.wins + engine.draws + engine.losses).to_string(),
                percent(engine.score),
                engine.wins.to_string(),
                engine.draws.to_string(),
                engine.losses.to_string(),
            ]
        }));
        [aligned_table(&rows), vec![format!("  {}", self.zero_text())]].concat()
    }

    fn pairing_table(&self) -> Vec<String> {
        let [elo, range] = RATING_COLUMNS;
        let mut rows = vec![["Pairing", "Games", "Score", elo, range, "LOS", "Pairs"].map(String::from)];
        rows.extend(self.pairings.iter().map(|pairing| {
            let [elo, range] = pairing.shown_elo().cells();
            [
                pairing.engines.join(" vs "),
                format!("+{} ={} -{}", pairing.wins, pairing.draws, pairing.losses),
                percent(pairing.score),
                elo,
                range,
                percent(pairing.superiority),
                format!("{:?}", pairing.pentanomial.0),
            ]
        }));
        aligned_table(&rows)
    }

    fn opening_table(&self) -> Vec<String> {
        if self.openings.is_empty() {
            return Vec::new();
        }
        let (shown, about) = most_one_sided(&self.openings, MAX_OPENINGS);
        let mut rows = vec![["Opening", "White wins", "Draws", "Black wins", "White's score"].map(String::from)];
        rows.extend(shown.into_iter().map(|(label, it)| {
            [label, it.p1win.to_string(), it.draw.to_string(), it.p2win.to_string(), percent(Some(it.white_score()))]
        }));
        [aligned_table(&rows), vec![format!("  {about}")]].concat()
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
    let PairingSummary { wins, draws, losses, pentanomial, .. } = pairing;
    let spelt_out = |Shown { value, interval }| match interval {
        Some(interval) => format!("{value} (95 % interval: {interval})"),
        None => value,
    };
    let mut lines = vec![
        pairing.engines.join(" vs "),
        labelled("Score", &format!("{}: {wins} won, {draws} drawn, {losses} lost", percent(pairing.score))),
        labelled("Pairs", &format!("{:?} with 0, 0.5, 1, 1.5 and 2 points", pentanomial.0)),
        labelled("Elo", &spelt_out(pairing.shown_elo())),
        labelled("nElo", &spelt_out(pairing.shown_nelo())),
        labelled("LOS", &percent(pairing.superiority)),
    ];
    if let Some(sprt) = &pairing.sprt {
        lines.push(labelled("LLR", &sprt.llr_text()));
        lines.push(labelled("SPRT", &format!("{} ({})", sprt.standing_text(), sprt.hypotheses_text())));
    }
    lines
}

pub(super) fn running_score(info: &MatchInfo, results: &[Results], sprt: Option<&SprtSummary>) -> String {
    let [Results { games: [losses, draws, wins], scores }] = results else {
        let leads = |(name, score)| format!("{} leads with {}", printable(name), percent(Some(score)));
        return summary::leader(info, results).map(leads).unwrap_or_default();
    };
    let llr = sprt.map(|sprt| format!("  LLR {}", sprt.llr_text())).unwrap_or_default();
    let elo = scores.lead().map(|lead| format!("  Elo {}", Shown::lead(Some(lead.elo)))).unwrap_or_default();
    format!("+{wins} ={draws} -{losses}{llr}{elo}")
}
