//! The primitives with which a game draws its pieces: paths, text and groups of them.

use serde::Serialize;
use std::collections::BTreeMap;

/// A colour as `#rrggbb`.
pub type Colour = &'static str;

/// A vector drawing round the origin. Neighbouring cells are 100 apart, and `y` grows downwards.
///
/// Paths are written as in SVG's `d` attribute. A figure is kept as a tree of SVG elements, which the diagrams and
/// the browser only have to copy.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Serialize)]
pub struct Figure {
    pub(super) tag: &'static str,
    pub(super) attributes: BTreeMap<&'static str, String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) parts: Vec<Figure>,
}

impl Figure {
    /// The inside of a path.
    pub fn fill(path: &str, colour: Colour) -> Self {
        Self::new("path").with("d", path).with("fill", colour)
    }

    /// A line along a path, with round ends.
    pub fn line(path: &str, colour: Colour, width: f64) -> Self {
        Self::fill(path, "none").outlined(colour, width).with("stroke-linecap", "round")
    }

    /// A line along a path that stops squarely at its ends, so that it joins the line of the next cell.
    pub fn band(path: &str, colour: Colour, width: f64) -> Self {
        Self::fill(path, "none").outlined(colour, width)
    }

    /// Light from the upper left on whatever lies under a path.
    pub fn gloss(path: &str) -> Self {
        Self::fill(path, "url(#gloss)")
    }

    /// Bold text, centred on the origin.
    pub fn text(text: &str, colour: Colour, size: f64) -> Self {
        (Self { text: text.into(), ..Self::new("text") })
            .with("y", format!("{:.1}", size * 0.35))
            .with("fill", colour)
            .with("font-size", size)
            .with("font-weight", "bold")
            .with("text-anchor", "middle")
    }

    /// Several figures, each on top of those before it.
    pub fn group(parts: impl IntoIterator<Item = Figure>) -> Self {
        Self { parts: parts.into_iter().collect(), ..Self::new("g") }
    }

    pub fn outlined(self, colour: Colour, width: f64) -> Self {
        self.with("stroke", colour).with("stroke-width", width).with("stroke-linejoin", "round")
    }

    pub fn faded(self, opacity: f64) -> Self {
        self.with("opacity", opacity)
    }

    pub fn moved(self, x: f64, y: f64) -> Self {
        self.transformed(format!("translate({x:.1} {y:.1})"))
    }

    pub fn scaled(self, factor: f64) -> Self {
        self.transformed(format!("scale({factor})"))
    }

    /// Turned clockwise.
    pub fn turned(self, degrees: f64) -> Self {
        self.transformed(format!("rotate({degrees})"))
    }

    /// The figure together with its mirror image across the vertical axis.
    pub fn paired(self) -> Self {
        Self::group([self.clone(), self.transformed("scale(-1 1)".into())])
    }

    fn new(tag: &'static str) -> Self {
        Self { tag, attributes: BTreeMap::new(), text: String::new(), parts: Vec::new() }
    }

    fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.attributes.insert(name, value.to_string());
        self
    }

    /// SVG applies the last transform of a list first.
    fn transformed(mut self, latest: String) -> Self {
        let earlier = self.attributes.remove("transform");
        self.with("transform", earlier.map_or(latest.clone(), |earlier| format!("{latest} {earlier}")))
    }
}

/// The path of an ellipse.
pub fn oval(x: f64, y: f64, half_width: f64, half_height: f64) -> String {
    let arc = format!("a{half_width} {half_height} 0 1 0");
    let width = 2.0 * half_width;
    format!("M{:.1} {y}{arc} {width} 0{arc}-{width} 0Z", x - half_width)
}

/// The path of a rectangle with rounded corners, centred on the origin.
pub fn rounded(width: f64, height: f64, radius: f64) -> String {
    let across = width - 2.0 * radius;
    let down = height - 2.0 * radius;
    let arc = format!("a{radius} {radius} 0 0 1");
    format!(
        "M-{} -{}h{across}{arc} {radius} {radius}v{down}{arc}-{radius} {radius}\
         h-{across}{arc}-{radius}-{radius}v-{down}{arc} {radius}-{radius}Z",
        across / 2.0,
        height / 2.0
    )
}
