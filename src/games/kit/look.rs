//! How a game on the kit looks, and how its moves are clicked.

use super::{Move, Names, Position, Rules};
use crate::rules::layout::{Content, Site, Tiling};
use crate::rules::{Game, Side};
use crate::view::{Cell, Click, Draw, Effect, Ground, Hand, Naming, Picture, Piece, Rule, Shape, Spot};

/// A game needs only its rules in words. Each method stands for the one of [`Draw`] that has its name.
pub trait Look: Rules {
    const ENDINGS: &[(&str, &str)] = &[];
    /// See [`Picture::kinds`].
    const KINDS: &[&str] = &[];

    fn rules(position: &Position<Self>) -> Vec<Rule>;

    /// A side's plain piece, which also stands for its hand.
    fn piece(side: Side) -> Piece {
        Piece::counter(side)
    }

    /// Draws what fills a cell into a bare one.
    fn draw(content: Self::Content, cell: &mut Cell) {
        cell.piece = content.owner().map(Self::piece);
    }

    fn picture(position: &Position<Self>) -> Picture {
        position.plain_picture()
    }

    fn clicks(position: &Position<Self>, mv: Move) -> Vec<Click> {
        position.clicks_on(if mv.from == mv.to { vec![mv.to] } else { vec![mv.from, mv.to] })
    }

    fn last_cells(_position: &Position<Self>, _mv: Move) -> Vec<Site> {
        Vec::new()
    }

    /// `sites` are the cells among the clicks.
    fn refused_click(position: &Position<Self>, sites: &[Site], _clicks: &[Click]) -> Option<String> {
        let mv = match *sites {
            [site] => Move::place(site),
            [from, to] => Move::travel(from, to),
            _ => return None,
        };
        Some(Self::refusal(position, mv))
    }

    fn effect(position: &Position<Self>, mv: Move) -> Effect {
        position.plain_effect(mv)
    }

    fn partway(position: &Position<Self>, _mv: Move, _made: usize) -> Picture {
        position.asking("Pick where it goes")
    }
}

impl<G: Look> Position<G> {
    pub fn spot(&self, site: Site) -> Spot {
        let margin = G::NAMES.margin();
        Spot::new((site.x + margin).into(), (site.y + margin).into())
    }

    pub fn spots(&self, sites: impl IntoIterator<Item = Site>) -> Vec<Spot> {
        sites.into_iter().map(|site| self.spot(site)).collect()
    }

    pub fn clicks_on(&self, sites: impl IntoIterator<Item = Site>) -> Vec<Click> {
        self.spots(sites).into_iter().map(Click::Cell).collect()
    }

    /// A cell of the picture, with what fills it.
    pub fn cell(&self, site: Site, content: Option<G::Content>) -> Cell {
        let mut cell = Cell::named(self.spot(site), self.name(site), Ground::Table, None);
        content.into_iter().for_each(|content| G::draw(content, &mut cell));
        cell
    }

    /// The game's picture, with another prompt.
    pub fn asking(&self, prompt: &str) -> Picture {
        Picture { prompt: Some(prompt.into()), ..G::picture(self) }
    }

    /// The layout and its frontier, the hands, and a shape that won.
    pub fn plain_picture(&self) -> Picture {
        let mut cells: Vec<Cell> = self.layout.cells().map(|(site, content)| self.cell(site, Some(content))).collect();
        self.layout.frontier().for_each(|site| cells.push(self.cell(site, None)));
        let hands = |word| Side::BOTH.map(|side| Hand::new(side, word, G::piece(side), self.hand(side).into()));
        let winning = [!self.side, self.side].into_iter().find_map(|side| self.windows.filled_by(side));
        Picture {
            layout: crate::view::Surface::Boardless,
            naming: if G::NAMES == Names::Fixed { Naming::Coordinates } else { Naming::FilesAndRanks },
            hands: G::HAND.into_iter().flat_map(hands).collect(),
            winning: traced(self.spots(winning.iter().flat_map(|window| window.sites()))),
            kinds: G::KINDS,
            prompt: G::HAND.map(|word| format!("Place a {word}")),
            ..Picture::new(if G::Tiling::IS_HEX { Shape::Hex } else { Shape::Square }, cells)
        }
    }

    /// What differs after a move: a piece that went from its one cell to the other, and what else came or went.
    pub fn plain_effect(&self, mv: Move) -> Effect {
        let mut after = self.clone();
        G::apply(&mut after, mv);
        let (before, after) = (&self.layout, &after.layout);
        let travels = mv.from != mv.to && after.at(mv.from).is_none() && after.at(mv.to) == before.at(mv.from);
        let path = if travels { vec![mv.from, mv.to] } else { Vec::new() };
        let changed = |layout: &crate::rules::layout::Layout<_, _, _>, is_listed: &dyn Fn(Site) -> bool| {
            let mut spots = self
                .spots(layout.cells().map(|(site, _)| site).filter(|&site| !path.contains(&site) && is_listed(site)));
            spots.sort();
            spots
        };
        Effect {
            placed: changed(after, &|site| after.at(site) != before.at(site)),
            captured: changed(before, &|site| after.at(site).is_none()),
            path: self.spots(path.iter().copied()),
            ..Effect::default()
        }
    }
}

/// A shape's cells in the order of a line through them: along a row, and round anything else.
fn traced(mut spots: Vec<Spot>) -> Vec<Spot> {
    spots.sort();
    if spots.windows(3).any(|run| run[1] - run[0] != run[2] - run[1]) {
        let (count, sum) = (spots.len() as i32, spots.iter().fold(Spot::default(), |sum, &spot| sum + spot));
        let bearing = |spot: &Spot| f64::from(spot.y * count - sum.y).atan2(f64::from(spot.x * count - sum.x));
        spots.sort_by(|one, other| bearing(one).total_cmp(&bearing(other)));
        spots.push(spots[0]);
    }
    spots
}

impl<G: Look> Draw for Position<G> {
    const ENDINGS: &[(&str, &str)] = G::ENDINGS;

    fn rules(&self) -> Vec<Rule> {
        G::rules(self)
    }

    fn picture(&self) -> Picture {
        G::picture(self)
    }

    fn clicks(&self, mv: Move) -> Vec<Click> {
        if mv == Move::PASS { Vec::new() } else { G::clicks(self, mv) }
    }

    fn last_cells(&self, mv: Move) -> Vec<Spot> {
        if mv == Move::PASS { Vec::new() } else { self.spots(G::last_cells(self, mv)) }
    }

    fn refusal(&self, clicks: &[Click]) -> Option<String> {
        let origin = self.spot(Site::ZERO);
        let spots = clicks.iter().filter_map(|click| Some(click.spot()? - origin));
        G::refused_click(self, &spots.map(|spot| Site::new(spot.x as i8, spot.y as i8)).collect::<Vec<_>>(), clicks)
    }

    fn effect(&self, mv: Move) -> Effect {
        if mv == Move::PASS { Effect::default() } else { G::effect(self, mv) }
    }

    fn partway(&self, mv: Move, made: usize) -> Picture {
        G::partway(self, mv, made)
    }

    fn shift(&self, mv: Move) -> Spot {
        let ([left, bottom], [next_left, next_bottom]) = (self.layout.corner, self.play(mv).layout.corner);
        Spot::new((left - next_left) as i32, (bottom - next_bottom) as i32)
    }
}
