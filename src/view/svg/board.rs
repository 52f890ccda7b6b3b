//! One diagram's cells, pieces, marks and hands. Lengths are in the units of a [`Figure`].

use super::canvas::{Library, Point, label, line, outline, tenths};
use crate::rules::Side;
use crate::view::{Axis, Cell, Click, Effect, Figure, Ground, Hand, Naming, Scene, Spot, Surface, margin};
use ::svg::Node;
use ::svg::node::element::{Circle, Group};

/// Pixels to a unit.
const SCALE: f64 = 0.44;
const DETAILED_SCALE: f64 = 0.56;

/// The size of a piece in hand, the room for each kind, and how far like pieces are fanned out.
const HAND_SCALE: f64 = 0.5;
const HAND_PITCH: f64 = 62.0;
const HAND_FAN: f64 = 6.0;

pub struct Board<'a> {
    scene: &'a Scene,
    axes: Vec<Axis>,
    /// The bare cells that are drawn for their names, in order.
    named: Vec<Spot>,
    /// The hands to draw: a row for each side that holds something, unless the diagram is about a piece on the table.
    hands: Vec<Vec<&'a Hand>>,
    /// Whether its pieces are told apart by their drawings, which marks must then leave clear.
    is_detailed: bool,
    /// The corners of the box round the cells.
    low: Point,
    high: Point,
}

impl<'a> Board<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let picture = &scene.picture;
        let has_lifted = scene.entered.iter().any(|click| click.spot().is_some());
        let is_drawn = |hand: &&Hand| hand.choice.is_some() && hand.count > 0 && !has_lifted;
        let row = |side: Side| picture.hands.iter().filter(is_drawn).filter(|hand| hand.side == side).collect();
        let (filled, bare): (Vec<Cell>, Vec<Cell>) = picture.cells.iter().cloned().partition(|cell| !is_bare(cell));
        let mut named = match picture.naming {
            _ if picture.layout != Surface::Boardless || filled.is_empty() => {
                bare.iter().map(|cell| cell.spot).collect()
            }
            Naming::Hidden => Vec::new(),
            _ => margin(picture.shape, &filled),
        };
        named.sort();
        let mut board = Self {
            named,
            scene,
            axes: if names_each_cell(scene) { Vec::new() } else { picture.axes() },
            hands: Side::BOTH.map(row).into_iter().filter(|row: &Vec<_>| !row.is_empty()).collect(),
            is_detailed: picture.hands.iter().any(|hand| hand.choice.is_some()),
            low: (f64::MAX, f64::MAX),
            high: (f64::MIN, f64::MIN),
        };
        let cells = picture.cells.iter().filter(|cell| board.takes_room(cell)).map(|cell| cell.spot);
        let corners = picture.sketch.iter().flat_map(|sketch| sketch.corners);
        let cells = cells.chain(corners).map(|spot| (board.at(spot), 62.0));
        let discs: Vec<_> = cells.chain(board.axes.iter().map(|axis| (board.axis_at(axis), 30.0))).collect();
        for ((x, y), reach) in discs {
            board.low = (board.low.0.min(x - reach), board.low.1.min(y - reach));
            board.high = (board.high.0.max(x + reach), board.high.1.max(y + reach));
        }
        board
    }

    /// In pixels.
    pub fn width(&self) -> f64 {
        let kinds = self.hands.iter().map(Vec::len).max().unwrap_or(0);
        (self.high.0 - self.low.0).max(kinds as f64 * HAND_PITCH) * self.scale()
    }

    pub fn height(&self) -> f64 {
        ((self.high.1 - self.low.1).max(0.0) + self.hands_height()) * self.scale()
    }

    fn scale(&self) -> f64 {
        if self.is_detailed { DETAILED_SCALE } else { SCALE }
    }

    fn hands_height(&self) -> f64 {
        self.hands.len() as f64 * (HAND_PITCH + HAND_FAN)
    }

    /// Fills `height` pixels below `top`, the middle of their upper edge: the hands at the bottom, and the cells in
    /// the middle of the rest.
    pub fn draw(&self, library: &mut Library, top: Point, height: f64) -> Group {
        let room = height / self.scale() - self.hands_height();
        let middle = ((self.low.0 + self.high.0) / 2.0, (self.low.1 + self.high.1) / 2.0);
        let shift = format!("translate({} {})", tenths(-middle.0), tenths(room / 2.0 - middle.1));
        let mut cells = Group::new().set("transform", shift);
        self.ground(&mut cells, library);
        self.pieces(&mut cells, library);
        self.marks(&mut cells);
        self.names(&mut cells);
        self.values(&mut cells);
        let place = format!("translate({} {}) scale({})", tenths(top.0), tenths(top.1), self.scale());
        let mut group = Group::new().set("transform", place).add(cells);
        for (row, hands) in self.hands.iter().enumerate() {
            let y = room + (row as f64 + 0.55) * (HAND_PITCH + HAND_FAN);
            for (index, hand) in hands.iter().enumerate() {
                self.hand(&mut group, library, hand, ((index as f64 - (hands.len() - 1) as f64 / 2.0) * HAND_PITCH, y));
            }
        }
        group
    }

    fn hand(&self, group: &mut Group, library: &mut Library, hand: &Hand, (x, y): Point) {
        let small = Figure::clone(&hand.piece.figure).scaled(HAND_SCALE);
        for depth in (0..hand.count).rev().map(|depth| f64::from(depth) * HAND_FAN) {
            group.append(library.copy(&small, (x + depth * 0.6, y - depth * 0.6)).set("class", "hand"));
        }
        if hand.side == self.scene.to_move && hand.choice.map(Click::Choice) == self.scene.entered.first().copied() {
            let frame = outline(self.scene.picture.shape, (x / HAND_SCALE, y / HAND_SCALE), "placed");
            group.append(frame.set("transform", format!("scale({HAND_SCALE})")));
        }
    }

    /// Bare cells say nothing, unless they bear a mark, or a name beside the layout, or there is nothing else.
    fn takes_room(&self, cell: &Cell) -> bool {
        let is_left = self.effect().is_some_and(|effect| effect.path.contains(&cell.spot));
        let is_needed = self.named.binary_search(&cell.spot).is_ok() || self.targets().any(|spot| spot == cell.spot);
        !is_bare(cell) || is_left || is_needed
    }

    fn ground(&self, group: &mut Group, library: &mut Library) {
        let picture = &self.scene.picture;
        if let Some(sketch) = &picture.sketch {
            return group.append(library.copy(&sketch.figure, (0.0, 0.0)).set("class", "sketch"));
        }
        for cell in picture.cells.iter().filter(|cell| self.takes_room(cell)) {
            let point = self.at(cell.spot);
            match &cell.ground {
                Ground::Board => group.append(outline(picture.shape, point, "board")),
                Ground::Table if picture.layout == Surface::Loose || cell.piece.is_some() => {}
                Ground::Table => group.append(outline(picture.shape, point, "table")),
                Ground::Tile(tile) => group.append(library.copy(&tile.figure, point).set("class", "ground")),
            }
        }
    }

    fn pieces(&self, group: &mut Group, library: &mut Library) {
        let mut cells: Vec<&Cell> = self.scene.picture.cells.iter().collect();
        // Piles stand out over their neighbours.
        cells.sort_by_key(|cell| cell.covered.len());
        for cell in cells {
            let Some(piece) = &cell.piece else { continue };
            let pile = cell.pile().map(|pile| Figure::group([pile.base, pile.top]));
            let class = piece.owner.map_or("neutral", |side| ["white", "black"][side.index()]);
            group.append(library.copy(pile.as_ref().unwrap_or(&piece.figure), self.at(cell.spot)).set("class", class));
        }
    }

    fn marks(&self, group: &mut Group) {
        let Scene { picture, entered, .. } = self.scene;
        let frame = |spot: Spot, class: &str| {
            let frame = outline(picture.shape, self.at(spot), class);
            // On a tile that is painted to its edges, a broad blue frame would pass for part of the picture.
            let is_painted = picture.cell(spot).and_then(Cell::uppermost).is_some_and(|piece| piece.owner.is_none());
            if is_painted && names_each_cell(self.scene) {
                frame.set("style", "stroke:#1d1a14;stroke-width:3.5")
            } else {
                frame
            }
        };
        if picture.joins_winning && !picture.winning.is_empty() {
            group.append(line(&picture.winning.iter().map(|&spot| self.at(spot)).collect::<Vec<_>>(), "winning"));
        }
        entered.iter().filter_map(|click| click.spot()).for_each(|spot| match picture.layout {
            Surface::Free => group.append(self.circle(spot, 36.0, "placed")),
            _ => group.append(frame(spot, "placed")),
        });
        self.targets().for_each(|spot| group.append(self.circle(spot, 14.0, "target")));
        let Some(effect) = self.effect() else { return };
        effect.forced.iter().for_each(|&spot| group.append(frame(spot, "forced")));
        let is_pile = |spot: Spot| picture.cell(spot).is_some_and(|cell| !cell.covered.is_empty());
        for &spot in &effect.placed {
            match picture.cell(spot).and_then(Cell::uppermost).is_some_and(|piece| !piece.label.is_empty())
                || is_pile(spot)
            {
                true => group.append(frame(spot, "placed")),
                false => group.append(self.circle(spot, 25.0, "placed")),
            }
        }
        for (x, y) in effect.captured.iter().map(|&spot| self.at(spot)) {
            group.append(line(&[(x - 23.0, y - 23.0), (x + 23.0, y + 23.0)], "captured"));
            group.append(line(&[(x - 23.0, y + 23.0), (x + 23.0, y - 23.0)], "captured"));
        }
        effect.carried.iter().for_each(|&(from, to)| self.arrow(group, from, to, "carried"));
        effect.path.windows(2).for_each(|leg| self.arrow(group, leg[0], leg[1], "path"));
        effect.path.last().filter(|_| self.is_detailed).into_iter().for_each(|&end| group.append(frame(end, "placed")));
    }

    fn names(&self, group: &mut Group) {
        for axis in &self.axes {
            let (x, y) = self.axis_at(axis);
            group.append(label((x, y + 9.0), "axis", &axis.name));
        }
        let picture = &self.scene.picture;
        // A name would hide what is drawn on a piece, and coordinates are too long for any.
        let has_room = |cell: &&Cell| {
            cell.piece.as_ref().is_none_or(|piece| piece.label.is_empty() && picture.naming != Naming::Coordinates)
        };
        let cells = picture.cells.iter().filter(|cell| names_each_cell(self.scene) && self.takes_room(cell));
        for cell in cells.filter(has_room) {
            let is_target = !self.scene.entered.is_empty() && self.targets().any(|spot| spot == cell.spot);
            let is_crossed = self.effect().is_some_and(|effect| effect.captured.contains(&cell.spot));
            let is_lowered = is_target || (is_crossed && picture.naming == Naming::Coordinates);
            let is_dark = cell.uppermost().is_some_and(|piece| piece.owner == Some(Side::Black));
            let (x, y) = self.at(cell.spot);
            group.append(label(
                (x, y + if is_lowered { 42.0 } else { 8.0 }),
                if is_dark { "name on-black" } else { "name" },
                &cell.name,
            ));
        }
    }

    fn values(&self, group: &mut Group) {
        for &(spot, value) in &self.scene.values {
            let (x, y) = self.at(spot);
            let paint = format!("fill:{};stroke:#3b3226;stroke-width:2", shade(value.percent()));
            group.append(self.circle(spot, 40.0, "value").set("style", paint));
            let mut number = label((x, y + 12.0), "name", &value.to_string());
            number.assign("style", "font-size:34px;font-weight:bold;fill:#1d1a14");
            group.append(number);
        }
    }

    /// The last move, unless the next has been begun.
    fn effect(&self) -> Option<&Effect> {
        self.scene.last.as_ref().filter(|_| self.scene.entered.is_empty()).map(|turn| &turn.effect)
    }

    /// Where a turn that has been begun can go on.
    fn targets(&self) -> impl Iterator<Item = Spot> {
        let are_shown = !self.scene.entered.is_empty() || !self.scene.values.is_empty();
        self.scene.targets.iter().filter(move |_| are_shown).filter_map(|target| target.click.spot())
    }

    /// Stops short of both centres, to leave what is written or drawn there clear.
    fn arrow(&self, group: &mut Group, from: Spot, to: Spot, class: &str) {
        let start = self.at(from);
        let end = self.at(to);
        let length = (end.0 - start.0).hypot(end.1 - start.1).max(1.0);
        let along =
            |gone: f64| (start.0 + (end.0 - start.0) * gone / length, start.1 + (end.1 - start.1) * gone / length);
        group.append(match self.is_detailed {
            true => line(&[along(0.0), along(length - 58.0)], &format!("{class} thin")),
            false => line(&[along(23.0), along(length - 34.0)], class),
        });
    }

    fn circle(&self, spot: Spot, radius: f64, class: &str) -> Circle {
        let (x, y) = self.at(spot);
        Circle::new().set("class", class).set("cx", tenths(x)).set("cy", tenths(y)).set("r", radius)
    }

    fn at(&self, spot: Spot) -> Point {
        let (x, y) = self.scene.picture.shape.centre(spot);
        (x * 100.0, y * 100.0)
    }

    /// A label leans towards the file or rank that it names.
    fn axis_at(&self, axis: &Axis) -> Point {
        let (x, y) = self.at(axis.spot);
        let named = self.at(axis.towards);
        (x + (named.0 - x) * 0.2, y + (named.1 - y) * 0.2)
    }
}

/// From orange for a loss through white to blue for a win, which the colour-blind can tell apart too.
fn shade(percent: u8) -> String {
    let strength = (f64::from(percent) - 50.0).abs() / 50.0;
    let end = if percent < 50 { [235.0, 120.0, 50.0] } else { [70.0, 150.0, 225.0] };
    let [red, green, blue] = end.map(|full: f64| (255.0 + (full - 255.0) * strength.sqrt()) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn is_bare(cell: &Cell) -> bool {
    cell.ground == Ground::Table && cell.piece.is_none()
}

/// A ragged layout has no edges along which to write its files and ranks.
fn names_each_cell(scene: &Scene) -> bool {
    scene.picture.layout == Surface::Boardless && scene.picture.naming.has_files_and_ranks()
}
