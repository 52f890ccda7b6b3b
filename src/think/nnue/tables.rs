//! Numbering a network's inputs. A game declares tables of factors, and offsets, bounds and kinships follow.

const MOST_TABLES: usize = 16;
const MOST_FACTORS: usize = 6;

/// Declares a constant for each table, with the number of values of each of its factors, and one for them all.
///
/// The order of a table's factors says what its rare entries learn from: those that differ only in the last factor,
/// and those that agree in the first and the last. So put first whose piece it is.
macro_rules! tables {
    ($visible:vis $all:ident { $($tables:tt)* }) => {
        $crate::think::nnue::tables!(@after $crate::think::nnue::Tables::NONE, $visible $all, $($tables)*);
    };
    (@after $earlier:expr, $visible:vis $all:ident,) => {
        $visible const $all: $crate::think::nnue::Tables = $earlier;
    };
    (@after $earlier:expr, $visible:vis $all:ident,
        $(#[$doc:meta])* $own:vis $name:ident = $factors:expr; $($rest:tt)*) => {
        $(#[$doc])*
        $own const $name: $crate::think::nnue::Table<{ $factors.len() }> = $earlier.next($factors);
        $crate::think::nnue::tables!(@after $earlier.with($name), $visible $all, $($rest)*);
    };
}

pub(crate) use tables;

/// An entry for each combination of the values of some factors.
#[derive(Clone, Copy)]
pub struct Table<const FACTORS: usize> {
    pub first: usize,
    factors: [usize; FACTORS],
}

impl<const FACTORS: usize> Table<FACTORS> {
    /// An entry's number. A value that is too large counts as the largest.
    #[inline(always)]
    pub const fn at(&self, values: [usize; FACTORS]) -> u16 {
        let (mut index, mut factor) = (0, 0);
        while factor < FACTORS {
            let (value, count) = (values[factor], self.factors[factor]);
            index = index * count + if value < count { value } else { count - 1 };
            factor += 1;
        }
        (self.first + index) as u16
    }
}

/// Tables whose entries are numbered in turn. Number 0 stands for no entry.
#[derive(Clone, Copy)]
pub struct Tables {
    /// Padded with zeros.
    factors: [[u16; MOST_FACTORS]; MOST_TABLES],
    count: usize,
    size: usize,
}

impl Tables {
    pub const NONE: Tables = Tables { factors: [[0; MOST_FACTORS]; MOST_TABLES], count: 0, size: 1 };

    /// One more than the greatest number.
    pub const fn size(&self) -> usize {
        self.size
    }

    /// The table that would follow these.
    pub const fn next<const FACTORS: usize>(&self, factors: [usize; FACTORS]) -> Table<FACTORS> {
        Table { first: self.size, factors }
    }

    pub const fn with<const FACTORS: usize>(mut self, table: Table<FACTORS>) -> Self {
        let (mut entries, mut factor) = (1, 0);
        while factor < FACTORS {
            self.factors[self.count][factor] = table.factors[factor] as u16;
            entries *= table.factors[factor];
            factor += 1;
        }
        self.count += 1;
        self.size += entries;
        assert!(self.size <= i16::MAX as usize, "the tables have too many entries");
        self
    }

    /// For each number, two families that it shares weights with in training, or 0 for none.
    pub fn kinships(&self) -> Vec<[usize; 2]> {
        let (mut kinships, mut next_family) = (vec![[0; 2]], 1);
        for padded in &self.factors[..self.count] {
            // Only a table's first factor can be 0, which leaves the table out.
            let rest = padded[1..].iter().take_while(|&&count| count > 0);
            let factors: Vec<usize> = padded[..1].iter().chain(rest).map(|&count| count.into()).collect();
            let entries: usize = factors.iter().product();
            let (first, last) = match factors[..] {
                [_] | [0, ..] | [] => {
                    kinships.resize(kinships.len() + entries, [0; 2]);
                    continue;
                }
                [_, last] => (1, last),
                [first, .., last] => (first, last),
            };
            let (by_leading, by_ends) = (next_family, next_family + entries / last);
            kinships.extend(
                (0..entries).map(|at| [by_leading + at / last, by_ends + at * first / entries * last + at % last]),
            );
            next_family = by_ends + first * last;
        }
        kinships
    }
}

#[cfg(test)]
mod tests {
    tables!(ALL {
        FLAG = [2];
        PIECE = [2, 3, 4];
    });

    #[test]
    fn entries_are_numbered_in_turn_and_stay_in_their_table() {
        assert_eq!([FLAG.at([0]), FLAG.at([9]), PIECE.at([0, 0, 0]), PIECE.at([1, 0, 2])], [1, 2, 3, 17]);
        assert_eq!(usize::from(PIECE.at([7, 7, 7])) + 1, ALL.size());
    }

    #[test]
    fn kin_agree_in_all_but_the_last_factor_or_in_the_first_and_last() {
        let kinships = ALL.kinships();
        let shares = |values| {
            let [one, other] = [[1, 1, 1], values].map(|values| kinships[usize::from(PIECE.at(values))]);
            [one[0] == other[0], one[1] == other[1]]
        };
        assert_eq!((kinships.len(), kinships[2]), (ALL.size(), [0, 0]));
        assert_eq!([[1, 1, 3], [1, 2, 1], [0, 1, 1]].map(shares), [[true, false], [false, true], [false, false]]);
    }
}
