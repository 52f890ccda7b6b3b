//! Run-time choice of instructions, since `cargo install` builds for the oldest CPU of a family.

/// Runs `work` compiled for AVX2, BMI2 and POPCNT where the CPU has them.
///
/// Only code inlined into `work` gains, so mark the closure and its hot callees `#[inline(always)]`.
#[inline(always)]
pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if has_x86_64_v3() {
        // SAFETY: the CPU has every feature that the function is compiled for.
        return unsafe { with_x86_64_v3(work) };
    }
    work()
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn has_x86_64_v3() -> bool {
    use std::arch::is_x86_feature_detected as has;
    static PRESENT: std::sync::LazyLock<bool> =
        std::sync::LazyLock::new(|| has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt"));
    *PRESENT
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_x86_64_v3<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Begins to fetch a value into the cache.
#[inline(always)]
pub fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has the instruction, and it reads nothing that the program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_value).cast());
    }
}
