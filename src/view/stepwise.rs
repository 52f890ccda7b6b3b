//! The turn of a game that reads its own clicks, since it has too many ways to click for them to be listed.

use super::frame::Frame;
use super::stage::turn;
use super::{Click, Draw, Picture, Piece, Scene, Spot, Stage, Target, Turn};

/// What the clicks of a turn amount to so far.
pub enum Entry<M> {
    Whole(M),
    /// What is shown, and each click that may follow, with the move that it would complete.
    Begun(Box<Picture>, Vec<(Click, Option<M>)>),
    /// The rule that they break, as a clause.
    Refused(String),
}

pub(super) struct Stepwise<'a, G> {
    pub position: &'a G,
    /// The scene before any click, without its targets.
    pub bare: Scene,
}

impl<G: Draw> Stepwise<'_, G> {
    fn turn_of(&self, mv: G::Move, clicks: &[Click]) -> Turn {
        turn(&Frame::Offset(Spot::default()), self.position, mv, clicks)
    }
}

impl<G: Draw> Stage for Stepwise<'_, G> {
    fn start(&self) -> Scene {
        self.scene(&[]).unwrap_or_else(|| self.bare.clone())
    }

    fn scene(&self, clicks: &[Click]) -> Option<Scene> {
        let Entry::Begun(picture, next) = self.position.entry(clicks)? else { return None };
        let target = |(click, mv): (Click, Option<G::Move>)| Target {
            click,
            turn: mv.map(|mv| self.turn_of(mv, &[clicks, &[click]].concat())),
        };
        let targets = next.into_iter().map(target).collect();
        Some(Scene { picture: *picture, entered: clicks.to_vec(), targets, ..self.bare.clone() })
    }

    fn completed(&self, clicks: &[Click]) -> Option<Turn> {
        let Entry::Whole(mv) = self.position.entry(clicks)? else { return None };
        Some(self.turn_of(mv, clicks))
    }

    fn refusal(&self, clicks: &[Click]) -> Option<String> {
        match (self.position.entry(clicks.split_last()?.1)?, self.position.entry(clicks)?) {
            (Entry::Begun(..), Entry::Refused(rule)) => Some(rule),
            _ => None,
        }
    }

    fn turn(&self, name: &str) -> Option<Turn> {
        let mv = self.position.parse_move(name).ok()?;
        Some(self.turn_of(mv, &self.position.clicks(mv)))
    }

    fn preview(&self, _before: &Picture, _clicks: &[Click]) -> Vec<(Spot, Piece)> {
        Vec::new()
    }
}
