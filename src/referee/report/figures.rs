//! The words and numbers that the text and the page have in common.

use super::{PairingSummary, SprtSummary, Summary};
use crate::base::text::{printable, spelt_apart};
use crate::record::Reason;
use crate::referee::stats::{Model, Rating, Share, SprtVerdict};
use crate::view::page;
use maud::Markup;
use std::fmt::{self, Display};

/// Stands for a figure that the games leave undefined.
pub const UNDEFINED: &str = "n/a";

/// `1 game`, `2 games`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn percent(fraction: Option<f64>) -> String {
    fraction.map_or(UNDEFINED.into(), |fraction| format!("{:.1} %", 100.0 * fraction))
}

/// A rating as it is shown: `12.3`, and its interval `-4.5 to 29.1`; or else `at least 379.0`.
pub struct Shown {
    pub value: String,
    pub interval: Option<String>,
}

impl Shown {
    /// A gap, whose numbers have signs.
    pub fn lead(rating: Option<Rating>) -> Self {
        rating.map_or(Self { value: UNDEFINED.into(), interval: None }, |rating| Self::new(rating, "+"))
    }

    /// It has more digits where the interval would round to nothing.
    pub fn new(rating: Rating, plus: &str) -> Self {
        let digits = if rating.error() > 1e-9 { (-rating.error().log10()).ceil().max(1.0) as i32 } else { 1 };
        let number = |value: f64| {
            let value = (value * 10f64.powi(digits)).round() / 10f64.powi(digits) + 0.0;
            format!("{}{value:.*}", if value < 0.0 { "" } else { plus }, digits as usize)
        };
        let (value, interval) = match (rating.low.map(number), rating.high.map(number)) {
            (Some(low), None) => (format!("at least {low}"), None),
            (None, Some(high)) => (format!("at most {high}"), None),
            (low, high) => (
                number(rating.elo),
                low.zip(high).filter(|(low, high)| low != high).map(|(low, high)| format!("{low} to {high}")),
            ),
        };
        Self { value, interval }
    }

    /// For the columns of [`RATING_COLUMNS`].
    pub fn cells(self) -> [String; 2] {
        [self.value, self.interval.unwrap_or_default()]
    }
}

pub const RATING_COLUMNS: [&str; 2] = ["Elo", "95 % interval"];

impl Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.value)?;
        self.interval.iter().try_for_each(|interval| write!(f, " ({interval})"))
    }
}

/// A plot of ratings with their intervals.
pub fn ranking<'a>(ratings: impl Iterator<Item = (&'a str, Rating)>) -> Markup {
    let row = |(name, it): (&'a str, Rating)| page::Ranked { name, value: it.elo, low: it.low, high: it.high };
    page::ranking(&ratings.map(row).collect::<Vec<_>>(), "Elo")
}

/// What the ratings of a list are measured from, when none is fixed.
pub fn zero_text<'a>(ratings: impl Iterator<Item = (&'a str, Rating)>) -> String {
    match ratings.partition::<Vec<_>, _>(|(_, rating)| rating.is_bound()) {
        (bounds, _) if bounds.is_empty() => "the mean of the rated engines is 0".into(),
        (_, others) if others.len() == 1 => format!("{} is fixed at 0", others[0].0),
        _ => "a perfect score gives only a bound, and the mean of the other engines is 0".into(),
    }
}

/// `42.3 to 61.5 %`.
pub fn interval(share: &Share) -> String {
    format!("{:.1} to {:.1} %", 100.0 * share.low, 100.0 * share.high)
}

/// Points out the names that may be one engine's.
pub fn spelling_notes<'a>(names: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    spelt_apart(names)
        .into_iter()
        .map(|[one, other]| format!("'{one}' and '{other}' are spelt apart, and so count as two engines."))
}

/// `quint 80, stalemate 3`: the commonest first.
pub fn by_frequency<'a, K: Display + 'a>(counts: impl IntoIterator<Item = (&'a K, &'a u64)>) -> String {
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.iter().map(|(name, count)| format!("{name} {count}")).collect::<Vec<_>>().join(", ")
}

/// Aligns the first column to the left and the others to the right.
pub fn aligned_table(rows: &[impl AsRef<[String]>]) -> Vec<String> {
    const MAX_WIDTH: usize = 100;
    let width = |column: usize| rows.iter().map(|row| printable(&row.as_ref()[column]).chars().count()).max();
    let columns = rows.first().map_or(0, |row| row.as_ref().len());
    let widths: Vec<usize> = (0..columns).map(|column| width(column).unwrap_or(0).min(MAX_WIDTH)).collect();
    let cell = |(column, text): (usize, &String)| match column {
        0 => format!("  {:<1$}", printable(text), widths[0]),
        _ => format!("  {text:>0$}", widths[column]),
    };
    rows.iter().map(|row| row.as_ref().iter().enumerate().map(cell).collect()).collect()
}

/// Groups of lines for a terminal, with a blank line between them. Control characters are escaped.
pub fn sections(sections: &[Vec<String>]) -> String {
    let join = |lines: &Vec<String>| lines.iter().map(|line| format!("{}\n", printable(line))).collect::<String>();
    sections.iter().filter(|lines| !lines.is_empty()).map(join).collect::<Vec<_>>().join("\n")
}

impl PairingSummary {
    pub(super) fn shown_elo(&self) -> Shown {
        Shown::lead(self.lead.map(|lead| lead.elo))
    }

    pub(super) fn shown_nelo(&self) -> Shown {
        Shown::lead(self.lead.and_then(|lead| lead.nelo))
    }
}

impl SprtSummary {
    /// The LLR to two places, and never a negative zero.
    pub(super) fn rounded_llr(&self) -> f64 {
        (self.llr * 100.0).round() / 100.0 + 0.0
    }

    /// `2.96 (-2.94, 2.94)`.
    pub fn llr_text(&self) -> String {
        format!("{:.2} ({:.2}, {:.2})", self.rounded_llr(), self.lower_bound, self.upper_bound)
    }

    pub(super) fn verdict_text(&self) -> &'static str {
        match self.verdict {
            SprtVerdict::H0 => "H0 accepted",
            SprtVerdict::H1 => "H1 accepted",
            SprtVerdict::Inconclusive => "inconclusive",
        }
    }

    pub fn standing_text(&self) -> String {
        format!("{} after {}", self.verdict_text(), counted(self.pairs, "pair"))
    }

    pub(super) fn hypotheses_text(&self) -> String {
        let test = &self.test;
        let unit = if test.model == Model::Normalized { "nElo" } else { "Elo" };
        format!("H0: {} {unit}, H1: {} {unit}, alpha {}, beta {}", test.elo0, test.elo1, test.alpha, test.beta)
    }
}

impl Summary {
    /// `100 games`, or `37 of 100 games` while some are still to come.
    pub(super) fn games_text(&self) -> String {
        match self.info.total_pairs().filter(|_| !self.finished) {
            Some(pairs) => format!("{} of {}", self.games, counted(pairs.saturating_mul(2), "game")),
            None => counted(self.games, "game"),
        }
    }

    pub(super) fn zero_text(&self) -> String {
        let ratings = self.ratings.iter().filter_map(|engine| Some((engine.name.as_str(), engine.rating()?)));
        format!("Elo is relative: {}.", zero_text(ratings))
    }

    pub(super) fn distinct_text(&self) -> String {
        let about = if self.distinct_is_estimate { "about " } else { "" };
        format!("{about}{} of {}", self.distinct_games, counted(self.games, "game"))
    }

    /// What each seat's result is called, how often it came, and its share.
    pub(super) fn seat_rows(&self) -> [(&'static str, u64, Option<Share>); 3] {
        [
            ("White wins", self.seats.p1win, self.seat_shares.p1win),
            ("Draws", self.seats.draw, self.seat_shares.draw),
            ("Black wins", self.seats.p2win, self.seat_shares.p2win),
        ]
    }

    /// What a reader must know before trusting the figures, as sentences.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.shard_notes();
        let scored = self.seats.p1win + self.seats.p2win + self.seats.draw;
        if !self.moves_checked {
            notes.push("Moves went unchecked: no judge answered 'query moves' or 'query islegal'.".into());
        }
        let unfinished = self.reasons.get(&Reason::Unfinished).copied().unwrap_or(0);
        if unfinished > 0 {
            notes.push(format!("Not scored: {}.", counted(unfinished, "unfinished game")));
        }
        notes.extend(spelling_notes(self.info.engines.iter().map(String::as_str)));
        if self.unscored_pairs > unfinished {
            let pairs = counted(self.unscored_pairs - unfinished, "pair");
            notes.push(format!("Not scored: {pairs} in which a game ended in a disagreement."));
        }
        if self.uncounted_games > 0 {
            let games = counted(self.uncounted_games, "game");
            notes.push(format!("Recorded but not counted: {games} after the SPRT's verdict."));
        }
        let doubt = if self.distinct_is_estimate { self.games / 50 } else { 0 };
        if self.distinct_games + doubt < self.games {
            let advice = match 10 * self.distinct_games < 9 * self.games {
                true => " Repeats are no new evidence: vary the openings, or the engines.",
                false => "",
            };
            notes.push(format!("Games were repeated: {} are distinct.{advice}", self.distinct_text()));
        }
        for (seat, wins) in [("White", self.seats.p1win), ("Black", self.seats.p2win)] {
            if wins == scored && scored > 1 {
                notes.push(format!("One seat always won: {seat} took every game, whichever engine had it."));
            }
        }
        notes
    }

    fn shard_notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for (state, shards) in [("Missing", &self.missing_shards), ("Unfinished", &self.unfinished_shards)] {
            let mut names: Vec<_> = shards.iter().take(32).map(|at| format!("{at}/{}", self.shard_count)).collect();
            names.extend((shards.len() > names.len()).then(|| format!("and {} more", shards.len() - names.len())));
            if !names.is_empty() {
                notes.push(format!("{state} shard{}: {}.", if shards.len() == 1 { "" } else { "s" }, names.join(", ")));
            }
        }
        let tested = self.pairings.first().and_then(|pairing| Some((pairing.sprt?.pairs, pairing.pentanomial.pairs())));
        if let Some((tested, all)) = tested.filter(|(tested, all)| tested < all) {
            notes.push(format!("The SPRT covers the unbroken run of finished pairs: the first {tested} of {all}."));
        }
        notes
    }
}
