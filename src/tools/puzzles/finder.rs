//! Looks for a puzzle in one game. A short search picks the positions, and the solver checks them.

use crate::base::rng::Rng;
use crate::games::{Play, Variant};
use crate::record::{ReadError, StoredGame};
use crate::think::search::{FULL_SKILL, Limits, Score, Searcher};
use crate::tools::Common;
use anyhow::Result;
use serde::Serialize;
use std::ops::Range;

const FORMAT: u32 = 1;
/// Self-play is weak and uneven, so that games are short, varied and decided.
const RANDOM_PLIES: Range<usize> = 2..7;
const SKILLS: Range<usize> = 2..10;
/// The short search gets this many nodes for each ply of the win, squared.
const SCREENING_NODES: u64 = 200;
/// It may find a win that is this much longer than the shortest.
const SCREENING_SLACK: i32 = 4;

pub enum Source {
    Stored(Box<Result<StoredGame, ReadError>>),
    /// By its number.
    SelfPlay(u64),
}

impl Source {
    pub fn read(game: Result<StoredGame, ReadError>) -> Self {
        Self::Stored(Box::new(game))
    }
}

pub enum Found {
    Puzzle(Box<Puzzle>),
    Nothing { too_costly: u64 },
    Bad { line: u64, cause: String },
}

#[derive(Serialize)]
pub struct Puzzle {
    format: u32,
    pub game: String,
    fen: String,
    pub line: Vec<String>,
    /// The line of the file on which its game begins.
    #[serde(skip_serializing_if = "Option::is_none")]
    input_line: Option<u64>,
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub credit: &'static str,
    #[serde(skip)]
    pub play: Play,
}

impl Puzzle {
    pub fn task(&self) -> String {
        let moves = self.line.len().div_ceil(2);
        format!("{} wins in {moves} move{}", self.play.side_to_move(), if moves == 1 { "" } else { "s" })
    }

    pub fn solution(&self) -> String {
        self.play.drawable().line_text(&self.line)
    }

    pub fn text(&self, number: usize) -> String {
        format!("{number}. {} in {}: {}\n   {}", self.task(), self.game, self.fen, self.solution())
    }
}

pub struct Finder {
    common: Common,
    searcher: Searcher,
    plies: u16,
    nodes: u64,
    seed: u64,
}

impl Finder {
    pub fn new(common: Common, plies: u16, nodes: u64, seed: u64) -> Result<Self> {
        Ok(Self { searcher: common.searcher()?, common, plies, nodes, seed })
    }

    pub fn look_in(&mut self, source: Source) -> Found {
        let read = |stored: Result<StoredGame, ReadError>| {
            let mut stored = stored.inspect(|stored| self.common.warn_if_overridden(stored))?;
            stored.replay(self.common.game()).map(|(game, play)| (game, play, stored.line))
        };
        match source {
            Source::Stored(stored) => match read(*stored) {
                Ok((game, play, line)) => self.examine(&game, play, Some(line), &mut Rng::stream(self.seed, line)),
                Err(error) => Found::Bad { line: error.line(), cause: error.to_string() },
            },
            Source::SelfPlay(number) => {
                let rng = &mut Rng::stream(self.seed, number);
                let play = self.play_game(rng);
                self.examine(&self.common.game().clone(), play, None, rng)
            }
        }
    }

    fn play_game(&mut self, rng: &mut Rng) -> Play {
        let mut within = |range: Range<usize>| range.start + rng.below(range.len());
        let random_plies = within(RANDOM_PLIES);
        let skills = [within(SKILLS), within(SKILLS)];
        let mut play = self.common.game().start();
        play.set_max_plies(Some(play.searchable().long_game()));
        self.searcher.clear();
        self.searcher.settings.seed = rng.bits();
        play.play_at_random(random_plies, rng);
        loop {
            self.searcher.settings.skill = skills[play.side_to_move().index()] as u8;
            let report = play.search(&mut self.searcher, &Limits::default());
            if report.is_none_or(|report| play.play(&report.pv[0]).is_err()) {
                return play;
            }
        }
    }

    fn examine(&mut self, game: &Variant, mut play: Play, input_line: Option<u64>, rng: &mut Rng) -> Found {
        let wanted = i32::from(self.plies);
        let nodes = SCREENING_NODES * u64::from(self.plies).pow(2);
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        self.searcher.settings.skill = FULL_SKILL;
        self.searcher.clear();
        let mut candidates = Vec::new();
        // Backwards, so that the table knows what followed.
        for ply in (0..=play.plies()).rev() {
            play.truncate(ply);
            let Ok(position) = play.without_past() else { continue };
            let score = position.search(&mut self.searcher, &limits).map(|report| report.score);
            let fits =
                matches!(score, Some(Score::Mate(plies)) if (wanted..=wanted + SCREENING_SLACK).contains(&plies));
            // An only move is no puzzle.
            if fits && position.legal_moves().len() > 1 {
                candidates.push(position);
            }
        }
        rng.shuffle(&mut candidates);
        let mut too_costly = 0;
        for play in candidates {
            let line = match play.solvable().is_puzzle(self.plies, self.nodes) {
                Some(true) => play.solvable().winning_line(play.side_to_move(), self.plies, u64::MAX).flatten(),
                Some(false) => continue,
                None => None,
            };
            let Some(line) = line else {
                too_costly += 1;
                continue;
            };
            let (title, credit) = (game.title(), game.listing().credit);
            let fen = play.fen();
            return Found::Puzzle(Box::new(Puzzle {
                format: FORMAT,
                game: game.to_string(),
                fen,
                line,
                input_line,
                title,
                credit,
                play,
            }));
        }
        Found::Nothing { too_costly }
    }
}
