//! The clock of a search. WebAssembly has none in its standard library, so there the adapter supplies the time.

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;
#[cfg(target_family = "wasm")]
pub use supplied::Instant;

#[cfg(target_family = "wasm")]
mod supplied {
    use std::time::Duration;

    // SAFETY: `adapters/wasm` defines it with this signature.
    unsafe extern "Rust" {
        safe fn time_since_start() -> Duration;
    }

    #[derive(Clone, Copy, Debug)]
    pub struct Instant(Duration);

    impl Instant {
        pub fn now() -> Self {
            Self(time_since_start())
        }

        pub fn elapsed(&self) -> Duration {
            time_since_start().saturating_sub(self.0)
        }
    }
}
