//! Places on a grid of squares or hexagons.

use crate::rules::grid;
use serde::{Deserialize, Serialize};
use std::ops::{Add, Sub};

/// A place on the grid: `x` grows to the right and `y` upwards. To a game, `a1` is (0, 0). In JSON it is `[x, y]`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Spot {
    pub x: i32,
    pub y: i32,
}

impl Spot {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The lower left and upper right corners of the box round some spots.
    pub fn bounds(spots: impl IntoIterator<Item = Spot>) -> (Spot, Spot) {
        let widen = |(low, high): (Spot, Spot), (spot, _): (Spot, Spot)| {
            (Spot::new(low.x.min(spot.x), low.y.min(spot.y)), Spot::new(high.x.max(spot.x), high.y.max(spot.y)))
        };
        spots.into_iter().map(|spot| (spot, spot)).reduce(widen).unwrap_or_default()
    }
}

impl From<grid::Cell> for Spot {
    fn from(cell: grid::Cell) -> Self {
        Self::new(cell.file - 1, cell.rank - 1)
    }
}

impl Add for Spot {
    type Output = Spot;

    fn add(self, other: Spot) -> Spot {
        Spot::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Spot {
    type Output = Spot;

    fn sub(self, other: Spot) -> Spot {
        Spot::new(self.x - other.x, self.y - other.y)
    }
}

impl From<[i32; 2]> for Spot {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Spot> for [i32; 2] {
    fn from(spot: Spot) -> Self {
        [spot.x, spot.y]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Square,
    /// Hexagons with a corner at the top. The neighbours are ±(1, 0), ±(0, 1) and ±(1, 1).
    Hex,
    /// Discs on no grid. Their spots count the units of a [`Figure`](super::Figure), a hundred to a cell.
    Round,
}

impl Shape {
    /// Where a cell's centre is on a page: neighbours are 1 apart, and the second number grows downwards.
    pub fn centre(self, spot: Spot) -> (f64, f64) {
        let (x, y) = (f64::from(spot.x), f64::from(spot.y));
        match self {
            Shape::Square => (x, -y),
            Shape::Round => (x / 100.0, -y / 100.0),
            Shape::Hex => (x - y / 2.0, -y * 0.75f64.sqrt()),
        }
    }

    /// The path round a cell that is `width` across, for a [`Figure`](super::Figure).
    pub fn outline(self, width: f64) -> String {
        let half = width / 2.0;
        let corner = width / 3f64.sqrt();
        let shoulder = corner / 2.0;
        match self {
            Shape::Square => format!("M-{half}-{half}H{half}V{half}H-{half}Z"),
            Shape::Round => super::oval(0.0, 0.0, half, half),
            Shape::Hex => {
                format!(
                    "M0-{corner:.1} {half}-{shoulder:.1}V{shoulder:.1}L0 {corner:.1}-{half} {shoulder:.1}V-{shoulder:.1}Z"
                )
            }
        }
    }
}
