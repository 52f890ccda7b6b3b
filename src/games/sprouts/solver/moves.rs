//! The moves of a position that is spelt as a string. Of those that differ only in which like boundary they use, one is made.

use super::land::{BOUNDARY_END, FIRST_LETTER, GONE, REGION_END, SINGLE, TIP};
use smallvec::SmallVec;
use std::ops::ControlFlow;

/// Letters that no spelling uses, for the new spot and for the line's two ends.
const NEW: u8 = REGION_END - 1;
const ENDS: [u8; 2] = [REGION_END - 2, REGION_END - 3];
/// The site of a lone spot, which strings only count.
const LONE: u8 = REGION_END;

/// What a line makes of the site at one of its ends.
#[derive(Clone, Copy)]
struct End {
    right: u8,
    left: u8,
    /// The letter whose other site dies with this one.
    dead: u8,
}

impl End {
    #[inline(always)]
    fn at(site: u8, letter: u8) -> Self {
        match site {
            LONE => Self { right: TIP, left: GONE, dead: GONE },
            TIP => Self { right: letter, left: letter, dead: GONE },
            SINGLE => Self { right: GONE, left: GONE, dead: GONE },
            _ => Self { right: GONE, left: GONE, dead: site },
        }
    }
}

struct Mover<'a, V> {
    /// The position after a move: the other regions up to `kept`, and then what becomes of this one.
    child: Vec<u8>,
    kept: usize,
    /// The region's boundaries, then up to two of its lone spots.
    boundaries: SmallVec<[&'a [u8]; 16]>,
    /// A bit for each boundary that is not a lone spot, and for each that is just like the one before it.
    drawn: u64,
    twins: u64,
    lone_spots: u8,
    visit: V,
}

/// Gives `visit` the position after each move, with the letters that are dead in it, until that breaks.
#[inline(always)]
pub fn for_each_child(position: &[u8], visit: impl FnMut(&[u8], [u8; 2]) -> ControlFlow<()>) -> ControlFlow<()> {
    let (child, boundaries) = (Vec::with_capacity(position.len() + 16), SmallVec::new());
    let mut mover = Mover { child, kept: 0, boundaries, drawn: 0, twins: 0, lone_spots: 0, visit };
    let mut start = 0;
    for region in position.split_inclusive(|&byte| byte >= REGION_END) {
        mover.child.clear();
        mover.child.extend(position[..start].iter().chain(&position[start + region.len()..]));
        mover.kept = mover.child.len();
        start += region.len();
        mover.enter(region);
        mover.splits()?;
        mover.joins()?;
    }
    ControlFlow::Continue(())
}

/// Whether two boundaries are the same but for their letters, each of which has both its sites there.
fn are_twins(one: &[u8], other: &[u8]) -> bool {
    let match_up = |(&own, &its): (&u8, &u8)| match own >= FIRST_LETTER {
        true => its >= FIRST_LETTER && one.iter().zip(other).filter(|&pair| pair == (&own, &its)).count() == 2,
        false => own == its,
    };
    one.len() == other.len() && one.iter().zip(other).all(match_up)
}

impl<'a, V: FnMut(&[u8], [u8; 2]) -> ControlFlow<()>> Mover<'a, V> {
    fn enter(&mut self, region: &'a [u8]) {
        self.boundaries = region.split(|&byte| byte == BOUNDARY_END).collect();
        self.lone_spots = self.boundaries.pop().map_or(0, |end| end[0] - REGION_END);
        self.drawn = (1 << self.boundaries.len()) - 1;
        self.boundaries.extend((0..self.lone_spots.min(2)).map(|_| &[LONE][..]));
        let pairs = self.boundaries.windows(2).zip(1..);
        let is_twin = |pair: &[&[u8]]| pair[0] == [LONE] || are_twins(pair[0], pair[1]);
        self.twins = pairs.map(|(pair, index)| u64::from(is_twin(pair)) << index).sum();
    }

    /// Ends a region with the boundaries of a set, and some lone spots.
    #[inline(always)]
    fn end_region(&mut self, mut set: u64, lone_spots: u8) {
        self.child.push(BOUNDARY_END);
        while set != 0 {
            self.child.extend_from_slice(self.boundaries[set.trailing_zeros() as usize]);
            self.child.push(BOUNDARY_END);
            set &= set - 1;
        }
        self.child.push(REGION_END + lone_spots);
    }

    #[inline(always)]
    fn add(&mut self, pieces: [&[u8]; 3]) {
        pieces.into_iter().for_each(|piece| self.child.extend_from_slice(piece));
    }

    #[inline(always)]
    fn joins(&mut self) -> ControlFlow<()> {
        for second in 1..self.boundaries.len() {
            for first in 0..second {
                if self.twins >> first & 1 == 1 || (self.twins >> second & 1 == 1 && first + 1 < second) {
                    continue;
                }
                let (one, other) = (self.boundaries[first], self.boundaries[second]);
                let lone_spots = self.lone_spots - u8::from(one == [LONE]) - u8::from(other == [LONE]);
                for (x, y) in (0..one.len()).flat_map(|x| (0..other.len()).map(move |y| (x, y))) {
                    let (from, to) = (End::at(one[x], ENDS[0]), End::at(other[y], ENDS[1]));
                    self.child.truncate(self.kept);
                    self.add([&[from.right, NEW, to.right], &other[y + 1..], &other[..y]]);
                    self.add([&[to.left, NEW, from.left], &one[x + 1..], &one[..x]]);
                    self.end_region(self.drawn & !(1 << first | 1 << second), lone_spots);
                    (self.visit)(&self.child, [from.dead, to.dead])?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn splits(&mut self) -> ControlFlow<()> {
        let twins = self.twins;
        for index in (0..self.boundaries.len()).filter(|index| twins >> index & 1 == 0) {
            let sites = self.boundaries[index];
            for (x, y) in (0..sites.len()).flat_map(|x| (x..sites.len()).map(move |y| (x, y))) {
                let ends = match sites[x] {
                    LONE => [End::at(TIP, ENDS[0]), End::at(SINGLE, GONE)],
                    TIP if x == y => [End::at(SINGLE, GONE); 2],
                    site if x < y && (site < FIRST_LETTER || site != sites[y]) => {
                        [End::at(site, ENDS[0]), End::at(sites[y], ENDS[1])]
                    }
                    _ => continue,
                };
                self.share_out(index, [x, y], ends)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Makes one split with each way to share out the other boundaries.
    #[inline(always)]
    fn share_out(&mut self, index: usize, [x, y]: [usize; 2], [from, to]: [End; 2]) -> ControlFlow<()> {
        let sites = self.boundaries[index];
        let others = self.drawn & !(1 << index);
        let lone_spots = self.lone_spots - u8::from(sites == [LONE]);
        let sides_are_alike = sites.len() == 1 + y - x && sites.len() <= 2;
        let mut left = 0;
        loop {
            // Of twins, the earlier ones go left.
            if (left & self.twins) >> 1 & others & !left == 0 {
                for lone_left in 0..=lone_spots >> u8::from(sides_are_alike) {
                    self.child.truncate(self.kept);
                    self.add([&[from.right, NEW, to.right], &sites[y + 1..], &sites[..x]]);
                    self.end_region(others ^ left, lone_spots - lone_left);
                    self.add([&[to.left, NEW, from.left], &sites[x + 1..y.max(x + 1)], &[]]);
                    self.end_region(left, lone_left);
                    (self.visit)(&self.child, [from.dead, to.dead])?;
                }
            }
            if left == others {
                return ControlFlow::Continue(());
            }
            left = left.wrapping_sub(others) & others;
        }
    }
}
