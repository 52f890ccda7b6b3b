//! One rating for each of several engines: the Bradley–Terry model, fitted by Newton's method.

use super::{ELO_SCALE, Pentanomial, Z_95, expected_score};

/// The pairs between two engines, from the side of the first.
#[derive(Clone, Copy, Debug)]
pub struct Encounter {
    pub engines: [usize; 2],
    pub pairs: Pentanomial,
}

/// Elo above the mean of all rated engines.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Rating {
    pub elo: f64,
    /// Half the 95 % interval.
    pub error: f64,
}

type Matrix = Vec<Vec<f64>>;

/// Rates engines `0..count`. One that no chain of encounters links to the first encounter has no rating.
///
/// Each encounter gets one extra drawn game, which keeps the rating of an engine that won everything finite.
pub fn ratings(count: usize, encounters: &[Encounter]) -> Vec<Option<Rating>> {
    let played: Vec<&Encounter> = encounters.iter().filter(|encounter| encounter.pairs.pairs() > 0).collect();
    let rated = linked_engines(&played);
    let place = |engine: usize| rated.iter().position(|&other| other == engine);
    let renumbered = |old: &&Encounter| {
        Some(Encounter { engines: [place(old.engines[0])?, place(old.engines[1])?], pairs: old.pairs })
    };
    let fitted = fit(rated.len(), &played.iter().filter_map(renumbered).collect::<Vec<_>>());
    (0..count).map(|engine| place(engine).map(|place| fitted[place])).collect()
}

fn linked_engines(played: &[&Encounter]) -> Vec<usize> {
    let mut linked: Vec<usize> = played.first().map(|first| first.engines[0]).into_iter().collect();
    let mut visited = 0;
    while let Some(&engine) = linked.get(visited) {
        for other in played.iter().filter(|one| one.engines.contains(&engine)).flat_map(|one| one.engines) {
            if !linked.contains(&other) {
                linked.push(other);
            }
        }
        visited += 1;
    }
    linked
}

fn fit(count: usize, encounters: &[Encounter]) -> Vec<Rating> {
    let expected = |elo: &[f64], one: &Encounter| expected_score(elo[one.engines[0]] - elo[one.engines[1]]);
    let games = |one: &Encounter| 2.0 * one.pairs.pairs() as f64 + 1.0;
    let mut elo = vec![0.0; count];
    let mut sensitivity = Matrix::new();
    for _ in 0..200 {
        // Moving every rating alike changes nothing. The matrix of ones pins their mean, so that an inverse exists.
        let mut information = vec![vec![1.0; count]; count];
        let mut surplus = vec![0.0; count];
        for one in encounters {
            let (chance, [first, second]) = (expected(&elo, one), one.engines);
            let weight = (games(one) * chance * (1.0 - chance)).max(1e-9);
            information[first][first] += weight;
            information[second][second] += weight;
            information[first][second] -= weight;
            information[second][first] -= weight;
            let points = one.pairs.score().unwrap_or(0.5) * (games(one) - 1.0) + 0.5;
            surplus[first] += points - games(one) * chance;
            surplus[second] -= points - games(one) * chance;
        }
        sensitivity = inverse(information);
        let step: Vec<f64> = sensitivity.iter().map(|row| row.iter().zip(&surplus).map(|(a, b)| a * b).sum()).collect();
        let longest = step.iter().fold(0.0, |longest: f64, part| longest.max(part.abs()));
        elo.iter_mut().zip(step).for_each(|(elo, part)| *elo += ELO_SCALE * part / longest.max(1.0));
        if longest < 1e-10 {
            break;
        }
    }
    // The variance of each encounter's points is measured on its pairs, so draws and paired openings narrow the interval.
    // The extra game counts as a toss of a coin, so that a perfect score gets a wide one.
    let variance_through = |row: &[f64], one: &Encounter| {
        let (chance, effect) = (expected(&elo, one), row[one.engines[0]] - row[one.engines[1]]);
        effect * effect * (4.0 * one.pairs.squares_about(chance) + 0.25)
    };
    let error = |row: &[f64]| encounters.iter().map(|one| variance_through(row, one)).sum::<f64>().sqrt();
    elo.iter().zip(&sensitivity).map(|(&elo, row)| Rating { elo, error: Z_95 * ELO_SCALE * error(row) }).collect()
}

/// Gauss–Jordan elimination in place. The matrix is positive definite, so no pivot is zero.
fn inverse(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}
