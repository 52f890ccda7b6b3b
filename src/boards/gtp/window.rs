//! Which part of a scene lies on GTP's square board, and what a click on each vertex does.

use super::protocol::{COLUMNS, Vertex};
use crate::rules::Side;
use crate::view::{Click, Picture, Piece, Scene, Spot, Surface};
use anyhow::{Result, ensure};

/// The top row of a boardless game must hold both hands and every button.
pub const SMALLEST_BOARDLESS: i32 = 13;
pub const LARGEST: i32 = COLUMNS.len() as i32;
/// GTP's usual size.
const USUAL: i32 = 19;

const DIRECTIONS: [Spot; 4] = [Spot::new(-1, 0), Spot::new(1, 0), Spot::new(0, 1), Spot::new(0, -1)];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Action {
    Click(Click),
    /// Forgets the clicks of this turn.
    Cancel,
    /// Shows more of a layout that is too big for the board, in this direction.
    Scroll(Spot),
}

#[derive(Clone, Copy)]
pub struct Window {
    pub size: i32,
    /// The point at A1.
    origin: Spot,
    /// A cell's point is its spot times this. Where tiles have coloured edges it is 2, which leaves points for them.
    pitch: i32,
    /// How many rows at the top are kept for hands and buttons: none, unless it follows a boardless layout.
    spare_rows: i32,
}

/// A piece that is shown above the layout: the next of its kind in a hand, or a choice for what was just clicked.
pub struct Offer<'a> {
    pub vertex: Vertex,
    pub piece: &'a Piece,
    /// `None` in the hand of the side that waits.
    pub click: Option<Click>,
}

impl Window {
    pub fn new(first: &Picture, size: Option<i32>) -> Result<Self> {
        ensure!(
            first.sketch.is_none(),
            "this game is drawn freehand, and GTP has only a grid; play it in quintile-web"
        );
        let (low, high) = first.bounds();
        if first.layout == Surface::Boardless {
            let window = Self {
                size: size.unwrap_or(USUAL),
                origin: low,
                pitch: 1 + i32::from(first.has_edges),
                spare_rows: 1 + i32::from(first.hands.iter().any(|hand| hand.choice.is_some())),
            };
            let (low, high) = window.bounds(first);
            return Ok(window.centred_on(middle(low, high)));
        }
        let needed = (high.x - low.x + 1).max(high.y - low.y + 1).max(2);
        ensure!(needed <= LARGEST, "this game needs a board of size {needed}, and GTP's largest is {LARGEST}");
        ensure!(size.is_none(), "--size is for boardless games; this one has a board of size {needed}");
        Ok(Self { size: needed, origin: low, pitch: 1, spare_rows: 0 })
    }

    fn rows(self) -> i32 {
        self.size - self.spare_rows
    }

    fn roams(self) -> bool {
        self.spare_rows > 0
    }

    fn point(self, spot: Spot) -> Spot {
        Spot::new(spot.x * self.pitch, spot.y * self.pitch)
    }

    /// The corners of the box round the points of all cells and edges.
    fn bounds(self, picture: &Picture) -> (Spot, Spot) {
        Spot::bounds(picture.cells.iter().map(|cell| self.point(cell.spot)).chain(picture.edges().into_keys()))
    }

    fn centred_on(self, point: Spot) -> Self {
        Self { origin: point - Spot::new((self.size - 1) / 2, (self.rows() - 1) / 2), ..self }
    }

    pub fn vertex(self, spot: Spot) -> Option<Vertex> {
        self.vertex_at(self.point(spot))
    }

    pub fn vertex_at(self, point: Spot) -> Option<Vertex> {
        let Spot { x: column, y: row } = point - self.origin;
        ((0..self.size).contains(&column) && (0..self.rows()).contains(&row)).then_some(Vertex { column, row })
    }

    /// The window for a new turn. It moves only when some of the layout is out of view.
    pub fn settled(self, scene: &Scene) -> Self {
        let (low, high) = self.bounds(&scene.picture);
        let shows = |window: Self, point: Spot| window.vertex_at(point).is_some();
        let whole = [self, self.centred_on(middle(low, high))];
        let arrival = scene.last.as_ref().and_then(|turn| turn.effect.arrivals().next());
        let arrival = arrival.map_or(middle(low, high), |spot| self.point(spot));
        whole.into_iter().find(|&window| shows(window, low) && shows(window, high)).unwrap_or_else(|| {
            let origin = self.centred_on(arrival).origin;
            Self { origin, ..self }.within(&scene.picture)
        })
    }

    pub fn scrolled(self, direction: Spot, picture: &Picture) -> Self {
        let step = self.size / 2;
        Self { origin: self.origin + Spot::new(direction.x * step, direction.y * step), ..self }.within(picture)
    }

    /// Moves the window no further than needed to waste none of it on bare table, while cells are out of view.
    fn within(self, picture: &Picture) -> Self {
        let (low, high) = self.bounds(picture);
        let last = high - Spot::new(self.size - 1, self.rows() - 1);
        let between = |value: i32, one: i32, other: i32| value.clamp(one.min(other), one.max(other));
        Self { origin: Spot::new(between(self.origin.x, low.x, last.x), between(self.origin.y, low.y, last.y)), ..self }
    }

    /// The way to scroll to bring a spot nearer; `None` if it is in view.
    pub fn direction_of(self, spot: Spot) -> Option<Spot> {
        DIRECTIONS.into_iter().find(|&direction| self.is_beyond(spot, direction))
    }

    fn is_beyond(self, spot: Spot, direction: Spot) -> bool {
        let Spot { x, y } = self.point(spot) - self.origin;
        let side = |value: i32, length: i32| value.div_euclid(length).signum();
        side(x, self.size) * direction.x + side(y, self.rows()) * direction.y > 0
    }

    /// Every vertex in reading order, from the top left.
    pub fn vertices(self) -> impl Iterator<Item = Vertex> {
        (0..self.size).rev().flat_map(move |row| (0..self.size).map(move |column| Vertex { column, row }))
    }

    /// The vertices that never show a cell, in reading order.
    pub fn spare(self, picture: &Picture) -> Vec<Vertex> {
        let is_spare = |vertex: &Vertex| match self.roams() {
            true => vertex.row >= self.rows(),
            false => picture.cell(self.origin + Spot::new(vertex.column, vertex.row)).is_none(),
        };
        self.vertices().filter(is_spare).collect()
    }

    /// The pieces above the layout. Each side's hand has a row, in which each kind keeps its place. Choices
    /// borrow the row of the side that waits.
    pub fn offers(self, scene: &Scene) -> Vec<Offer<'_>> {
        let Picture { hands, choices, .. } = &scene.picture;
        let vertex = |column: i32, row: usize| Vertex { column, row: self.size - 1 - row as i32 };
        let mut offers = Vec::new();
        for side in Side::BOTH.into_iter().filter(|&side| side == scene.to_move || choices.is_empty()) {
            let own = hands.iter().filter(|hand| hand.side == side && hand.choice.is_some());
            offers.extend(own.zip(0..).filter(|(hand, _)| hand.count > 0).map(|(hand, column)| Offer {
                vertex: vertex(column, side.index()),
                piece: &hand.piece,
                click: hand.choice.filter(|_| side == scene.to_move).map(Click::Choice),
            }));
        }
        let row = if self.spare_rows > 1 { (!scene.to_move).index() } else { 0 };
        offers.extend(choices.iter().zip(0..).map(|((number, piece), column)| Offer {
            vertex: vertex(column, row),
            piece,
            click: Some(Click::Choice(*number)),
        }));
        offers
    }

    /// The vertex on which a cell or a choice is shown.
    pub fn place_of(self, scene: &Scene, click: Click) -> Option<Vertex> {
        match click {
            Click::Cell(spot) => self.vertex(spot),
            _ => self.offers(scene).iter().find(|offer| offer.click == Some(click)).map(|offer| offer.vertex),
        }
    }

    /// Every vertex that can be clicked, with what it does.
    pub fn controls(self, scene: &Scene) -> Vec<(Vertex, Action)> {
        let on_board = |click: Click| Some((self.place_of(scene, click)?, Action::Click(click)));
        let mut controls: Vec<_> = scene.targets.iter().filter_map(|target| on_board(target.click)).collect();
        let is_free = |controls: &[(Vertex, Action)], vertex: Vertex| controls.iter().all(|&(used, _)| used != vertex);
        // A second click on the piece in hand puts it down again.
        let again = scene.entered.last().and_then(|&click| on_board(click)).map(|(vertex, _)| vertex);
        let again = again.filter(|&vertex| is_free(&controls, vertex));
        controls.extend(again.map(|vertex| (vertex, Action::Cancel)));

        let can_end = scene.targets.iter().any(|target| target.click == Click::End);
        let needs_cancel = !scene.entered.is_empty() && (self.roams() || again.is_none());
        let can_scroll = |direction: Spot| {
            scene.result.is_none() && scene.picture.cells.iter().any(|cell| self.is_beyond(cell.spot, direction))
        };
        let buttons = [can_end.then_some(Action::Click(Click::End)), needs_cancel.then_some(Action::Cancel)];
        let scrolls = DIRECTIONS.into_iter().rev().map(|way| can_scroll(way).then_some(Action::Scroll(way)));
        // A board with no spare vertex lends its idle cells.
        let spare = self.spare(&scene.picture);
        let idle = self.vertices().filter(|vertex| !spare.contains(vertex) && is_free(&controls, *vertex));
        let offered: Vec<Vertex> = self.offers(scene).iter().map(|offer| offer.vertex).collect();
        let mut places: Vec<Vertex> = spare.iter().rev().copied().chain(idle).collect();
        places.retain(|vertex| !offered.contains(vertex));
        let placed = places.into_iter().zip(buttons.into_iter().chain(scrolls));
        controls.extend(placed.filter_map(|(vertex, action)| Some((vertex, action?))));
        controls
    }
}

fn middle(low: Spot, high: Spot) -> Spot {
    Spot::new((low.x + high.x).div_euclid(2), (low.y + high.y).div_euclid(2))
}
