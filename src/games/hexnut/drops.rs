//! The cells on which a side may drop, found a rank at a time with a bit for each file.

use super::layout::{Layout, TILES};
use crate::rules::Side;
use crate::rules::grid::bits;
use crate::rules::layout::Site;

/// Ranks are worked on in blocks, which the compiler turns into vectors.
const BLOCK: usize = 8;
/// The tallest layout with its two margins, in whole blocks.
const RANKS: usize = (TILES + 2).next_multiple_of(BLOCK);

pub struct Drops {
    /// By rank and file, both counted from the margin.
    cells: [u32; RANKS],
    ranks: usize,
}

impl Drops {
    /// The empty cells that touch more enemy tiles than own ones.
    #[inline(always)]
    pub fn find(layout: &Layout, side: Side) -> Self {
        let ranks = layout.high().y as usize + 3;
        // Padded by one rank at each end.
        let mut tiles = [[0u32; RANKS + 2]; 2];
        for (rows, owner) in tiles.iter_mut().zip([side, !side]) {
            for tile in layout.of(owner) {
                let Site { x, y } = layout.site(tile);
                rows[y as usize + 2] |= 2 << x;
            }
        }
        let [own, enemy] = &tiles;
        let mut cells = [0; RANKS];
        for first in (0..RANKS).step_by(BLOCK).take_while(|&first| first < ranks) {
            for rank in first..first + BLOCK {
                let ([own_1, own_2, own_4], [enemy_1, enemy_2, enemy_4]) = (touches(own, rank), touches(enemy, rank));
                let more_in_two_bits = (enemy_2 & !own_2) | (!(enemy_2 ^ own_2) & enemy_1 & !own_1);
                // With six neighbours, four or more of one colour is a majority.
                cells[rank] = (enemy_4 | (more_in_two_bits & !own_4)) & !(own[rank + 1] | enemy[rank + 1]);
            }
        }
        Self { cells, ranks }
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.cells[..self.ranks].iter().map(|rank| rank.count_ones()).sum()
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Site)) {
        for (rank, &cells) in self.cells[..self.ranks].iter().enumerate() {
            for file in bits(cells) {
                visit(Site::new(file as i8 - 1, rank as i8 - 1));
            }
        }
    }
}

/// How many of the tiles each cell of a rank touches, as three binary digits.
#[inline(always)]
fn touches(tiles: &[u32; RANKS + 2], rank: usize) -> [u32; 3] {
    let add = |a: u32, b: u32, c: u32| (a ^ b ^ c, (a & b) | (c & (a ^ b)));
    let (below, level, above) = (tiles[rank], tiles[rank + 1], tiles[rank + 2]);
    let (first, first_carry) = add(below, below << 1, level << 1);
    let (second, second_carry) = add(above, above >> 1, level >> 1);
    let (twos, fours) = add(first_carry, second_carry, first & second);
    [first ^ second, twos, fours]
}
