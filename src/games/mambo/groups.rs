//! The groups of points, with their bands and liberties.

use super::tile::{TO_POINTS, Tile};
use crate::rules::Side;
use crate::rules::layout::{self, Chart, Hexagons, Pieces, Site, Tiling};

type Layout = layout::Layout<Hexagons, u64, Tile>;

/// No layout has more points, and so no more groups.
const MOST_GROUPS: usize = 128;
/// Nor has any more empty cells beside it.
const MOST_OPENINGS: usize = 128;
/// By a tile's tip, the steps to the two points of its band.
const TO_BAND: [[Site; 2]; 4] =
    [[TO_POINTS[1], TO_POINTS[2]], [TO_POINTS[2], TO_POINTS[0]], [TO_POINTS[0], TO_POINTS[1]], [Site::ZERO; 2]];

#[derive(Clone, Copy)]
pub struct Group {
    /// `None` stands for a point that has no colour yet.
    pub colour: Option<Side>,
    pub bands: u8,
    points: u8,
    /// One of its tiles: that of its tip, if it has no band.
    tile: u8,
    pub liberties: u8,
}

impl Group {
    #[inline(always)]
    pub fn loops(self) -> u8 {
        self.bands + 1 - self.points
    }

    pub fn tiles(self, layout: &Layout) -> Pieces<u64> {
        let first = Pieces::only(self.tile.into());
        let banded = self.colour.filter(|_| self.bands > 0).map_or(first, |colour| layout.of(colour));
        banded.reached_from(first, |piece| band_links(layout, piece))
    }
}

/// The tiles that share one of the two points of a tile's band.
#[inline(always)]
fn band_links(layout: &Layout, piece: usize) -> Pieces<u64> {
    let (site, tip) = (layout.site(piece), usize::from(layout.content(piece).tip));
    // The steps to the two neighbours that share each corner.
    const AT_CORNER: [[Site; 2]; 4] = {
        let steps = Hexagons::STEPS;
        [[steps[1], steps[2]], [steps[0], steps[5]], [steps[3], steps[4]], [Site::ZERO; 2]]
    };
    let [one, other] = AT_CORNER[tip % 4];
    layout.links(piece) - layout.on(site + one) - layout.on(site + other)
}

/// An empty cell beside the layout, with the numbers of the groups at its three points.
#[derive(Clone, Copy)]
pub struct Opening {
    pub cell: Site,
    pub numbers: [u8; 3],
}

#[derive(Clone, Copy)]
pub struct Groups {
    /// Number 0 is that of a point with no colour.
    groups: [Group; MOST_GROUPS],
    count: usize,
    /// Rank by rank, without those on which no tile fits.
    openings: [Opening; MOST_OPENINGS],
    opening_count: usize,
}

impl Groups {
    pub const NONE: Groups = Groups {
        groups: [Group { colour: None, bands: 0, points: 0, tile: 0, liberties: 0 }; MOST_GROUPS],
        count: 1,
        openings: [Opening { cell: Site::ZERO, numbers: [0; 3] }; MOST_OPENINGS],
        opening_count: 0,
    };

    #[inline(always)]
    pub fn find(&mut self, layout: &Layout) {
        // Clearing the larger chart takes a tenth of a search's time, and few layouts need it.
        if layout.high().x.max(layout.high().y) < 28 { self.find_on::<32>(layout) } else { self.find_on::<64>(layout) }
    }

    #[inline(always)]
    fn find_on<const SIDE: usize>(&mut self, layout: &Layout) {
        let (mut count, mut opening_count) = (1, 0);
        // By point.
        let mut numbers = Chart::<u8, SIDE>::default();
        for colour in Side::BOTH {
            for tiles in layout.of(colour).groups_by(|piece| band_links(layout, piece)) {
                let mut points = 0;
                for piece in tiles {
                    for step in TO_BAND[usize::from(layout.content(piece).tip) % 4] {
                        let number = &mut numbers[layout.site(piece) + step];
                        points += u8::from(std::mem::replace(number, count as u8) == 0);
                    }
                }
                self.groups[count % MOST_GROUPS] = Group {
                    colour: Some(colour),
                    bands: tiles.size() as u8,
                    points,
                    tile: tiles.first().unwrap_or(0) as u8,
                    liberties: 0,
                };
                count += 1;
            }
        }
        for piece in layout.pieces() {
            let (site, tile) = (layout.site(piece), layout.content(piece));
            let number = &mut numbers[site + TO_POINTS[usize::from(tile.tip)]];
            let is_lone = *number == 0;
            *number = if is_lone { count as u8 } else { *number };
            self.groups[count % MOST_GROUPS] =
                Group { colour: Some(!tile.band), bands: 0, points: 1, tile: piece as u8, liberties: 0 };
            count += usize::from(is_lone);
        }
        layout.frontier().for_each(
            #[inline(always)]
            |cell| {
                let [first, second, third] =
                    [numbers[cell], numbers[cell + TO_POINTS[1]], numbers[cell + TO_POINTS[2]]];
                // With no branch: a cell that is no opening is overwritten by the next.
                let is_opening = first.min(second).min(third) == 0;
                // An opening has two coloured points at most.
                let most = first.max(second).max(third);
                let other = first ^ second ^ third ^ most;
                self.groups[usize::from(most) % MOST_GROUPS].liberties += u8::from(is_opening);
                self.groups[usize::from(other) % MOST_GROUPS].liberties +=
                    u8::from(is_opening & (other != most) & (other != 0));
                self.openings[opening_count % MOST_OPENINGS] = Opening { cell, numbers: [first, second, third] };
                opening_count += usize::from(is_opening);
            },
        );
        (self.count, self.opening_count) = (count, opening_count);
    }

    #[inline(always)]
    pub fn openings(&self) -> &[Opening] {
        &self.openings[..self.opening_count]
    }

    /// The groups at an opening's three points.
    #[inline(always)]
    pub fn at(&self, Opening { numbers, .. }: Opening) -> [Group; 3] {
        let group = |corner: usize| self.groups[usize::from(numbers[corner]) % MOST_GROUPS];
        [group(0), group(1), group(2)]
    }

    /// The set of the tiles that fit an opening. All other first tiles are two of these, turned.
    #[inline(always)]
    pub fn tiles_for(&self, opening: Opening) -> u8 {
        let [first, second, third] = self.at(opening);
        if self.count == 1 { 0b001_001 } else { Tile::fitting([first.colour, second.colour, third.colour]) }
    }

    #[inline(always)]
    pub fn all(&self) -> &[Group] {
        &self.groups[1..self.count]
    }

    #[inline(always)]
    pub fn of(&self, colour: Side) -> impl Iterator<Item = Group> {
        self.all().iter().copied().filter(move |group| group.colour == Some(colour))
    }

    /// The bands of a colour's largest group.
    #[inline(always)]
    pub fn largest(&self, colour: Side) -> u8 {
        self.of(colour).map(|group| group.bands).max().unwrap_or(0)
    }
}
