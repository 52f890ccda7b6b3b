//! A position as planes of numbers, and clicks as numbered actions. Both come from the game's picture, so no game
//! needs code here.

use crate::game::Game;
use crate::value_error;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use quintile::internal::view::{Cell, Click, Colour, Picture, Scene, Spot, Surface};
use quintile::{Side, Variant};
use std::sync::Arc;

/// Holds every position of Hive and Hex Nut, and all but freakish ones of the other boardless games.
const BOARDLESS_SIZE: usize = 32;

enum Plane {
    Cell,
    Height,
    Owner(Side),
    /// Bit `n` is set if a piece with these words in its title is number `n` from the bottom.
    Kind(Arc<str>),
    /// Whether a tile's top, right, bottom or left side is White's.
    Edge(usize),
    Tint(usize, Colour),
    /// By its place among the hands.
    Hand(usize, Arc<str>),
    BlackToMove,
    Clicked,
    Chosen,
}

impl Plane {
    fn name(&self) -> String {
        match self {
            Plane::Cell => "cell".into(),
            Plane::Height => "height".into(),
            Plane::Owner(side) => format!("{side} on top").to_lowercase(),
            Plane::Kind(title) => title.to_string(),
            Plane::Edge(side) => format!("white track at {}", ["top", "right", "bottom", "left"][*side]),
            Plane::Tint(number, _) => format!("colour {}", number + 1),
            Plane::Hand(_, title) => format!("{title} in hand"),
            Plane::BlackToMove => "black to move".into(),
            Plane::Clicked => "clicked".into(),
            Plane::Chosen => "chosen".into(),
        }
    }

    /// The value that the plane has everywhere, also where there is no cell.
    fn background(&self, scene: &Scene) -> u8 {
        let choice = |click: &Click| if let Click::Choice(number) = click { Some(number + 1) } else { None };
        match self {
            Plane::Hand(index, _) => scene.picture.hands.get(*index).map_or(0, |hand| hand.count as u8),
            Plane::BlackToMove => (scene.to_move == Side::Black).into(),
            Plane::Chosen => scene.entered.iter().rev().find_map(choice).unwrap_or(0),
            _ => 0,
        }
    }

    fn on(&self, cell: &Cell, scene: &Scene) -> u8 {
        let pile = || cell.tile().into_iter().chain(&cell.covered).chain(&cell.piece);
        let top = cell.uppermost();
        match self {
            Plane::Cell => 1,
            Plane::Height => pile().map(|piece| piece.height).sum(),
            Plane::Owner(side) => top.is_some_and(|piece| piece.owner == Some(*side)).into(),
            Plane::Kind(title) => {
                pile().zip(0..8).map(|(piece, bit)| u8::from(piece.title.contains(&**title)) << bit).sum()
            }
            Plane::Edge(side) => {
                top.and_then(|tile| tile.edges).is_some_and(|edges| edges[*side] == Side::White).into()
            }
            Plane::Tint(_, tint) => top.is_some_and(|piece| piece.tint == Some(tint)).into(),
            Plane::Clicked => scene
                .entered
                .iter()
                .rposition(|click| click.spot() == Some(cell.spot))
                .map_or(0, |index| index as u8 + 1),
            Plane::Hand(..) | Plane::BlackToMove | Plane::Chosen => self.background(scene),
        }
    }
}

fn planes_of(start: &Picture) -> Vec<Plane> {
    let mut planes = vec![Plane::Cell, Plane::Height, Plane::Owner(Side::White), Plane::Owner(Side::Black)];
    let titles = || start.hands.iter().map(|hand| hand.piece.title.clone());
    planes.extend(titles().chain(start.kinds.iter().map(|&kind| kind.into())).map(Plane::Kind));
    planes.extend((0..4).filter(|_| start.has_edges).map(Plane::Edge));
    let mut tints: Vec<Colour> = start.cells.iter().filter_map(|cell| cell.piece.as_ref()?.tint).collect();
    tints.dedup();
    planes.extend(tints.into_iter().rev().enumerate().map(|(number, tint)| Plane::Tint(number, tint)));
    planes.extend(titles().enumerate().map(|(index, title)| Plane::Hand(index, title)));
    planes.extend([Plane::BlackToMove, Plane::Clicked, Plane::Chosen]);
    planes
}

/// The planes and actions of one variant, on a square of `size` cells a side.
#[pyclass(module = "quintile._native", frozen)]
pub struct Planes {
    variant: Variant,
    planes: Vec<Plane>,
    /// How many actions stand for [`Click::Choice`].
    choices: usize,
    #[pyo3(get)]
    size: usize,
}

#[pymethods]
impl Planes {
    #[new]
    fn new(name: &str, size: Option<u8>) -> PyResult<Self> {
        let variant = Variant::parse(name).map_err(value_error)?;
        let start = variant.start().drawable().scene().picture;
        if start.layout == Surface::Free {
            return Err(value_error(format!("{variant} is drawn freehand, so it has no arrays; use quintile.Game")));
        }
        let (low, high) = start.bounds();
        let size = size.map(usize::from).unwrap_or(match start.layout {
            Surface::Board => (high.x - low.x).max(high.y - low.y) as usize + 1,
            Surface::Boardless | Surface::Free => BOARDLESS_SIZE,
            Surface::Loose => (start.cells.len() - 1).isqrt() + 1,
        });
        Ok(Self { variant, planes: planes_of(&start), choices: start.choice_limit.into(), size })
    }

    #[getter]
    fn names(&self) -> Vec<String> {
        self.planes.iter().map(Plane::name).collect()
    }

    /// The cells come first, then the button that passes or ends a turn, and then the choices.
    #[getter]
    fn actions(&self) -> usize {
        self.size * self.size + 1 + self.choices
    }

    /// The bytes of the planes after some clicks of a turn, and each action that is legal then, with the move that it
    /// completes. `None` if the position does not fit.
    #[allow(clippy::type_complexity)]
    fn observe<'py>(
        &self,
        game: &Bound<'py, Game>,
        actions: Vec<usize>,
    ) -> PyResult<Option<(Bound<'py, PyByteArray>, Vec<(usize, Option<String>)>)>> {
        // Without its past, a position always has the same picture.
        let play = self.variant.position(&game.try_borrow()?.play.fen()).map_err(value_error)?;
        let stage = play.drawable().stage(&[]);
        let mut scene = stage.start();
        for action in actions {
            let numbering = Numbering::new(&scene.picture, self.size);
            let target = scene.targets.iter().find(|target| numbering.action(target.click) == Some(action));
            let clicks = target.map(|target| [&scene.entered[..], &[target.click]].concat());
            scene = (clicks.and_then(|clicks| stage.scene(&clicks)))
                .ok_or_else(|| value_error(format!("action {action} does not begin or continue a move")))?;
        }
        Ok(self.encode(&scene).map(|(bytes, legal)| (PyByteArray::new(game.py(), &bytes), legal)))
    }
}

impl Planes {
    #[allow(clippy::type_complexity)]
    fn encode(&self, scene: &Scene) -> Option<(Vec<u8>, Vec<(usize, Option<String>)>)> {
        let numbering = Numbering::new(&scene.picture, self.size);
        let background: Vec<u8> = self.planes.iter().map(|plane| plane.background(scene)).collect();
        let mut bytes = background.repeat(self.size * self.size);
        for cell in &scene.picture.cells {
            let values = &mut bytes[numbering.place(cell.spot)? * self.planes.len()..];
            values.iter_mut().zip(&self.planes).for_each(|(value, plane)| *value = plane.on(cell, scene));
        }
        let legal = scene
            .targets
            .iter()
            .map(|target| Some((numbering.action(target.click)?, target.turn.as_ref().map(|turn| turn.name.clone()))));
        Some((bytes, legal.collect::<Option<_>>()?))
    }
}

/// Where one picture's cells lie on the square: row by row, from the lower left corner.
struct Numbering<'a> {
    picture: &'a Picture,
    corner: Spot,
    size: usize,
}

impl<'a> Numbering<'a> {
    fn new(picture: &'a Picture, size: usize) -> Self {
        Self { picture, corner: picture.bounds().0, size }
    }

    fn place(&self, spot: Spot) -> Option<usize> {
        let place = if self.picture.layout == Surface::Loose {
            self.picture.cells.iter().position(|cell| cell.spot == spot)?
        } else {
            let Spot { x, y } = spot - self.corner;
            usize::try_from(y).ok()? * self.size + usize::try_from(x).ok().filter(|&x| x < self.size)?
        };
        (place < self.size * self.size).then_some(place)
    }

    fn action(&self, click: Click) -> Option<usize> {
        let button = self.size * self.size;
        match click {
            Click::Cell(spot) => self.place(spot),
            Click::End => Some(button),
            Click::Choice(number) => Some(button + 1 + usize::from(number)),
        }
    }
}
