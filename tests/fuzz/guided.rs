//! The fuzz targets under libFuzzer, for `scripts/fuzz.sh`.
//!
//! `FUZZ_TARGET` names the target, and its seeds are written to the folder `FUZZ_CORPUS`. With no target it lists them.
#![no_main]

mod targets;

use std::sync::LazyLock;
use targets::*;

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        TARGETS.iter().for_each(|target| println!("{}", target.name));
        std::process::exit(if name.is_empty() { 0 } else { 2 })
    })
});

fn write_seeds() {
    for (number, seed) in (TARGET.seeds)().iter().enumerate() {
        if let Some(corpus) = std::env::var_os("FUZZ_CORPUS") {
            std::fs::write(std::path::Path::new(&corpus).join(format!("seed-{number}")), seed).unwrap();
        }
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |input: &[u8]| {
    (TARGET.read)(input);
});
