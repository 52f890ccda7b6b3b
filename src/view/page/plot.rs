//! Plots, drawn by plotters as SVG. The style sheet gives their text and grids the colours of the reader's theme.

use crate::base::text::printable;
use maud::{Markup, PreEscaped, html};
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use std::error::Error;
use std::ops::Range;

const SIZE: (u32, u32) = (520, 270);
const FONT: (&str, u32) = ("sans-serif", 15);
/// The style sheet finds the grid by this colour.
const GRID: RGBColor = RGBColor(0xE4, 0xE3, 0xDE);
const DASHES: usize = 50;

type Point = (f64, f64);
type Drawn = Result<(), Box<dyn Error>>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

#[derive(Clone, Copy)]
pub struct Colour(u32);

impl Colour {
    pub const BLUE: Self = Self(0x3478C9);
    pub const GREY: Self = Self(0xA9B0BA);
    pub const GOOD: Self = Self(0x1F8F6B);
    pub const BAD: Self = Self(0xCF5230);
    pub const WHITE_SEAT: Self = Self(0xEFCE86);
    pub const BLACK_SEAT: Self = Self(0x4A5F85);
    /// For the lines of one plot.
    pub const SERIES: [Self; 10] = [
        Self::BLUE,
        Self(0xE08A1E),
        Self(0x1F9E78),
        Self(0xC8508F),
        Self(0x58B4E0),
        Self::BAD,
        Self(0x8566C9),
        Self(0xA3A12A),
        Self(0x8C6A4F),
        Self(0x828993),
    ];

    pub(super) fn css(self) -> String {
        format!("#{:06x}", self.0)
    }

    fn rgb(self) -> RGBColor {
        let [_, red, green, blue] = self.0.to_be_bytes();
        RGBColor(red, green, blue)
    }
}

enum Mark {
    Line(Vec<Point>),
    Area(Vec<Point>),
    Level(f64, String),
    Block([Point; 2]),
}

/// A pair of axes, and marks placed by their values. The horizontal axis counts something.
pub struct Plot {
    x: Range<f64>,
    x_title: &'static str,
    y: Range<f64>,
    y_unit: &'static str,
    marks: Vec<(Colour, Mark)>,
}

impl Plot {
    pub fn new(x: Range<f64>, x_title: &'static str, y: Range<f64>, y_unit: &'static str) -> Self {
        let widened = |range: Range<f64>| range.start..if range.is_empty() { range.start + 1.0 } else { range.end };
        Self { x: widened(x), x_title, y: widened(y), y_unit, marks: Vec::new() }
    }

    /// A line that ends in a dot.
    pub fn line(&mut self, colour: Colour, points: Vec<Point>) {
        self.marks.push((colour, Mark::Line(points)));
    }

    pub fn area(&mut self, colour: Colour, outline: Vec<Point>) {
        self.marks.push((colour, Mark::Area(outline)));
    }

    /// A dashed line across the plot, with a label at its left end.
    pub fn level(&mut self, colour: Colour, value: f64, label: &str) {
        self.marks.push((colour, Mark::Level(value, label.into())));
    }

    pub fn block(&mut self, colour: Colour, corners: [Point; 2]) {
        self.marks.push((colour, Mark::Block(corners)));
    }

    pub fn finish(self, description: &str) -> Markup {
        figure(description, &|canvas| {
            let mut builder = ChartBuilder::on(canvas);
            builder.margin_top(12).margin_right(20).x_label_area_size(44).y_label_area_size(58);
            let mut chart = builder.build_cartesian_2d(self.x.clone(), self.y.clone())?;
            let whole = |value: &f64| if value.fract() == 0.0 { tick(*value) } else { String::new() };
            let with_unit = |value: &f64| tick(*value) + self.y_unit;
            let mut mesh = chart.configure_mesh();
            mesh.disable_x_mesh().max_light_lines(0).bold_line_style(GRID).axis_style(GRID).label_style(FONT);
            mesh.x_labels(7).y_labels(7).x_desc(self.x_title).x_label_formatter(&whole).y_label_formatter(&with_unit);
            mesh.draw().map_err(|error| error.to_string())?;
            self.marks.iter().try_for_each(|(colour, mark)| self.draw(&chart, colour.rgb(), mark))
        })
    }

    fn draw(&self, chart: &Chart, colour: RGBColor, mark: &Mark) -> Drawn {
        let area = chart.plotting_area();
        match mark {
            Mark::Line(points) => {
                area.draw(&PathElement::new(points.clone(), colour.stroke_width(2)))?;
                points.last().map_or(Ok(()), |&last| area.draw(&Circle::new(last, 3, colour.filled())))?;
            }
            Mark::Area(outline) => area.draw(&Polygon::new(outline.clone(), colour.mix(0.17)))?,
            Mark::Level(value, label) => {
                let along = |dash: f64| (self.x.start + (self.x.end - self.x.start) * dash / DASHES as f64, *value);
                for dash in (0..DASHES).map(|dash| dash as f64) {
                    area.draw(&PathElement::new(vec![along(dash), along(dash + 0.6)], colour))?;
                }
                let is_low = *value < f64::midpoint(self.y.start, self.y.end);
                let text = Text::new(label.clone(), (6, if is_low { -16 } else { 6 }), FONT);
                area.draw(&(EmptyElement::at(along(0.0)) + text))?;
            }
            Mark::Block(corners) => {
                let mut block = Rectangle::new(*corners, colour.filled());
                area.draw(block.set_margin(0, 0, 1, 1))?;
            }
        }
        Ok(())
    }
}

pub fn legend(keys: impl IntoIterator<Item = (Colour, String)>) -> Markup {
    html! {
        ul.legend {
            @for (colour, name) in keys { li { i style={ "background:" (colour.css()) } {} (printable(&name)) } }
        }
    }
}

fn figure(description: &str, draw: &dyn Fn(&DrawingArea<SVGBackend, Shift>) -> Drawn) -> Markup {
    let mut svg = String::new();
    let drawn = draw(&SVGBackend::with_string(&mut svg, SIZE).into_drawing_area());
    // In HTML the namespace is implied, and without it the page holds no address at all.
    let svg = svg.replace(" xmlns=\"http://www.w3.org/2000/svg\"", "");
    html! {
        @match drawn {
            Ok(()) => figure role="img" aria-label=(printable(description)) { (PreEscaped(svg)) },
            Err(error) => p { "The plot could not be drawn: " (error) },
        }
    }
}

/// The label of a tick, without the noise of binary fractions.
pub(super) fn tick(value: f64) -> String {
    let rounded = |value: f64| (value * 1e9).round() / 1e9 + 0.0;
    match value.abs() {
        1e6.. => format!("{}M", rounded(value / 1e6)),
        1e4.. => format!("{}k", rounded(value / 1e3)),
        _ => rounded(value).to_string(),
    }
}
