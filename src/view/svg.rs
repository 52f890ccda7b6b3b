//! Scenes as SVG: one diagram, or a sheet of them.

use super::{Cell, Effect, Ground, Layout, Piece, Scene, Shape, Spot, stack_colour};
use crate::game::Side;

/// The distance between neighbouring cells, in pixels.
const UNIT: f64 = 44.0;
const LINE_HEIGHT: f64 = 20.0;
/// A generous mean width of a caption's letters.
const LETTER_WIDTH: f64 = 7.6;
const PADDING: f64 = 10.0;

/// Every mark has a shape of its own, so that none rests on colour.
const DEFINITIONS: &str = r##"<style>
text{font:13px sans-serif;text-anchor:middle;fill:#3b3226}
.title{font-weight:bold}.axis{fill:#75664f}.name{font-size:10px;fill:#75664f}.on-black{fill:#d9d5cc}
.board{fill:#e3c590;stroke:#9c7c47}.table{fill:none;stroke:#cbbfa8;stroke-dasharray:3 3}
.white-ground{fill:#efdcb4;stroke:#6b5230}.black-ground{fill:#8a6239;stroke:#4d3519}
.white{fill:#fffefa;stroke:#4a4338;stroke-width:1.5}.black{fill:#2b2d33;stroke:#0c0d10;stroke-width:1.5}
.stack{stroke:#3b3226}.placed,.path,.carried,.captured,.winning{fill:none;stroke-linecap:round;stroke-linejoin:round}
.placed{stroke:#1c7ed6;stroke-width:3}.path,.carried{stroke:#1c7ed6;stroke-width:3;marker-end:url(#head)}
.carried{stroke-width:2;stroke-dasharray:2 4}.captured{stroke:#d6281c;stroke-width:4}
.winning{stroke:#2f9e44;stroke-width:7;opacity:.75}
</style>
<defs>
<path id="hex" d="M0-25.4 22-12.7V12.7L0 25.4-22 12.7V-12.7Z"/>
<path id="square" d="M-22-22H22V22H-22Z"/>
<marker id="head" viewBox="0 0 4 4" refX="2" refY="2" markerWidth="4" markerHeight="4" orient="auto"><path d="M0 0 4 2 0 4Z" fill="#1c7ed6"/></marker>
</defs>
"##;

/// A scene, with the line to write above it.
pub struct Diagram {
    pub title: String,
    pub scene: Scene,
}

/// A whole SVG file: the diagrams in rows of `columns`, all to one scale.
pub fn svg(diagrams: &[Diagram], columns: usize) -> String {
    let columns = columns.clamp(1, diagrams.len().max(1));
    let largest = |measure: &dyn Fn(&Diagram) -> f64| diagrams.iter().map(measure).fold(0.0, f64::max);
    let longest_line = |diagram: &Diagram| {
        captions(&diagram.scene).iter().chain([&diagram.title]).map(|line| line.chars().count()).max().unwrap_or(0)
    };
    let above = largest(&|diagram| if diagram.title.is_empty() { 0.0 } else { LINE_HEIGHT }) + PADDING;
    let board_height = largest(&|diagram| Extent::of(&diagram.scene).height);
    let below = largest(&|diagram| captions(&diagram.scene).len() as f64 * LINE_HEIGHT) + PADDING;
    let width = largest(&|diagram| Extent::of(&diagram.scene).width.max(longest_line(diagram) as f64 * LETTER_WIDTH));
    let (width, height) = ((width + 2.0 * PADDING).ceil(), (above + board_height + below).ceil());
    let (sheet_width, sheet_height) = (width * columns as f64, height * diagrams.len().div_ceil(columns) as f64);
    let mut out = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{sheet_width}\" height=\"{sheet_height}\" \
         viewBox=\"0 0 {sheet_width} {sheet_height}\" role=\"img\">\n\
         {DEFINITIONS}<rect width=\"100%\" height=\"100%\" rx=\"8\" fill=\"#f8f3e8\"/>\n"
    );
    for (index, Diagram { title, scene }) in diagrams.iter().enumerate() {
        let (middle, top) = (((index % columns) as f64 + 0.5) * width, (index / columns) as f64 * height);
        let extent = Extent::of(scene);
        let origin = (middle - extent.middle.0, top + above + board_height / 2.0 - extent.middle.1);
        out += "<g>\n";
        let mut canvas = Canvas { out: &mut out, shape: scene.picture.shape, origin };
        canvas.text((middle, top + above - 5.0), "title", title);
        canvas.board(scene);
        for (line, caption) in captions(scene).iter().enumerate() {
            canvas.text((middle, top + above + board_height + (line as f64 + 0.75) * LINE_HEIGHT), "caption", caption);
        }
        out += "</g>\n";
    }
    out + "</svg>\n"
}

fn captions(scene: &Scene) -> Vec<String> {
    let hands = Side::BOTH.into_iter().filter_map(|side| Some(format!("{side} holds {}", scene.hand(side)?)));
    [scene.status()].into_iter().chain(hands).chain(scene.picture.note.clone()).collect()
}

/// Boardless cells carry their own names, since a ragged layout has no edges to write along.
fn axes(scene: &Scene) -> Vec<(Spot, String)> {
    match scene.picture.layout {
        Layout::Board => scene.picture.axes(),
        Layout::Boardless | Layout::Loose => Vec::new(),
    }
}

/// The box round a board, in pixels.
struct Extent {
    middle: (f64, f64),
    width: f64,
    height: f64,
}

impl Extent {
    fn of(scene: &Scene) -> Self {
        let cells = scene.picture.cells.iter().map(|cell| (cell.spot, 0.62));
        let (mut low, mut high) = ((f64::MAX, f64::MAX), (f64::MIN, f64::MIN));
        for (spot, reach) in cells.chain(axes(scene).into_iter().map(|(spot, _)| (spot, 0.3))) {
            let (x, y) = scene.picture.shape.centre(spot);
            low = (low.0.min(x - reach), low.1.min(y - reach));
            high = (high.0.max(x + reach), high.1.max(y + reach));
        }
        let middle = ((low.0 + high.0) / 2.0 * UNIT, (low.1 + high.1) / 2.0 * UNIT);
        Self { middle, width: (high.0 - low.0).max(0.0) * UNIT, height: (high.1 - low.1).max(0.0) * UNIT }
    }
}

struct Canvas<'a> {
    out: &'a mut String,
    shape: Shape,
    origin: (f64, f64),
}

impl Canvas<'_> {
    fn board(&mut self, scene: &Scene) {
        let cells = &scene.picture.cells;
        let (bare, solid): (Vec<&Cell>, Vec<&Cell>) = cells.iter().partition(|cell| cell.ground == Ground::Table);
        for cell in bare.into_iter().chain(solid) {
            let class = match cell.ground {
                Ground::Board => "board",
                Ground::Table if scene.picture.layout == Layout::Loose => continue,
                Ground::Table => "table",
                Ground::Tile { side } => ["white-ground", "black-ground"][side.index()],
            };
            self.outline(cell.spot, class);
        }
        cells.iter().for_each(|cell| self.piece(cell));
        for (spot, label) in axes(scene) {
            let (x, y) = self.at(spot);
            self.text((x, y + 4.0), "axis", &label);
        }
        let winning: Vec<_> = scene.picture.winning.iter().map(|&spot| self.at(spot)).collect();
        self.line(&winning, "winning");
        if let Some(last) = &scene.last {
            self.effect(&last.effect);
        }
        if scene.picture.layout == Layout::Boardless {
            cells.iter().for_each(|cell| self.name(cell));
        }
    }

    fn piece(&mut self, cell: &Cell) {
        let colour_class = |side: Side| ["white", "black"][side.index()];
        match cell.piece {
            Some(Piece::Counter { side }) => self.circle(cell.spot, 16.5, colour_class(side)),
            Some(Piece::Tile { side }) => self.outline(cell.spot, colour_class(side)),
            Some(Piece::Stack { colour, height }) => {
                let (x, y) = self.at(cell.spot);
                let layers = height.min(7);
                let top_of = |layer: u8| y - 4.0 - 2.5 * f64::from(layer);
                for layer in 1..=layers {
                    let fill = if layer == layers { stack_colour(colour) } else { "#ddd3bd" };
                    *self.out += &format!(
                        "<rect class=\"stack\" x=\"{:.1}\" y=\"{:.1}\" width=\"34\" height=\"22\" rx=\"4\" fill=\"{fill}\"/>\n",
                        x - 17.0,
                        top_of(layer),
                    );
                }
                self.text((x, top_of(layers) + 15.5), "title", &cell.name);
            }
            None => {}
        }
    }

    fn name(&mut self, cell: &Cell) {
        let is_dark = cell
            .piece
            .map_or(cell.ground == Ground::Tile { side: Side::Black }, |piece| piece.side() == Some(Side::Black));
        let (x, y) = self.at(cell.spot);
        self.text((x, y + 3.5), if is_dark { "name on-black" } else { "name" }, &cell.name);
    }

    fn effect(&mut self, effect: &Effect) {
        effect.placed.iter().for_each(|&spot| self.circle(spot, 11.0, "placed"));
        for &spot in &effect.captured {
            let (x, y) = self.at(spot);
            self.line(&[(x - 10.0, y - 10.0), (x + 10.0, y + 10.0)], "captured");
            self.line(&[(x - 10.0, y + 10.0), (x + 10.0, y - 10.0)], "captured");
        }
        effect.carried.iter().for_each(|&(from, to)| self.arrow(from, to, "carried"));
        effect.path.windows(2).for_each(|leg| self.arrow(leg[0], leg[1], "path"));
    }

    /// Stops short of both centres, to leave what is written there clear.
    fn arrow(&mut self, from: Spot, to: Spot, class: &str) {
        let (from, to) = (self.at(from), self.at(to));
        let length = (to.0 - from.0).hypot(to.1 - from.1).max(1.0);
        let along = |gone: f64| (from.0 + (to.0 - from.0) * gone / length, from.1 + (to.1 - from.1) * gone / length);
        self.line(&[along(10.0), along(length - 15.0)], class);
    }

    fn at(&self, spot: Spot) -> (f64, f64) {
        let (x, y) = self.shape.centre(spot);
        (self.origin.0 + x * UNIT, self.origin.1 + y * UNIT)
    }

    fn outline(&mut self, spot: Spot, class: &str) {
        let ((x, y), shape) = (self.at(spot), if self.shape == Shape::Hex { "hex" } else { "square" });
        *self.out += &format!("<use href=\"#{shape}\" class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\"/>\n");
    }

    fn circle(&mut self, spot: Spot, radius: f64, class: &str) {
        let (x, y) = self.at(spot);
        *self.out += &format!("<circle class=\"{class}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\"/>\n");
    }

    fn line(&mut self, points: &[(f64, f64)], class: &str) {
        if !points.is_empty() {
            let points: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
            *self.out += &format!("<polyline class=\"{class}\" points=\"{}\"/>\n", points.join(" "));
        }
    }

    fn text(&mut self, (x, y): (f64, f64), class: &str, text: &str) {
        if !text.is_empty() {
            let is_unfit = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(is_unfit, " ");
            *self.out += &format!("<text class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\">{text}</text>\n");
        }
    }
}
