//! Sprouts' picture: ink on paper. The lines and the dead spots are a sketch, and each live spot is a cell.

use super::drawing::{Drawing, Point};
use super::rules::Flank;
use super::{Move, Site, Sprouts};
use crate::view::{Cell, Click, Colour, Draw, Effect, Entry, Figure, Ground, Picture, Piece, Rule, Sketch, Spot, oval};
use std::sync::Arc;

const INK: Colour = "#26303d";
const PAPER: Colour = "#f8f3e8";
const FADED: Colour = "#7d7361";
const LAST_MOVE: Colour = "#d9480f";
const PREVIEW: Colour = "#1c7ed6";
const LINE_WIDTH: f64 = 6.0;
/// How far from its spot a site is clicked.
const SITE_DISTANCE: f64 = 58.0;

/// A position with its drawing.
pub struct Sheet<'a> {
    pub position: &'a Sprouts,
    pub drawing: Arc<Drawing>,
}

fn place(point: Point) -> Spot {
    Spot::new(point.x.round() as i32, point.y.round() as i32)
}

fn disc(radius: f64, colour: Colour) -> Figure {
    Figure::fill(&oval(0.0, 0.0, radius, radius), colour)
}

/// The lines of some moves. Each is a smooth curve that touches the middle of every segment.
fn strokes(drawing: &Drawing, lines: &[Vec<usize>], colour: Colour) -> Figure {
    let written = |point: Point| format!("{:.1} {:.1}", point.x, -point.y);
    let mut path = String::new();
    for line in lines {
        let points: Vec<Point> = line.iter().map(|&point| drawing.points[point]).collect();
        path += &format!("M{}L{}", written(points[0]), written(points[0].halfway_to(points[1])));
        for pair in points[1..].windows(2) {
            path += &format!("Q{} {}", written(pair[0]), written(pair[0].halfway_to(pair[1])));
        }
        path += &format!("L{}", written(points[points.len() - 1]));
    }
    Figure::line(&path, colour, LINE_WIDTH)
}

impl<'a> Sheet<'a> {
    fn of(position: &'a Sprouts) -> Self {
        Self { position, drawing: Drawing::of(position) }
    }

    pub fn place_of_spot(&self, spot: u8) -> Spot {
        place(self.drawing.spot(spot))
    }

    pub fn place_of_site(&self, site: Site) -> Spot {
        place(self.beside(site, SITE_DISTANCE))
    }

    fn beside(&self, site: Site, distance: f64) -> Point {
        let (start, width) = self.drawing.corner(site).unwrap_or_default();
        self.drawing.spot(site.spot) + Point::towards(start + width / 2.0) * distance
    }

    /// A spot that no line can reach any more is hollow.
    fn cell(&self, spot: u8) -> Cell {
        let (body, writing) = if self.position.has_line_from(spot) { (INK, PAPER) } else { (PAPER, FADED) };
        let name = spot.to_string();
        let figure = Figure::group([disc(21.0, body).outlined(INK, 3.0), Figure::text(&name, writing, 25.0)]);
        let piece = Piece::new(&format!("spot {spot}"), &name, figure);
        Cell::named(self.place_of_spot(spot), name, Ground::Table, Some(piece))
    }

    pub fn picture(&self) -> Picture {
        let Self { position, drawing } = self;
        let (live, dead): (Vec<u8>, Vec<u8>) = (1..=drawing.spots as u8).partition(|&spot| position.lives(spot) > 0);
        let (earlier, latest) = drawing.lines.split_at(drawing.lines.len().saturating_sub(2));
        let at = |figure: Figure, point: Point| figure.moved(point.x, -point.y);
        let mut parts = vec![strokes(drawing, earlier, INK), strokes(drawing, latest, LAST_MOVE)];
        parts.extend(dead.iter().map(|&spot| at(disc(10.0, INK), drawing.spot(spot))));
        let lettered = position.sites().filter(|site| site.flank == Flank::Right && position.has_line_from(site.spot));
        parts.extend(lettered.map(|site| at(Figure::text("a", FADED, 22.0), self.beside(site, 41.0))));

        let boundary =
            |&first: &Site| position.boundary(first).map(|site| site.to_string()).collect::<Vec<_>>().join(" ");
        let region = |firsts: Vec<Site>| format!("({})", firsts.iter().map(boundary).collect::<Vec<_>>().join(") ("));
        let words = position.regions().into_iter().map(|firsts| format!("Region: {}", region(firsts))).collect();
        let sketch = Sketch { figure: Figure::group(parts), corners: Point::bounds(&drawing.points).map(place), words };
        let cells = live.into_iter().map(|spot| self.cell(spot)).collect();
        Picture { prompt: Some("Click the spot where the line begins".into()), ..Picture::free(sketch, cells) }
    }

    pub fn prompting(&self, prompt: &str) -> Picture {
        Picture { prompt: Some(prompt.into()), ..self.picture() }
    }

    pub fn asking_flank(&self, spot: u8) -> Picture {
        let mut picture = self.prompting(&format!("Click the side of spot {spot} on which the line is to be"));
        let cell = |site: Site| Cell::named(self.place_of_site(site), site.to_string(), Ground::Table, None);
        self.position.sites_of(spot).for_each(|site| picture.put(cell(site)));
        picture
    }

    pub fn previewing(&self, mv: Move) -> Picture {
        let mut picture = self.prompting("Click whatever the line is to go round, and then End turn");
        let (line, corners) = self.new_line(mv);
        picture.sketch = picture.sketch.map(|old| Sketch { figure: Figure::group([old.figure, line]), corners, ..old });
        picture
    }

    /// A move's line before the drawing has made room for it, and the corners of the box round everything.
    fn new_line(&self, mv: Move) -> (Figure, [Spot; 2]) {
        let next = self.drawing.with_line(self.position, mv);
        let spot = next.spot(next.spots as u8);
        let line = strokes(&next, &next.lines[self.drawing.lines.len()..], PREVIEW);
        (Figure::group([line, disc(12.0, PREVIEW).moved(spot.x, -spot.y)]), Point::bounds(&next.points).map(place))
    }
}

impl Draw for Sprouts {
    const ENDINGS: &[(&str, &str)] = &[("stalemate", "no line can be drawn")];

    fn rules(&self) -> Vec<Rule> {
        vec![
            Rule::new("On your turn, draw a line between two spots, or from a spot to itself. A new spot grows on it.")
                .shown_by("3 w moves 1:2"),
            Rule::new("A line may not cross or touch any line. So a line that closes a ring walls some spots in.")
                .shown_by("3 w moves 1:2 1:2=3"),
            Rule::new(
                "No spot may have more than three lines. A new spot has two already, and one with three is dead.",
            )
            .shown_by("2 w moves 1:1 1a:3a=2 2:2"),
            Rule::new(if self.is_misere { "Whoever cannot move wins." } else { "Whoever cannot move loses." }),
        ]
    }

    fn picture(&self) -> Picture {
        Sheet::of(self).picture()
    }

    fn clicks(&self, mv: Move) -> Vec<Click> {
        Sheet::of(self).clicks(mv)
    }

    fn entry(&self, clicks: &[Click]) -> Option<Entry<Move>> {
        Some(Sheet::of(self).entry(clicks))
    }

    fn effect(&self, mv: Move) -> Effect {
        Effect { stroke: Some(Sheet::of(self).new_line(mv).0), ..Effect::default() }
    }
}
