//! A game's current turn, ready to be drawn and clicked.

use super::frame::Frame;
use super::scene::result_sentence;
use super::{Click, Draw, Scene, Target, Turn};
use crate::game::History;
use std::collections::BTreeMap;

/// The view of a game of any kind.
pub trait Drawable {
    /// See [`Draw::rules`].
    fn rules(&self) -> Vec<String>;

    /// The turn after the last move.
    ///
    /// `made_by` may hold the clicks that made each move so far. They only say which of several like pieces was
    /// moved; where they are missing or do not fit, the first such piece is taken.
    fn stage(&self, made_by: &[Vec<Click>]) -> Box<dyn Stage + '_>;

    /// The current position, with no turn begun.
    fn scene(&self) -> Scene {
        self.stage(&[]).start()
    }
}

pub trait Stage {
    /// The scene before any click.
    fn start(&self) -> Scene;

    /// The scene partway through a turn; `None` unless `clicks` begin a legal turn and leave it unfinished.
    fn scene(&self, clicks: &[Click]) -> Option<Scene>;

    /// The turn that `clicks` complete.
    fn completed(&self, clicks: &[Click]) -> Option<Turn>;

    /// One way to click the legal move of this name.
    fn turn(&self, name: &str) -> Option<Turn>;
}

impl<G: Draw> Drawable for History<G> {
    fn rules(&self) -> Vec<String> {
        self.current().rules()
    }

    fn stage(&self, made_by: &[Vec<Click>]) -> Box<dyn Stage + '_> {
        let mut frame = Frame::new(&self.positions()[0]);
        let mut last = None;
        for (ply, (position, &mv)) in self.positions().iter().zip(self.moves()).enumerate() {
            let is_last = ply + 1 == self.moves().len();
            let mut clicks = Vec::new();
            if is_last || matches!(frame, Frame::Places(_)) {
                clicks = frame.clicks(position, &position.picture(), mv);
                let fits = |made: &&Vec<Click>| made.len() == clicks.len() && frame.follows(made, &clicks);
                clicks = made_by.get(ply).filter(fits).cloned().unwrap_or(clicks);
            }
            if is_last {
                last = Some(turn(&frame, position, mv, &clicks));
            }
            frame.advance(position, mv, &clicks);
        }
        Box::new(Routes { routes: routes(self, &frame), history: self, frame, last })
    }
}

fn turn<G: Draw>(frame: &Frame, position: &G, mv: G::Move, clicks: &[Click]) -> Turn {
    Turn { name: position.move_name(mv), clicks: clicks.to_vec(), effect: frame.effect(position, mv, clicks) }
}

/// The clicks of each legal move, none of them the start of another's.
fn routes<G: Draw>(history: &History<G>, frame: &Frame) -> Vec<(Vec<Click>, G::Move)> {
    let position = history.current();
    let own = position.picture();
    let mut routes: Vec<_> =
        history.legal_moves().into_iter().map(|mv| (frame.clicks(position, &own, mv), mv)).collect();
    // Sorting puts each route straight before those that continue it.
    routes.sort_by(|one, other| one.0.cmp(&other.0));
    for index in 0..routes.len() {
        let clicks = &routes[index].0;
        if clicks.is_empty() || routes.get(index + 1).is_some_and(|(next, _)| next.starts_with(clicks)) {
            routes[index].0.push(Click::End);
        }
    }
    routes
}

struct Routes<'a, G: Draw> {
    history: &'a History<G>,
    frame: Frame,
    last: Option<Turn>,
    routes: Vec<(Vec<Click>, G::Move)>,
}

impl<G: Draw> Routes<'_, G> {
    fn following<'a>(&'a self, clicks: &'a [Click]) -> impl Iterator<Item = &'a (Vec<Click>, G::Move)> {
        self.routes.iter().filter(move |(route, _)| self.frame.follows(clicks, route))
    }

    fn turn_of(&self, mv: G::Move, clicks: &[Click]) -> Turn {
        turn(&self.frame, self.history.current(), mv, clicks)
    }

    fn targets(&self, clicks: &[Click]) -> Vec<Target> {
        let mut targets = BTreeMap::new();
        for (route, mv) in self.following(clicks) {
            for click in self.frame.equivalents(route[clicks.len()], clicks) {
                let completes = route.len() == clicks.len() + 1;
                targets.insert(click, completes.then(|| self.turn_of(*mv, &[clicks, &[click]].concat())));
            }
        }
        targets.into_iter().map(|(click, turn)| Target { click, turn }).collect()
    }
}

impl<G: Draw> Stage for Routes<'_, G> {
    fn start(&self) -> Scene {
        let (position, outcome) = (self.history.current(), self.history.outcome());
        let mut picture = self.frame.place(position.picture());
        picture.prompt = picture.prompt.filter(|_| outcome.is_none());
        Scene {
            picture,
            to_move: position.side_to_move(),
            result: outcome.map(result_sentence),
            last: self.last.clone(),
            entered: Vec::new(),
            targets: self.targets(&[]),
        }
    }

    fn scene(&self, clicks: &[Click]) -> Option<Scene> {
        if clicks.is_empty() {
            return Some(self.start());
        }
        let &(_, mv) = self.following(clicks).next().filter(|(route, _)| route.len() > clicks.len())?;
        let position = self.history.current();
        Some(Scene {
            picture: self.frame.place(position.partway(mv, clicks.len())),
            to_move: position.side_to_move(),
            result: None,
            last: self.last.clone(),
            entered: clicks.to_vec(),
            targets: self.targets(clicks),
        })
    }

    fn completed(&self, clicks: &[Click]) -> Option<Turn> {
        let &(_, mv) = self.following(clicks).find(|(route, _)| route.len() == clicks.len())?;
        Some(self.turn_of(mv, clicks))
    }

    fn turn(&self, name: &str) -> Option<Turn> {
        let wanted = self.history.parse_move(name).ok()?;
        let (clicks, _) = self.routes.iter().find(|&&(_, mv)| mv == wanted)?;
        Some(self.turn_of(wanted, clicks))
    }
}
