//! Positions without their spots' numbers: reduced, split into lands, and spelt in a standard way.
//!
//! A position is a string of bytes. Each boundary is its sites and then [`BOUNDARY_END`]. Each region is its boundaries
//! and then [`REGION_END`] plus the number of its lone spots.
//!
//! The spelling follows from hashes of each site's surroundings. Where those tie, one land may get several spellings.
//! That costs only time, since a land's key is the hash of its whole spelling.

use crate::base::rng::mix;

/// A place in a string that holds nothing.
pub const GONE: u8 = 0;
/// A spot with one line.
pub const TIP: u8 = 1;
/// A spot with one life, whose other site is of no use.
pub const SINGLE: u8 = 2;
pub const BOUNDARY_END: u8 = 3;
/// From here on, each number is a letter: a spot with one life, which stands at both of its sites.
pub const FIRST_LETTER: u8 = 4;
pub const REGION_END: u8 = 128;

/// Some regions that no move elsewhere can affect.
#[derive(Clone, Copy)]
pub struct Land {
    pub key: u64,
    /// Where its spelling lies in the text that it was added to.
    pub start: u32,
    pub length: u8,
    pub lives: u8,
    /// Roughly how many moves it has.
    pub moves: u32,
}

#[derive(Clone, Copy, Default)]
struct Region {
    first_boundary: u8,
    end_boundary: u8,
    lone_spots: u8,
    /// A hash that depends on no order, direction or choice of letters.
    shape: u64,
}

/// The best place to start a boundary, in one direction.
#[derive(Clone, Copy, Default)]
struct Reading {
    hash: u64,
    boundary: u8,
    start: u8,
}

/// An array that any byte can index. No position of the allowed size needs more.
struct Slots<T>([T; 256]);

impl<T: Copy + Default> Default for Slots<T> {
    fn default() -> Self {
        Self([T::default(); 256])
    }
}

impl<T> std::ops::Index<u8> for Slots<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u8) -> &T {
        &self.0[usize::from(index)]
    }
}

impl<T> std::ops::IndexMut<u8> for Slots<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u8) -> &mut T {
        &mut self.0[usize::from(index)]
    }
}

/// The room to work in.
#[derive(Default)]
pub struct Speller {
    /// The sites of the reduced position, from place 1 on.
    sites: Slots<u8>,
    boundary_at: Slots<u8>,
    colours: Slots<u64>,
    /// By letter: the XOR of its places, so that either gives the other; and its letter in the new spelling.
    places: Slots<u8>,
    renamed: Slots<u8>,
    /// By boundary: its first place, which is also where the one before ends.
    starts: Slots<u8>,
    region_of: Slots<u8>,
    shapes: Slots<u64>,
    regions: Slots<Region>,
    readings: [Slots<Reading>; 2],
    queue: Slots<u8>,
    spelling: Slots<u8>,
}

/// How far the spelling of a land has got.
struct Progress {
    length: u8,
    next_letter: u8,
    /// Twice the lives, since a letter has two sites.
    half_lives: u8,
    moves: u32,
    unreached: u64,
    queued: u8,
}

impl Speller {
    /// Gives `found` each land of a position, from which the `dead` letters are left out. It is spelt at the end of `text`.
    #[inline(always)]
    pub fn split(&mut self, position: &[u8], dead: [u8; 2], text: &mut Vec<u8>, mut found: impl FnMut(Land)) {
        let regions = self.reduce(position, dead);
        self.find_shapes(regions);
        let mut unreached: u64 = (1 << regions) - 1;
        while let Some(first) = bits(unreached).max_by_key(|&region| self.regions[region].shape) {
            unreached ^= 1 << first;
            let mut progress =
                Progress { length: 0, next_letter: FIRST_LETTER, half_lives: 0, moves: 0, unreached, queued: 1 };
            self.queue[0] = first;
            let mut spelt = 0;
            while spelt < progress.queued {
                self.spell(self.regions[self.queue[spelt]], &mut progress);
                spelt += 1;
            }
            let Progress { length, half_lives, moves, .. } = progress;
            unreached = progress.unreached;
            self.spelling.0[length.into()..][..8].fill(0);
            let words = &self.spelling.0.as_chunks().0[..usize::from(length).div_ceil(8)];
            let key = words.iter().fold(0, |key, &word| mix(key ^ u64::from_le_bytes(word)));
            let start = text.len() as u32;
            text.extend_from_slice(&self.spelling.0[..length.into()]);
            found(Land { key, start, length, lives: half_lives / 2, moves });
        }
    }

    /// Copies the regions that have a move, and returns how many there are.
    #[inline(always)]
    fn reduce(&mut self, position: &[u8], dead: [u8; 2]) -> u8 {
        self.places.0[..REGION_END.into()].fill(0);
        self.renamed.0[..REGION_END.into()].fill(0);
        self.starts[0] = 1;
        let (mut regions, mut boundaries, mut place) = (0, 0, 1);
        let (mut first_boundary, mut first_place, mut lives) = (0, 1, 0);
        for &byte in position {
            if byte == BOUNDARY_END {
                let start = self.starts[boundaries];
                if place - start > 1 && self.sites[start] >= FIRST_LETTER && self.sites[start] == self.sites[place - 1]
                {
                    place -= 1;
                    self.places[self.sites[place]] ^= place;
                }
                self.region_of[boundaries] = regions;
                boundaries += u8::from(place > start);
                self.starts[boundaries] = place;
            } else if byte >= REGION_END {
                let mut lone_spots = byte - REGION_END;
                lives += 3 * lone_spots;
                if lives <= 3 {
                    place = self.merge(first_place..place, first_boundary, lives >= 2);
                    boundaries = first_boundary + u8::from(place > first_place);
                    self.starts[boundaries] = place;
                    lone_spots *= u8::from(lives >= 2);
                }
                self.regions[regions] = Region { first_boundary, end_boundary: boundaries, lone_spots, shape: 0 };
                regions += u8::from(lives >= 2);
                (first_boundary, first_place, lives) = (boundaries, place, 0);
            } else {
                let is_letter = byte >= FIRST_LETTER;
                let other = if is_letter { self.places[byte] } else { 0 };
                let is_next_to_other = (other + 1 == place) & (other >= self.starts[boundaries]);
                let is_kept = (byte != GONE) & (byte != dead[0]) & (byte != dead[1]) & !is_next_to_other;
                self.sites[place] = byte;
                self.boundary_at[place] = boundaries;
                self.places[byte] ^= place * u8::from(is_kept);
                lives += u8::from(is_kept & (other < first_place)) + u8::from(byte == TIP);
                place += u8::from(is_kept);
            }
        }
        regions
    }

    /// Makes one boundary of a region with three lives or fewer, where the order does not matter. Returns its end.
    #[inline(always)]
    fn merge(&mut self, places: std::ops::Range<u8>, boundary: u8, is_kept: bool) -> u8 {
        let mut end = places.start;
        for place in places.clone() {
            self.places[self.sites[place]] ^= place;
        }
        for place in places.clone().filter(|_| is_kept) {
            let site = self.sites[place];
            if site < FIRST_LETTER || self.places[site] < places.start {
                self.sites[end] = site;
                self.boundary_at[end] = boundary;
                self.places[site] ^= end;
                end += 1;
            }
        }
        end
    }

    /// Gives each site a colour, and each boundary and region a shape, from what they are by themselves.
    #[inline(always)]
    fn find_shapes(&mut self, regions: u8) {
        for region in 0..regions {
            let Region { first_boundary, end_boundary, lone_spots, .. } = self.regions[region];
            let mut shape = u64::from(lone_spots);
            for boundary in first_boundary..end_boundary {
                let (start, end) = (self.starts[boundary], self.starts[boundary + 1]);
                let mut sum = 0u64;
                for place in start..end {
                    let site = self.sites[place];
                    let other = self.places[site] ^ place;
                    let site = if site >= FIRST_LETTER && other == 0 { SINGLE } else { site };
                    let gap = other.abs_diff(place);
                    let kind = match (site >= FIRST_LETTER, (start..end).contains(&other)) {
                        (false, _) => site,
                        (true, false) => FIRST_LETTER,
                        (true, true) => FIRST_LETTER + gap.min((end - start).wrapping_sub(gap)),
                    };
                    self.sites[place] = site;
                    self.colours[place] = COLOURS[usize::from(kind)];
                    sum = sum.wrapping_add(self.colours[place]);
                }
                self.shapes[boundary] = sum;
                shape = shape.wrapping_add(mix(sum));
            }
            self.regions[region].shape = shape;
        }
    }

    /// Finds where each way round a boundary reads highest, by a rolling hash.
    #[inline(always)]
    fn read(&mut self, boundary: u8) -> [Reading; 2] {
        const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
        let (start, end) = (self.starts[boundary], self.starts[boundary + 1]);
        let (mut hashes, mut power) = ([0u64; 2], 1u64);
        for place in start..end {
            let site = self.sites[place];
            let beyond = self.boundary_at[self.places[site] ^ place];
            let surroundings = self.shapes[beyond].wrapping_add(self.regions[self.region_of[beyond]].shape);
            let colour = match self.renamed[site] {
                0 if site < FIRST_LETTER => self.colours[place],
                0 => self.colours[place] ^ surroundings,
                letter => COLOURS[usize::from(letter | REGION_END)],
            };
            self.colours[place] = colour;
            hashes[0] = hashes[0].wrapping_mul(BASE).wrapping_add(colour);
            hashes[1] = hashes[1].wrapping_add(colour.wrapping_mul(power));
            power = power.wrapping_mul(BASE);
        }
        let mut best = [Reading { hash: 0, boundary, start }; 2];
        for step in 0..end - start {
            for (way, place) in [start + step, end - 1 - step].into_iter().enumerate() {
                let is_higher = hashes[way] > best[way].hash;
                best[way].start = std::hint::select_unpredictable(is_higher, place, best[way].start);
                best[way].hash = best[way].hash.max(hashes[way]);
                let moved = self.colours[place].wrapping_mul(1u64.wrapping_sub(power));
                hashes[way] = hashes[way].wrapping_mul(BASE).wrapping_add(moved);
            }
        }
        best
    }

    /// Adds a region to the spelling, and queues the regions that its letters lead to.
    #[inline(always)]
    fn spell(&mut self, Region { first_boundary, end_boundary, lone_spots, .. }: Region, progress: &mut Progress) {
        let mut sums = [0u64; 2];
        for boundary in first_boundary..end_boundary {
            for (way, reading) in self.read(boundary).into_iter().enumerate() {
                sums[way] = sums[way].wrapping_add(reading.hash);
                self.readings[way][boundary] = reading;
            }
        }
        let is_backwards = sums[1] > sums[0];
        let readings = &mut self.readings[usize::from(is_backwards)].0[first_boundary.into()..end_boundary.into()];
        readings.sort_unstable_by_key(|reading| reading.hash);
        let (mut sites, mut splits) = (u32::from(lone_spots.min(1)), u32::from(lone_spots.min(1)));
        for &Reading { boundary, start: mut place, .. } in &*readings {
            let (start, last) = (self.starts[boundary], self.starts[boundary + 1] - 1);
            let (step, edge, across) = if is_backwards { (u8::MAX, start, last) } else { (1, last, start) };
            for _ in start..last + 1 {
                let site = self.sites[place];
                let is_letter = site >= FIRST_LETTER;
                let is_new = is_letter & (self.renamed[site] == 0);
                self.renamed[site] |= progress.next_letter * u8::from(is_new);
                progress.next_letter += u8::from(is_new);
                let beyond = self.region_of[self.boundary_at[self.places[site] ^ place]];
                let reached = progress.unreached & u64::from(is_new).wrapping_shl(beyond.into());
                self.queue[progress.queued] = beyond;
                progress.queued += u8::from(reached != 0);
                progress.unreached ^= reached;
                progress.half_lives += if is_letter { 1 } else { 6 - 2 * site };
                self.spelling[progress.length] = if is_letter { self.renamed[site] } else { site };
                progress.length += 1;
                place = if place == edge { across } else { place.wrapping_add(step) };
            }
            self.spelling[progress.length] = BOUNDARY_END;
            progress.length += 1;
            let length = u32::from(last + 1 - start);
            sites += length;
            splits += length * length;
        }
        self.spelling[progress.length] = REGION_END + lone_spots;
        progress.length += 1;
        progress.half_lives += 6 * lone_spots;
        let shares = (u32::from(lone_spots) + 1) << readings.len().min(10);
        progress.moves += (sites * sites - splits) / 2 + splits * shares / 4;
    }
}

const COLOURS: [u64; 256] = {
    let (mut colours, mut index) = ([0; 256], 0);
    while index < 256 {
        colours[index] = mix(index as u64 + 1);
        index += 1;
    }
    colours
};

fn bits(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}
