//! A game's current turn, ready to be drawn and clicked.

use super::frame::Frame;
use super::scene::{explained_result, result_sentence};
use super::stepwise::Stepwise;
use super::{Cell, Click, Draw, Naming, Picture, Piece, Rule, Scene, Spot, Target, Turn};
use crate::base::text::{excerpt, suggestion};
use crate::rules::History;
use std::collections::BTreeMap;

/// The view of a game of any kind.
pub trait Drawable {
    /// See [`Draw::rules`].
    fn rules(&self) -> Vec<Rule>;

    /// How the game ended, if it has, in words that need no knowledge of its terms.
    fn explained_result(&self) -> Option<String>;

    /// Some moves from the current position on, for people. They are cut short where they stop being legal.
    fn line_text(&self, names: &[String]) -> String;

    /// For each move so far, what its cells are called now, if they have been renamed since it was written.
    fn present_names(&self) -> Vec<Option<String>>;

    /// The turn after the last move.
    ///
    /// `made_by` may hold the clicks that made each move so far. They only say which of several like pieces was
    /// moved; where they are missing or do not fit, the first such piece is taken.
    fn stage(&self, made_by: &[Vec<Click>]) -> Box<dyn Stage + '_>;

    /// The current position, with no turn begun.
    fn scene(&self) -> Scene {
        self.stage(&[]).start()
    }

    /// The scene after a click on the piece of this name. One that cannot move is shown with nowhere to go.
    fn picked(&self, name: &str) -> Result<Scene, String> {
        let stage = self.stage(&[]);
        let start = stage.start();
        let cells = start.picture.cells.iter().filter(|cell| cell.piece.is_some());
        let hands = start.picture.hands.iter().filter(|hand| hand.side == start.to_move && hand.count > 0);
        let pieces: Vec<(&str, Click)> = (cells.map(|cell| (cell.name.as_str(), Click::Cell(cell.spot))))
            .chain(hands.filter_map(|hand| Some((&*hand.piece.symbol, Click::Choice(hand.choice?)))))
            .collect();
        let Some(&(_, click)) = pieces.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
            let advice = suggestion(name, pieces.iter().map(|&(known, _)| known));
            return Err(format!("there is no piece '{}' to pick up; {advice}", excerpt(name)));
        };
        Ok(stage.scene(&[click]).unwrap_or(Scene { entered: vec![click], targets: Vec::new(), ..start }))
    }
}

pub trait Stage {
    /// The scene before any click.
    fn start(&self) -> Scene;

    /// The scene partway through a turn; `None` unless `clicks` begin a legal turn and leave it unfinished.
    fn scene(&self, clicks: &[Click]) -> Option<Scene>;

    /// The turn that `clicks` complete.
    fn completed(&self, clicks: &[Click]) -> Option<Turn>;

    /// The rule that the last of `clicks` breaks, if the game can say, and if those before it begin a legal turn.
    fn refusal(&self, clicks: &[Click]) -> Option<String>;

    /// One way to click the legal move of this name.
    fn turn(&self, name: &str) -> Option<Turn>;

    /// What the last of `clicks` would put on the table. `before` is the picture without that click.
    fn preview(&self, before: &Picture, clicks: &[Click]) -> Vec<(Spot, Piece)>;
}

impl<G: Draw> Drawable for History<G> {
    fn rules(&self) -> Vec<Rule> {
        self.current().rules()
    }

    fn explained_result(&self) -> Option<String> {
        self.outcome().map(|outcome| explained_result(outcome, G::ENDINGS))
    }

    fn line_text(&self, names: &[String]) -> String {
        let mut position = self.current().clone();
        let mut texts = Vec::new();
        for name in names {
            let Some(Ok(mv)) = position.outcome().is_none().then(|| position.parse_move(name)) else { break };
            texts.push(position.move_text(mv));
            position = position.play(mv);
        }
        move_list(&texts)
    }

    fn present_names(&self) -> Vec<Option<String>> {
        let picture = self.current().picture();
        let mut names = vec![None; self.moves().len()];
        let mut shift = Spot::default();
        for (ply, &mv) in self.moves().iter().enumerate().rev().filter(|_| picture.naming != Naming::Hidden) {
            let position = &self.positions()[ply];
            shift = shift + position.shift(mv);
            if shift != Spot::default() {
                names[ply] = picture.names_in(&Frame::Offset(shift).effect(position.effect(mv), &[]));
            }
        }
        names
    }

    fn stage(&self, made_by: &[Vec<Click>]) -> Box<dyn Stage + '_> {
        let mut frame = Frame::new(self.positions()[0].picture());
        let mut last = None;
        let mut is_renamed = false;
        for (ply, (position, &mv)) in self.positions().iter().zip(self.moves()).enumerate() {
            let is_last = ply + 1 == self.moves().len();
            let mut clicks = Vec::new();
            if is_last || matches!(frame, Frame::Places(_)) {
                clicks = frame.clicks(&position.picture(), position.clicks(mv));
                let fits = |made: &&Vec<Click>| made.len() == clicks.len() && frame.follows(made, &clicks);
                clicks = made_by.get(ply).filter(fits).cloned().unwrap_or(clicks);
            }
            if is_last {
                last = Some(turn(&frame, position, mv, &clicks));
                is_renamed = position.shift(mv) != Spot::default();
            }
            frame.advance(position.shift(mv), &|| self.positions()[ply + 1].picture(), &clicks);
        }
        let unlisted = Routes { routes: Vec::new(), history: self, frame, last, is_renamed };
        match self.outcome().is_none() && self.current().entry(&[]).is_some() {
            true => Box::new(Stepwise { position: self.current(), bare: unlisted.start() }),
            false => Box::new(Routes { routes: routes(self, &unlisted.frame), ..unlisted }),
        }
    }
}

/// Moves as people write them, parted by commas if any has a space of its own.
pub fn move_list(texts: &[String]) -> String {
    texts.join(if texts.iter().any(|text| text.contains(' ')) { ", " } else { " " })
}

pub(super) fn turn<G: Draw>(frame: &Frame, position: &G, mv: G::Move, clicks: &[Click]) -> Turn {
    Turn {
        name: position.move_name(mv),
        text: position.move_text(mv),
        remark: position.remark(mv),
        clicks: clicks.to_vec(),
        effect: frame.effect(position.effect(mv), clicks),
    }
}

/// The clicks of each legal move, none of them the start of another's.
fn routes<G: Draw>(history: &History<G>, frame: &Frame) -> Vec<(Vec<Click>, G::Move)> {
    let position = history.current();
    let own = position.picture();
    let mut routes = Vec::new();
    for mv in history.legal_moves() {
        let clicks = position.clicks(mv);
        let ending_on = |spot| [&clicks[..clicks.len() - 1], &[Click::Cell(spot)]].concat();
        let others: Vec<_> = position.last_cells(mv).into_iter().map(ending_on).filter(|way| *way != clicks).collect();
        routes.extend(others.into_iter().chain([clicks]).map(|clicks| (frame.clicks(&own, clicks), mv)));
    }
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
    is_renamed: bool,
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
        let position = self.history.current();
        let outcome = self.history.outcome();
        let mut picture = self.frame.place(position.picture());
        picture.prompt = picture.prompt.filter(|_| outcome.is_none());
        Scene {
            picture,
            to_move: position.side_to_move(),
            result: outcome.map(result_sentence),
            last: self.last.clone(),
            is_renamed: self.is_renamed,
            entered: Vec::new(),
            targets: self.targets(&[]),
            values: Vec::new(),
            remarks: Vec::new(),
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
            is_renamed: self.is_renamed,
            entered: clicks.to_vec(),
            targets: self.targets(clicks),
            values: Vec::new(),
            remarks: Vec::new(),
        })
    }

    fn completed(&self, clicks: &[Click]) -> Option<Turn> {
        let &(_, mv) = self.following(clicks).find(|(route, _)| route.len() == clicks.len())?;
        Some(self.turn_of(mv, clicks))
    }

    fn refusal(&self, clicks: &[Click]) -> Option<String> {
        let (_, begun) = clicks.split_last()?;
        let goes_on = self.following(begun).any(|(route, _)| route.len() > begun.len());
        if !goes_on || self.following(clicks).next().is_some() {
            return None;
        }
        let position = self.history.current();
        let own = position.picture();
        let clicks: Option<Vec<Click>> = clicks.iter().map(|&click| self.frame.own_click(&own, click)).collect();
        position.refusal(&clicks?)
    }

    fn turn(&self, name: &str) -> Option<Turn> {
        let wanted = self.history.parse_move(name).ok()?;
        let (clicks, _) = self.routes.iter().find(|&&(_, mv)| mv == wanted)?;
        Some(self.turn_of(wanted, clicks))
    }

    fn preview(&self, before: &Picture, clicks: &[Click]) -> Vec<(Spot, Piece)> {
        let Some((route, mv)) = self.following(clicks).next() else { return Vec::new() };
        let position = self.history.current();
        let mut frame = self.frame.clone();
        if route.len() > clicks.len() {
            let clicked = clicks.last().and_then(|click| click.spot());
            let placed = frame.effect(position.effect(*mv), route).placed.into_iter();
            let spots = clicked.into_iter().chain(placed.filter(|&spot| Some(spot) != clicked)).collect();
            return news(before, &frame.place(position.partway(*mv, clicks.len())), spots);
        }
        let spots = self.turn_of(*mv, clicks).effect.arrivals().collect();
        let next = position.play(*mv);
        frame.advance(position.shift(*mv), &|| next.picture(), clicks);
        news(before, &frame.place(next.picture()), spots)
    }
}

/// What lies uppermost on some spots of `after`, where it differs from `before`.
fn news(before: &Picture, after: &Picture, spots: Vec<Spot>) -> Vec<(Spot, Piece)> {
    let new_at = |spot: Spot| {
        let piece = after.cell(spot)?.uppermost()?;
        (before.cell(spot).and_then(Cell::uppermost) != Some(piece)).then(|| (spot, piece.clone()))
    };
    spots.into_iter().filter_map(new_at).collect()
}
