//! Keeps things where they are on the screen, while a game's own coordinates change from move to move.

use super::{Cell, Click, Draw, Effect, Layout, Picture, Spot};

pub(super) enum Frame {
    /// What to add to the game's coordinates.
    Offset(Spot),
    /// Where each loose piece lies, and the places that others have left.
    Places(Vec<Cell>),
}

impl Frame {
    pub fn new(first: &impl Draw) -> Self {
        let picture = first.picture();
        match picture.layout {
            Layout::Board | Layout::Boardless => Frame::Offset(Spot::default()),
            Layout::Loose => Frame::Places(picture.cells),
        }
    }

    /// One way to click a move.
    pub fn clicks<G: Draw>(&self, position: &G, own: &Picture, mv: G::Move) -> Vec<Click> {
        let mut clicks = Vec::new();
        for spot in position.clicks(mv) {
            let found = match self {
                Frame::Offset(offset) => Some(Click::Cell(spot + *offset)),
                Frame::Places(places) => own.cell(spot).and_then(|cell| named(places, &cell.name, &clicks).next()),
            };
            clicks.extend(found);
        }
        clicks
    }

    /// The clicks that would do as well as `click`, after those `made`.
    pub fn equivalents(&self, click: Click, made: &[Click]) -> Vec<Click> {
        match (self, click) {
            (Frame::Places(places), Click::Cell(spot)) => (places.iter().filter(|place| place.spot == spot))
                .flat_map(|place| named(places, &place.name, made))
                .collect(),
            _ => vec![click],
        }
    }

    /// Whether `made` is the start of `route`, or does as well.
    pub fn follows(&self, made: &[Click], route: &[Click]) -> bool {
        let serves = |index: usize| self.equivalents(route[index], &made[..index]).contains(&made[index]);
        made.len() <= route.len() && (0..made.len()).all(serves)
    }

    pub fn effect<G: Draw>(&self, position: &G, mv: G::Move, clicks: &[Click]) -> Effect {
        let Frame::Offset(offset) = *self else {
            return Effect::along(&clicks.iter().filter_map(|click| click.spot()).collect::<Vec<_>>());
        };
        let mut effect = position.effect(mv);
        let carried = effect.carried.iter_mut().flat_map(|(from, to)| [from, to]);
        for spot in effect.placed.iter_mut().chain(&mut effect.path).chain(&mut effect.captured).chain(carried) {
            *spot = *spot + offset;
        }
        effect
    }

    pub fn place(&self, mut picture: Picture) -> Picture {
        match self {
            Frame::Offset(offset) => {
                for spot in picture.cells.iter_mut().map(|cell| &mut cell.spot).chain(&mut picture.winning) {
                    *spot = *spot + *offset;
                }
            }
            Frame::Places(places) => picture.cells.clone_from(places),
        }
        picture
    }

    /// Moves on to the position after `mv`. Only loose pieces need to know how it was clicked.
    pub fn advance<G: Draw>(&mut self, position: &G, mv: G::Move, clicks: &[Click]) {
        match self {
            Frame::Offset(offset) => *offset = *offset - position.shift(mv),
            Frame::Places(places) => {
                let mut unplaced = position.play(mv).picture().cells;
                for place in places.iter_mut() {
                    let is_clicked = clicks.contains(&Click::Cell(place.spot));
                    match unplaced.iter().position(|cell| !is_clicked && cell.name == place.name) {
                        Some(index) => drop(unplaced.remove(index)),
                        None => (place.name, place.piece) = (String::new(), None),
                    }
                }
                for (cell, spot) in unplaced.into_iter().zip(clicks.iter().rev().filter_map(|click| click.spot())) {
                    if let Some(place) = places.iter_mut().find(|place| place.spot == spot) {
                        *place = Cell { spot, ..cell };
                    }
                }
            }
        }
    }
}

fn named<'a>(places: &'a [Cell], name: &'a str, made: &'a [Click]) -> impl Iterator<Item = Click> + 'a {
    (places.iter().filter(move |place| place.name == name))
        .map(|place| Click::Cell(place.spot))
        .filter(|click| !made.contains(click))
}
