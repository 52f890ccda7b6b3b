//! A pair of axes in SVG, and marks placed by their values. Colours come from the page's classes.

use super::escape;

const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 270.0;
const LEFT: f64 = 58.0;
const RIGHT: f64 = WIDTH - 20.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = HEIGHT - 46.0;

pub struct Axis {
    low: f64,
    high: f64,
    step: f64,
    unit: &'static str,
}

impl Axis {
    /// From `low` to at least `high`, with ticks at round numbers no closer than `least_step`.
    pub fn new(low: f64, high: f64, least_step: f64, unit: &'static str) -> Self {
        let high = high.max(low + least_step);
        Self { low, high, step: round_step(((high - low) / 6.0).max(least_step)), unit }
    }

    /// Widens the axis to end at ticks.
    pub fn rounded(self) -> Self {
        Self {
            low: (self.low / self.step).floor() * self.step,
            high: (self.high / self.step).ceil() * self.step,
            ..self
        }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn fraction(&self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let (first, last) = ((self.low / self.step - 1e-9).ceil(), (self.high / self.step + 1e-9).floor());
        (first as i64..=last as i64).map(|count| count as f64 * self.step).map(|value| {
            let label = match self.step {
                _ if value == 0.0 => "0".to_owned(),
                1e6.. => format!("{}M", value / 1e6),
                1e4.. => format!("{}k", value / 1e3),
                step => format!("{value:.*}", usize::from(step < 1.0)),
            };
            (value, label + self.unit)
        })
    }
}

/// The least of 1, 2, 5, 10, 20, … (or their tenths, and so on) that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10f64.powi(least.log10().floor() as i32);
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}

pub struct Plot {
    x: Axis,
    y: Axis,
    marks: String,
}

impl Plot {
    pub fn new(x: Axis, x_title: &str, y: Axis) -> Self {
        let mut plot = Self { x, y, marks: String::new() };
        let mut grid = String::new();
        for (value, label) in plot.y.ticks() {
            let y = plot.place((0.0, value)).1;
            grid += &format!("<path class=\"grid\" d=\"M{LEFT} {y:.1}H{RIGHT}\"/>");
            grid += &text("end", (LEFT - 8.0, y + 4.0), &label);
        }
        grid.extend(
            plot.x.ticks().map(|(value, label)| text("middle", (plot.place((value, 0.0)).0, BOTTOM + 20.0), &label)),
        );
        plot.marks = grid + &text("middle", (f64::midpoint(LEFT, RIGHT), HEIGHT - 6.0), x_title);
        plot
    }

    fn place(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (LEFT + self.x.fraction(x) * (RIGHT - LEFT), BOTTOM - self.y.fraction(y) * (BOTTOM - TOP))
    }

    fn points(&self, values: &[(f64, f64)]) -> String {
        values.iter().map(|&value| self.place(value)).map(|(x, y)| format!("{x:.1},{y:.1} ")).collect()
    }

    /// A line that ends in a dot.
    pub fn line(&mut self, class: &str, values: &[(f64, f64)]) {
        let Some((x, y)) = values.last().map(|&last| self.place(last)) else { return };
        self.marks += &format!("<polyline class=\"line {class}\" points=\"{}\"/>", self.points(values));
        self.marks += &format!("<circle class=\"dot {class}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\"/>");
    }

    pub fn area(&mut self, class: &str, outline: &[(f64, f64)]) {
        self.marks += &format!("<polygon class=\"area {class}\" points=\"{}\"/>", self.points(outline));
    }

    /// A dashed line across the plot, with a label at its left end.
    pub fn level(&mut self, class: &str, value: f64, label: &str) {
        let y = self.place((0.0, value)).1;
        self.marks += &format!("<path class=\"level {class}\" d=\"M{LEFT} {y:.1}H{RIGHT}\"/>");
        self.marks += &text("start", (LEFT + 6.0, if value < 0.0 { y - 7.0 } else { y + 16.0 }), label);
    }

    /// A rectangle between two corners, with a tooltip.
    pub fn block(&mut self, class: &str, bottom_left: (f64, f64), top_right: (f64, f64), tip: &str) {
        let ((left, bottom), (right, top)) = (self.place(bottom_left), self.place(top_right));
        let outline = format!("M{:.1} {bottom:.1}V{top:.1}H{:.1}V{bottom:.1}Z", left + 1.0, right - 1.0);
        self.marks += &format!("<path class=\"block {class}\" d=\"{outline}\"><title>{}</title></path>", escape(tip));
    }

    pub fn finish(self, description: &str) -> String {
        format!(
            "<svg viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" aria-label=\"{description}\">{}</svg>\n",
            self.marks
        )
    }
}

fn text(anchor: &str, (x, y): (f64, f64), label: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>", escape(label))
}
