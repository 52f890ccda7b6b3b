//! The fuzz targets, briefly and repeatably. `scripts/fuzz.sh` runs them at length, guided by coverage.

mod targets;

use quintile::internal::base::rng::Rng;
use std::panic::{AssertUnwindSafe, catch_unwind};
use targets::*;

fn mutated(seed: &[u8], rng: &mut Rng) -> Vec<u8> {
    const PIECES: [&[u8]; 10] =
        [b"0", b"9", b"-1", b"4294967296", b" ", b"\n", b"/", b"\"", b"\xFF", "\u{202E}".as_bytes()];
    let mut bytes = seed.to_vec();
    for _ in 0..=rng.below(3) {
        let (start, from) = (rng.below(bytes.len() + 1), rng.below(seed.len()));
        let end = bytes.len().min(start + rng.below(3));
        let copied = &seed[from..seed.len().min(from + rng.below(9))];
        bytes.splice(start..end, PIECES.get(rng.below(2 * PIECES.len())).unwrap_or(&copied).iter().copied());
    }
    bytes
}

#[test]
fn every_seed_is_accepted_and_no_change_to_it_causes_a_panic() {
    for target in &*TARGETS {
        let (seeds, mut rng) = ((target.seeds)(), Rng::new(1));
        for seed in &seeds {
            assert!((target.read)(seed), "{} refused {}", target.name, seed.escape_ascii());
        }
        for seed in seeds.iter().cycle().take(500) {
            let input = mutated(seed, &mut rng);
            assert!(
                catch_unwind(AssertUnwindSafe(|| (target.read)(&input))).is_ok(),
                "{}: {}",
                target.name,
                input.escape_ascii()
            );
        }
    }
}
