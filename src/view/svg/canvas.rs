//! The elements of which diagrams are made, and their styles.

use crate::view::{Figure, Shape};
use ::svg::node::element::{Definitions, Element, Marker, Path, Polyline, RadialGradient, Stop, Style, Use};
use ::svg::node::{Node, Text};
use std::collections::HashMap;

pub type Point = (f64, f64);

/// Every mark has a shape of its own, so that none rests on colour.
const STYLE: &str = "\
.title,.caption,.axis,.name{text-anchor:middle}.title,.caption{font-size:13px;fill:#3b3226}.title{font-weight:bold}
.axis{font-size:29px;fill:#75664f}.name{font-size:23px;fill:#75664f}.on-black{fill:#d9d5cc}
.board{fill:#e3c590;stroke:#9c7c47;stroke-width:2.3}.table{fill:none;stroke:#cbbfa8;stroke-width:2.3;stroke-dasharray:7 7}
.placed,.forced,.path,.carried,.captured,.winning{fill:none;stroke-linecap:round;stroke-linejoin:round}
.placed,.forced,.path,.carried{stroke:#1c7ed6;stroke-width:7}.path,.carried{marker-end:url(#head)}
.forced{stroke-width:5;stroke-dasharray:9 11}.carried{stroke-width:4.5;stroke-dasharray:4.5 9}
.captured{stroke:#d6281c;stroke-width:9}.winning{stroke:#2f9e44;stroke-width:16;opacity:.75}
.thin{stroke-width:4.5}.target{fill:#1c7ed6;stroke:#fff;stroke-width:3}";

/// The figures of a sheet. Each is defined once, however many diagrams show it.
#[derive(Default)]
pub struct Library {
    numbers: HashMap<Figure, usize>,
    elements: Vec<Element>,
}

impl Library {
    pub fn copy(&mut self, figure: &Figure, point: Point) -> Use {
        let number = self.numbers.get(figure).copied().unwrap_or_else(|| {
            let number = self.elements.len();
            let mut definition = element(figure);
            definition.assign("id", format!("figure-{number}"));
            self.elements.push(definition);
            self.numbers.insert(figure.clone(), number);
            number
        });
        reference(&format!("figure-{number}"), point)
    }

    pub fn into_definitions(self) -> Definitions {
        let outline = |shape: Shape| Path::new().set("id", outline_id(shape)).set("d", shape.outline(100.0));
        let head = (Marker::new().set("id", "head").set("viewBox", "0 0 4 4").set("orient", "auto"))
            .set("refX", 2)
            .set("refY", 2)
            .set("markerWidth", 4)
            .set("markerHeight", 4)
            .add(Path::new().set("d", "M0 0 4 2 0 4Z").set("fill", "#1c7ed6"));
        let stop = |offset: f64, colour: &str, opacity: f64| {
            Stop::new().set("offset", offset).set("stop-color", colour).set("stop-opacity", opacity)
        };
        let gloss = (RadialGradient::new().set("id", "gloss").set("cx", 0.36).set("cy", 0.3).set("r", 0.8))
            .add(stop(0.0, "#fff", 0.24))
            .add(stop(1.0, "#1a1204", 0.16));
        let shared = (Definitions::new().add(Style::new(STYLE)))
            .add(outline(Shape::Square))
            .add(outline(Shape::Hex))
            .add(head)
            .add(gloss);
        self.elements.into_iter().fold(shared, Definitions::add)
    }
}

fn element(figure: &Figure) -> Element {
    let mut node = Element::new(figure.tag);
    figure.attributes.iter().for_each(|(&name, value)| node.assign(name, value.as_str()));
    if !figure.text.is_empty() {
        node.append(Text::new(&figure.text));
    }
    figure.parts.iter().for_each(|part| node.append(element(part)));
    node
}

fn outline_id(shape: Shape) -> &'static str {
    if shape == Shape::Hex { "hex" } else { "square" }
}

fn reference(id: &str, (x, y): Point) -> Use {
    Use::new().set("href", format!("#{id}")).set("x", tenths(x)).set("y", tenths(y))
}

/// The outline of a cell.
pub fn outline(shape: Shape, point: Point, class: &str) -> Use {
    reference(outline_id(shape), point).set("class", class)
}

pub fn line(points: &[Point], class: &str) -> Polyline {
    let points: Vec<String> = points.iter().map(|&(x, y)| format!("{},{}", tenths(x), tenths(y))).collect();
    Polyline::new().set("class", class).set("points", points.join(" "))
}

pub fn label((x, y): Point, class: &str, text: &str) -> Element {
    // XML has no way to write these.
    let is_unfit = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    // The library's own `text` element would put line breaks round the words.
    let mut node = Element::new("text");
    node.assign("class", class);
    node.assign("x", tenths(x));
    node.assign("y", tenths(y));
    node.append(Text::new(text.replace(is_unfit, " ")));
    node
}

/// Adding zero turns -0 into 0.
pub fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}
