//! The rating list, and its JSON.

use super::results::{HeadToHead, Results};
use crate::base::text::{excerpt, player_name, suggestion};
use crate::referee::report::Document;
use crate::referee::report::figures::{self, counted, spelling_notes};
use crate::referee::stats::{self, Rating};
use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use std::collections::BTreeMap;

const RATINGS_FORMAT: u32 = 1;

/// The cross tables of the text and the page show this many engines. JSON has them all.
const MAX_CROSSED: usize = 20;

const UNLINKED: &str =
    "no games link it to the rated engines closely enough; let it play a gauntlet against some of them";

#[derive(Clone, Debug, Serialize)]
pub struct Anchor {
    pub name: String,
    pub elo: f64,
}

impl Anchor {
    pub fn parse(text: &str) -> Result<Self> {
        let (name, elo) = text.rsplit_once('=').context("write NAME=ELO, such as old=0")?;
        let elo = elo.trim().parse().ok().filter(|elo: &f64| elo.abs() < 1e6).context("its Elo must be a number")?;
        Ok(Self { name: player_name(name), elo })
    }
}

#[derive(Serialize)]
pub struct List {
    format: u32,
    pub(super) game: Option<String>,
    pub(super) games: u64,
    anchor: Option<Anchor>,
    /// The best first.
    pub(super) ratings: Vec<Rated>,
    pub(super) unrated: Vec<Explained>,
    /// Each meeting once, from the side of the engine that is listed first.
    cross_table: Vec<Meeting>,
    repeated_games: u64,
    skipped_games: u64,
    #[serde(skip)]
    damaged_games: u64,
    #[serde(skip)]
    nameless_games: u64,
}

#[derive(Serialize)]
pub struct Rated {
    pub name: String,
    elo: f64,
    error: f64,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
    #[serde(flatten)]
    pub record: Record,
}

#[derive(Serialize)]
pub struct Explained {
    pub name: String,
    pub reason: &'static str,
    #[serde(flatten)]
    pub record: Record,
}

#[derive(Serialize)]
struct Meeting {
    engines: [String; 2],
    #[serde(skip)]
    rows: [usize; 2],
    #[serde(flatten)]
    record: Record,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Record {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Rated {
    pub fn rating(&self) -> Rating {
        Rating { elo: self.elo, low: self.elo_low, high: self.elo_high }
    }
}

impl Record {
    fn of([losses, draws, wins]: [u64; 3]) -> Self {
        Self { games: losses + draws + wins, wins, draws, losses }
    }

    fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    fn plus(self, other: Self) -> Self {
        Self::of([self.losses + other.losses, self.draws + other.draws, self.wins + other.wins])
    }

    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    pub fn score(self) -> f64 {
        self.points() / self.games as f64
    }
}

impl List {
    pub fn new(results: &Results, anchor: Option<Anchor>) -> Result<Self> {
        let names = &results.names;
        ensure!(
            !results.meetings.is_empty(),
            "there is no game to rate: each needs a result, and two players with different names"
        );
        let mut records = vec![Record::default(); names.len()];
        let mut meetings = Vec::new();
        for (&engines @ [first, second], met) in &results.meetings {
            records[first] = records[first].plus(Record::of(met.games));
            records[second] = records[second].plus(Record::of(met.games).reversed());
            meetings.push(stats::Meeting { engines, scores: met.scores });
        }
        let anchored = anchor.as_ref().map(|anchor| place_of_anchor(anchor, names)).transpose()?;
        let ratings = stats::ratings(names.len(), &meetings, anchored)?;
        let mut order: Vec<usize> = (0..names.len()).filter(|&place| records[place].games > 0).collect();
        order.sort_by(|&one, &other| {
            Rating::best_first(ratings[one], ratings[other]).then(names[one].cmp(&names[other]))
        });

        let offset = anchor.as_ref().map_or(0.0, |anchor| anchor.elo);
        let mut list = Self {
            format: RATINGS_FORMAT,
            game: results.game.clone(),
            games: records.iter().map(|record| record.games).sum::<u64>() / 2,
            anchor,
            ratings: Vec::new(),
            unrated: Vec::new(),
            cross_table: cross_table(results, &order),
            repeated_games: results.repeated,
            skipped_games: results.unratable + results.damaged,
            damaged_games: results.damaged,
            nameless_games: results.nameless,
        };
        for place in order {
            let name = names[place].clone();
            let record = records[place];
            match ratings[place] {
                Some(rating) => {
                    let Rating { elo, low: elo_low, high: elo_high } = rating.map(|elo| round(elo + offset));
                    list.ratings.push(Rated { name, elo, error: round(rating.error()), elo_low, elo_high, record });
                }
                None => list.unrated.push(Explained { name, reason: UNLINKED, record }),
            }
        }
        Ok(list)
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        self.ratings.iter().map(|it| &it.name).chain(self.unrated.iter().map(|it| &it.name))
    }

    /// What the numbers are measured from.
    pub(super) fn zero_text(&self) -> String {
        match &self.anchor {
            Some(Anchor { name, elo }) => {
                format!("{name} is fixed at {elo}, and each interval is that of the gap to it")
            }
            None => figures::zero_text(self.ratings.iter().map(|it| (it.name.as_str(), it.rating()))),
        }
    }

    /// A row for each of the first engines: its name, and its points out of its games against each of the others.
    pub(super) fn cross_rows(&self) -> Vec<(String, Vec<String>)> {
        let names: Vec<&String> = self.names().take(MAX_CROSSED).collect();
        let mut cells = BTreeMap::new();
        for &Meeting { rows: [first, second], record, .. } in &self.cross_table {
            cells.extend(
                [((first, second), record), ((second, first), record.reversed())]
                    .into_iter()
                    .filter(|_| second < MAX_CROSSED),
            );
        }
        let cell = |key| cells.get(&key).map_or("·".into(), |it: &Record| format!("{}/{}", it.points(), it.games));
        let row =
            |(row, name)| (format!("{} {name}", row + 1), (0..names.len()).map(|column| cell((row, column))).collect());
        names.iter().enumerate().map(row).collect()
    }

    pub(super) fn cross_text(&self) -> String {
        let is_cut = self.ratings.len() + self.unrated.len() > MAX_CROSSED;
        let scope =
            if is_cut { format!(" Only the first {MAX_CROSSED} are shown; --json has all.") } else { String::new() };
        format!("Points and games of each row's engine against each column's.{scope}")
    }
}

impl Document for List {
    fn notes(&self) -> Vec<String> {
        let left_out = [
            (self.repeated_games, "Given more than once, and counted once"),
            (
                self.skipped_games - self.damaged_games,
                "Left out for want of two different names, or of a result in the game or its partner",
            ),
            (self.damaged_games, "Left out as damaged"),
        ];
        let counts = left_out.into_iter().filter(|&(games, _)| games > 0);
        let mut notes: Vec<_> = counts.map(|(games, what)| format!("{what}: {}.", counted(games, "game"))).collect();
        if let Some(game) = self.game.as_ref().filter(|&game| game != "chess" && self.nameless_games > 0) {
            notes.push(format!(
                "Taken to be {game}, for want of a Variant tag: {}.",
                counted(self.nameless_games, "game")
            ));
        }
        notes.extend(spelling_notes(self.names().map(String::as_str)));
        notes
    }

    fn to_text(&self) -> String {
        super::text::text(self)
    }

    fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a list has only strings as keys") + "\n"
    }

    fn to_html(&self) -> String {
        super::html::html(self)
    }
}

fn place_of_anchor(anchor: &Anchor, names: &[String]) -> Result<usize> {
    names.iter().position(|name| *name == anchor.name).ok_or_else(|| {
        let advice = suggestion(&anchor.name, names.iter().map(String::as_str));
        anyhow!("--anchor: no engine is named '{}': {advice}", excerpt(&anchor.name))
    })
}

fn cross_table(Results { names, meetings, .. }: &Results, order: &[usize]) -> Vec<Meeting> {
    let mut row_of = vec![0; names.len()];
    order.iter().enumerate().for_each(|(row, &place)| row_of[place] = row);
    let oriented = |(&(mut engines), &HeadToHead { mut games, .. }): (&[usize; 2], _)| {
        if row_of[engines[0]] > row_of[engines[1]] {
            engines.reverse();
            games.reverse();
        }
        Meeting {
            engines: engines.map(|at| names[at].clone()),
            rows: engines.map(|at| row_of[at]),
            record: Record::of(games),
        }
    };
    let mut table: Vec<Meeting> = meetings.iter().map(oriented).collect();
    table.sort_by_key(|meeting| meeting.rows);
    table
}

/// Drops the digits that would depend on the order of the files.
fn round(elo: f64) -> f64 {
    (elo * 1e4).round() / 1e4 + 0.0
}
