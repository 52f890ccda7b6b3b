//! Points of the plane, with `y` upwards. Trigonometry is `libm`'s, so that every machine draws a game alike.

use std::ops::{Add, AddAssign, Mul, Sub};

#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    /// One unit from the origin, at an anticlockwise angle.
    pub fn towards(angle: f64) -> Self {
        Self { x: libm::cos(angle), y: libm::sin(angle) }
    }

    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` points to the left of this.
    #[inline(always)]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn halfway_to(self, other: Self) -> Self {
        (self + other) * 0.5
    }

    /// The way here from the nearest point of a segment, and how far along the segment that lies, from 0 to 1.
    #[inline(always)]
    pub fn off_segment(self, start: Self, end: Self) -> (Self, f64) {
        let along = end - start;
        let share = ((self - start).dot(along) / along.dot(along)).clamp(0.0, 1.0);
        (self - start - along * share, share)
    }

    /// The lower left and upper right corners of the box round some points.
    pub fn bounds(points: &[Self]) -> [Self; 2] {
        [f64::min, f64::max].map(|pick| {
            points
                .iter()
                .fold(points[0], |corner, point| Self { x: pick(corner.x, point.x), y: pick(corner.y, point.y) })
        })
    }
}

impl Add for Point {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl AddAssign for Point {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
