//! Keeps things where they are on the screen, while a game's own coordinates change from move to move.

use super::{Cell, Click, Effect, Picture, Spot, Surface};

#[derive(Clone)]
pub(super) enum Frame {
    /// What to add to the game's coordinates.
    Offset(Spot),
    /// Where each loose piece lies, and the places that others have left.
    Places(Vec<Cell>),
}

impl Frame {
    pub fn new(picture: Picture) -> Self {
        match picture.layout {
            Surface::Board | Surface::Boardless | Surface::Free => Frame::Offset(Spot::default()),
            Surface::Loose => Frame::Places(picture.cells),
        }
    }

    /// One way to make the clicks that a game asks for in its own picture.
    pub fn clicks(&self, own: &Picture, route: Vec<Click>) -> Vec<Click> {
        let mut clicks = Vec::new();
        for click in route {
            let found = match (self, click) {
                (Frame::Offset(offset), Click::Cell(spot)) => Some(Click::Cell(spot + *offset)),
                (Frame::Places(places), Click::Cell(spot)) => {
                    own.cell(spot).and_then(|cell| named(places, &cell.name, &clicks).next())
                }
                _ => Some(click),
            };
            clicks.extend(found);
        }
        clicks
    }

    /// A click on the screen, as the game would have it in its own picture.
    pub fn own_click(&self, own: &Picture, click: Click) -> Option<Click> {
        match (self, click) {
            (Frame::Offset(offset), Click::Cell(spot)) => {
                own.cells.iter().find(|cell| cell.spot + *offset == spot).map(|cell| Click::Cell(cell.spot))
            }
            (Frame::Places(places), Click::Cell(spot)) => {
                named(&own.cells, &places.iter().find(|place| place.spot == spot)?.name, &[]).next()
            }
            _ => Some(click),
        }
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
        if let Frame::Offset(_) = self {
            return route.starts_with(made);
        }
        let serves = |index: usize| self.equivalents(route[index], &made[..index]).contains(&made[index]);
        made.len() <= route.len() && (0..made.len()).all(serves)
    }

    /// The effect that a game gives for the move that `clicks` make.
    pub fn effect(&self, mut effect: Effect, clicks: &[Click]) -> Effect {
        let Frame::Offset(offset) = *self else { return Effect::along(clicks) };
        let lists = [&mut effect.placed, &mut effect.forced, &mut effect.path, &mut effect.captured];
        let carried = effect.carried.iter_mut().flat_map(|(from, to)| [from, to]);
        for spot in lists.into_iter().flatten().chain(carried) {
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

    /// Moves on to the position after a move. Only loose pieces need to know how it was clicked.
    pub fn advance(&mut self, shift: Spot, after: &dyn Fn() -> Picture, clicks: &[Click]) {
        match self {
            Frame::Offset(offset) => *offset = *offset - shift,
            Frame::Places(places) => {
                let mut unplaced = after().cells;
                for place in places.iter_mut() {
                    let is_clicked = clicks.contains(&Click::Cell(place.spot));
                    match unplaced.iter().position(|cell| !is_clicked && cell.name == place.name) {
                        Some(index) => drop(unplaced.remove(index)),
                        None => *place = Cell::named(place.spot, String::new(), place.ground.clone(), None),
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
