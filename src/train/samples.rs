//! Games turned into what the fit reads: for each quiet position, its rows of weights and its target.

use super::TrainingGame;
use crate::game::{Side, Verdict};
use crate::games::Variant;
use crate::grid::bits;
use crate::nnue::{Design, SCORE_SCALE};
use anyhow::{Context, ensure};

/// One game in this many is held out, to show whether the network learns more than its examples.
const HELD_OUT: u64 = 32;
/// Targets stay this far from 0 and 1, so that won positions keep finite and comparable scores.
const LEAST_DOUBT: f32 = 0.002;

pub fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-value))
}

#[derive(Clone, Copy)]
pub struct Sample {
    first_row: usize,
    rows: u16,
    /// The expected result for the side to move.
    pub target: f32,
}

/// One game's samples, with `first_row` counted in its own rows.
pub struct Positions(Vec<Sample>, Vec<u16>);

pub struct Samples {
    design: &'static Design,
    result_share: f32,
    rows: Vec<u16>,
    pub training: Vec<Sample>,
    pub held_out: Vec<Sample>,
}

impl Samples {
    pub fn new(design: &'static Design, result_weight: u8) -> Self {
        Self {
            design,
            result_share: f32::from(result_weight) / 100.0,
            rows: Vec::new(),
            training: Vec::new(),
            held_out: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.training.len()
    }

    pub fn rows(&self, sample: &Sample) -> &[u16] {
        &self.rows[sample.first_row..][..sample.rows.into()]
    }

    pub fn describe(&self, game: &TrainingGame) -> anyhow::Result<Positions> {
        let (design, mut play) = (self.design, Variant::parse(&game.game)?.start());
        ensure!(play.searchable().design().is_some_and(|own| own.name == design.name), "it is a game of {}", game.game);
        play.play_all(game.moves.split_whitespace())?;
        ensure!(play.plies() == game.scores.len(), "it has {} moves but {} scores", play.plies(), game.scores.len());
        let verdict = game.result.verdict().context("it has no result")?;

        let (mut samples, mut rows) = (Vec::new(), Vec::new());
        let movers = Side::BOTH.into_iter().cycle();
        for ((inputs, score), mover) in play.searchable().quiet_inputs().into_iter().zip(&game.scores).zip(movers) {
            let (Some(inputs), &Some(score)) = (inputs, score) else { continue };
            let first_row = rows.len();
            rows.extend(inputs.slots.iter().filter(|&&pattern| pattern != 0));
            for (plane, &cells) in inputs.planes.iter().enumerate() {
                rows.extend(bits(cells).map(|bit| (design.patterns + 64 * plane + bit) as u16));
            }
            let result = match verdict {
                Verdict::Win(winner) => f32::from(winner == mover),
                Verdict::Draw => 0.5,
            };
            let target =
                self.result_share * result + (1.0 - self.result_share) * sigmoid(score as f32 / SCORE_SCALE as f32);
            samples.push(Sample {
                first_row,
                rows: (rows.len() - first_row) as u16,
                target: target.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT),
            });
        }
        Ok(Positions(samples, rows))
    }

    pub fn add_game(&mut self, id: u64, Positions(samples, rows): Positions) {
        let set = if id.is_multiple_of(HELD_OUT) { &mut self.held_out } else { &mut self.training };
        set.extend(
            samples.into_iter().map(|sample| Sample { first_row: sample.first_row + self.rows.len(), ..sample }),
        );
        self.rows.extend(rows);
    }
}
