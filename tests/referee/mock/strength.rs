//! Five options with known best values, for `tune`. The further they are off, the sooner the mock reports a lost game.

use quintile::internal::base::rng::mix;

/// The name, the declaration, the width of the range and the best value.
const OPTIONS: [(&str, &str, f64, f64); 5] = [
    ("Pawn", "spin default 100 min 0 max 200", 200.0, 140.0),
    ("Late Moves", "spin default 5 min 0 max 20", 20.0, 6.0),
    ("Bias", "spin default 0 min -500 max 500", 1000.0, -150.0),
    ("Greed", "spin default 0.5 min 0.1 max 0.9", 0.8, 0.65),
    ("Scale", "string default 1.0", 4.0, 1.5),
];

pub struct Strength([f64; 5]);

impl Strength {
    pub fn best() -> Self {
        Self(OPTIONS.map(|(.., best)| best))
    }

    pub fn declarations() -> String {
        OPTIONS.map(|(name, declaration, ..)| format!("option name {name} type {declaration}")).join("\n")
    }

    pub fn set(&mut self, name: &str, value: &str) {
        if let Some(place) = OPTIONS.iter().position(|option| option.0 == name) {
            self.0[place] = value.parse().unwrap();
        }
    }

    /// A fifth of a range of error in one option nearly doubles the odds of that.
    pub fn gives_up(&self, position_hash: u64) -> bool {
        let errors = OPTIONS.iter().zip(self.0).map(|((.., width, best), value)| ((value - best) / width).powi(2));
        let odds = 0.1 + 2.0 * errors.sum::<f64>();
        let luck = self.0.iter().fold(position_hash, |hash, value| mix(hash ^ value.to_bits()));
        (luck as f64 / u64::MAX as f64) < odds / (1.0 + odds)
    }
}
