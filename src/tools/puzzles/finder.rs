//! Looks for a puzzle in one game. A short search picks the positions, and the solver checks them.

use super::Args;
use crate::base::rng::Rng;
use crate::base::text::printable;
use crate::games::{Play, Variant};
use crate::record::{Entry, ReadError, StoredGame};
use crate::rules::Side;
use crate::think::search::{FULL_SKILL, Limits, Score, Searcher};
use crate::tools::Common;
use anyhow::Result;
use serde::Serialize;
use std::ops::Range;
use std::sync::Arc;

const FORMAT: u32 = 1;
/// Self-play is weak and uneven, so that games are short, varied and decided.
const RANDOM_PLIES: Range<usize> = 2..7;
const SKILLS: Range<usize> = 2..10;
/// The short search gets this many nodes for each ply of the win, squared.
const SCREENING_NODES: u64 = 200;
/// It may find a win that is this much longer than the shortest.
const SCREENING_SLACK: i32 = 4;
/// Before so many plies without a forced win, a new game of self-play is more likely to give a puzzle.
const QUIET_PLIES: usize = 8;

pub enum Source {
    Stored {
        entry: Box<Entry>,
        names_file: bool,
    },
    /// By its number.
    SelfPlay(u64),
}

pub enum Found {
    Puzzle(Box<Puzzle>),
    Nothing { too_costly: u64 },
    Bad { file: Arc<str>, error: ReadError },
}

#[derive(Serialize)]
pub struct Puzzle {
    format: u32,
    pub game: String,
    fen: String,
    pub line: Vec<String>,
    #[serde(flatten)]
    origin: Option<Origin>,
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub credit: &'static str,
    #[serde(skip)]
    pub play: Play,
}

/// Where in a file of games a puzzle comes from.
#[derive(Default, Serialize)]
struct Origin {
    #[serde(skip_serializing_if = "Option::is_none")]
    input_file: Option<String>,
    /// The line on which its game begins.
    input_line: u64,
    white: Option<String>,
    black: Option<String>,
    /// Of the move that is asked for, from 1.
    ply: usize,
    /// What was played there, unless the game ended.
    played: Option<String>,
    missed: bool,
}

impl Puzzle {
    pub fn task(&self) -> String {
        let moves = self.line.len().div_ceil(2);
        format!("{} wins in {moves} move{}", self.play.side_to_move(), if moves == 1 { "" } else { "s" })
    }

    pub fn solution(&self) -> String {
        self.play.drawable().line_text(&self.line)
    }

    /// Such as `From Ann – Bo, ply 17; e5 was played`.
    pub fn story(&self) -> Option<String> {
        let Origin { input_file, input_line, white, black, ply, played, missed } = self.origin.as_ref()?;
        let game = match (white, black) {
            (None, None) => {
                format!("{}line {input_line}", input_file.as_ref().map_or(String::new(), |file| format!("{file}, ")))
            }
            _ => [white, black].map(|name| name.as_deref().unwrap_or("?")).join(" – "),
        };
        let choice = match played.as_ref().and_then(|name| self.play.move_text(name).ok()) {
            Some(text) if *missed => format!("; the win was missed with {text}"),
            Some(_) => "; the win was found".into(),
            None => String::new(),
        };
        Some(printable(&format!("From {game}, ply {ply}{choice}")).into())
    }

    pub fn text(&self, number: usize) -> String {
        let story = self.story().map(|story| format!("\n   {story}")).unwrap_or_default();
        format!("{number}. {} in {}: {}\n   {}{story}", self.task(), self.game, self.fen, self.solution())
    }
}

pub struct Finder {
    common: Common,
    searcher: Searcher,
    plies: u16,
    nodes: u64,
    seed: u64,
    /// Whose wins are wanted, and whether only those that were missed.
    player: Option<String>,
    wants_missed: bool,
}

impl Finder {
    pub fn new(common: Common, args: &Args) -> Result<Self> {
        let &Args { plies, nodes, seed, missed, .. } = args;
        let player = args.choice.player.clone();
        Ok(Self { searcher: common.searcher()?, common, plies, nodes, seed, player, wants_missed: missed })
    }

    pub fn look_in(&mut self, source: Source) -> Found {
        match source {
            Source::Stored { entry, names_file } => {
                let Entry { file, game, .. } = *entry;
                let replayed = game.and_then(|mut stored| {
                    self.common.warn_if_overridden(&stored);
                    stored.replay(self.common.game()).map(|(game, play)| (stored, game, play))
                });
                let (stored, game, play) = match replayed {
                    Ok(replayed) => replayed,
                    Err(error) => return Found::Bad { file, error },
                };
                let input_file = names_file.then(|| file.to_string());
                let StoredGame { line, white, black, .. } = stored;
                let origin = Origin { input_file, input_line: line, white, black, ..Origin::default() };
                self.examine(&game, play, Some(origin), &mut Rng::stream(self.seed, line))
            }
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
        play.set_max_plies(Some(play.lessons().long_game()));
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

    fn examine(&mut self, game: &Variant, mut play: Play, origin: Option<Origin>, rng: &mut Rng) -> Found {
        let wanted = i32::from(self.plies);
        let nodes = SCREENING_NODES * u64::from(self.plies).pow(2);
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        self.searcher.settings.skill = FULL_SKILL;
        self.searcher.clear();
        let (moves, mut candidates) = (play.moves(), Vec::new());
        let is_wanted = |side: Side| {
            self.player.is_none()
                || origin.as_ref().is_some_and(|it| [&it.white, &it.black][side.index()] == &self.player)
        };
        let mut first_decided = play.plies();
        // Backwards, so that the table knows what followed.
        for ply in (0..=play.plies()).rev() {
            if origin.is_none() && ply + QUIET_PLIES < first_decided {
                break;
            }
            play.truncate(ply);
            let Ok(position) = play.without_past() else { continue };
            let score = position.search(&mut self.searcher, &limits).map(|report| report.score);
            if matches!(score, Some(Score::Mate(_))) {
                first_decided = ply;
            }
            let fits =
                matches!(score, Some(Score::Mate(plies)) if (wanted..=wanted + SCREENING_SLACK).contains(&plies));
            // An only move is no puzzle.
            if fits && is_wanted(position.side_to_move()) && position.legal_moves().len() > 1 {
                candidates.push((ply, position));
            }
        }
        rng.shuffle(&mut candidates);
        let mut too_costly = 0;
        for (ply, play) in candidates {
            let line = match play.solvable().is_puzzle(self.plies, self.nodes) {
                Some(true) => play.solvable().winning_line(play.side_to_move(), self.plies, u64::MAX).flatten(),
                Some(false) => continue,
                None => None,
            };
            let Some(line) = line else {
                too_costly += 1;
                continue;
            };
            let played = moves.get(ply).and_then(|name| play.check_move(name).ok());
            let missed = played.as_ref().is_some_and(|name| *name != line[0]);
            if self.wants_missed && !missed {
                continue;
            }
            let (title, credit) = (game.title(), game.listing().credit);
            let fen = play.fen();
            return Found::Puzzle(Box::new(Puzzle {
                format: FORMAT,
                game: game.to_string(),
                fen,
                line,
                origin: origin.map(|origin| Origin { ply: ply + 1, played, missed, ..origin }),
                title,
                credit,
                play,
            }));
        }
        Found::Nothing { too_costly }
    }
}
