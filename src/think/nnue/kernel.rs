//! The network's arithmetic, in plain Rust and for each kind of vector unit. All of it wraps, so that
//! every kernel gives the same bits for any file.

use super::{BLOCK, Block, HIDDEN_ONE};

#[derive(Clone, Copy)]
pub struct Layers<'a> {
    pub weights: &'a [Block],
    pub output_weights: &'a [Block],
}

type Forward = unsafe fn(Layers, &mut [Block], &[u16], &[u16]) -> i32;

/// A kernel that this CPU can run.
#[derive(Clone, Copy)]
pub struct Kernel {
    name: &'static str,
    forward: Forward,
}

impl Kernel {
    pub const PORTABLE: Kernel = Kernel { name: "portable", forward: portable };

    /// The kernels of this CPU, slowest first.
    pub fn available() -> Vec<Kernel> {
        let mut kernels = vec![Self::PORTABLE];
        #[cfg(target_arch = "x86_64")]
        {
            if is_x86_feature_detected!("avx2") {
                kernels.push(Kernel { name: "avx2", forward: x86::avx2 });
            }
            if is_x86_feature_detected!("avx512bw") {
                kernels.push(Kernel { name: "avx512", forward: x86::avx512 });
            }
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("neon") {
            kernels.push(Kernel { name: "neon", forward: arm::neon });
        }
        #[cfg(target_feature = "simd128")]
        kernels.push(Kernel { name: "simd128", forward: wasm::simd128 });
        kernels
    }

    pub fn fastest() -> Kernel {
        Self::available().pop().unwrap_or(Self::PORTABLE)
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    /// Adds and removes rows of weights in `hidden`, and returns the sum of `weight * clip(hidden)²`.
    #[inline(always)]
    pub fn forward(self, layers: Layers, hidden: &mut [Block], added: &[u16], removed: &[u16]) -> i32 {
        // SAFETY: a kernel's only demand is its CPU feature, and `available` made it after finding that.
        unsafe { (self.forward)(layers, hidden, added, removed) }
    }
}

fn portable(layers: Layers, hidden: &mut [Block], added: &[u16], removed: &[u16]) -> i32 {
    let (blocks, mut sum) = (hidden.len(), 0i32);
    for (block, (stored, output_weights)) in hidden.iter_mut().zip(layers.output_weights).enumerate() {
        let mut values = stored.0;
        for &row in added {
            let weights = &layers.weights[usize::from(row) * blocks + block].0;
            (0..BLOCK).for_each(|unit| values[unit] = values[unit].wrapping_add(weights[unit]));
        }
        for &row in removed {
            let weights = &layers.weights[usize::from(row) * blocks + block].0;
            (0..BLOCK).for_each(|unit| values[unit] = values[unit].wrapping_sub(weights[unit]));
        }
        stored.0 = values;
        for (value, weight) in values.into_iter().zip(output_weights.0) {
            let clipped = value.clamp(0, HIDDEN_ONE);
            sum = sum.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
        }
    }
    sum
}

const _: () = assert!(super::MAX_HIDDEN == 4 * BLOCK, "the vector kernels have a case for each size of layer");

/// Writes the body of a vector kernel from the few operations in which they differ.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! vector_kernel {
    ($name:ident, $feature:literal, [$vector:ty; $count:literal], $add:ident, $subtract:ident, $zero:expr, $accumulate:expr) => {
        #[target_feature(enable = $feature)]
        pub fn $name(layers: Layers, hidden: &mut [Block], added: &[u16], removed: &[u16]) -> i32 {
            #[inline(always)]
            fn vectors<const BLOCKS: usize>(blocks: &[Block]) -> [[$vector; $count]; BLOCKS] {
                let blocks = &blocks[..BLOCKS];
                std::array::from_fn(|block| bytemuck::cast(blocks[block].0))
            }

            /// `BLOCKS` blocks from `FIRST` on, of a layer that has `ALL`. So few stay in registers.
            #[target_feature(enable = $feature)]
            fn part<const FIRST: usize, const BLOCKS: usize, const ALL: usize>(
                layers: Layers,
                hidden: &mut [Block],
                added: &[u16],
                removed: &[u16],
            ) -> i32 {
                let rows = layers.weights.as_chunks::<ALL>().0;
                let output_weights = &layers.output_weights[FIRST..];
                let hidden = &mut hidden[FIRST..];
                let mut values = vectors::<BLOCKS>(hidden);
                let mut apply = |row: u16, adds: bool| {
                    let weights = vectors::<BLOCKS>(&rows[usize::from(row)][FIRST..]);
                    for (value, &weight) in values.as_flattened_mut().iter_mut().zip(weights.as_flattened()) {
                        *value = if adds { $add(*value, weight) } else { $subtract(*value, weight) };
                    }
                };
                // Most rows come in pairs, and one loop for both has half the branches.
                let pairs = added.len().min(removed.len());
                for (&more, &less) in added.iter().zip(removed) {
                    apply(more, true);
                    apply(less, false);
                }
                for &more in &added[pairs..] {
                    apply(more, true);
                }
                for &less in &removed[pairs..] {
                    apply(less, false);
                }
                // Storing first leaves registers free for the sum.
                for block in 0..BLOCKS {
                    hidden[block].0 = bytemuck::cast(values[block]);
                }
                let (mut sums, weights) = ($zero, vectors::<BLOCKS>(output_weights));
                for (&value, &weight) in values.as_flattened().iter().zip(weights.as_flattened()) {
                    sums = $accumulate(sums, value, weight);
                }
                bytemuck::cast_slice(&[sums]).iter().fold(0, |sum: i32, &lane| sum.wrapping_add(lane))
            }
            match hidden.len() {
                1 => part::<0, 1, 1>(layers, hidden, added, removed),
                2 => part::<0, 2, 2>(layers, hidden, added, removed),
                3 => part::<0, 2, 3>(layers, hidden, added, removed)
                    .wrapping_add(part::<2, 1, 3>(layers, hidden, added, removed)),
                _ => part::<0, 2, 4>(layers, hidden, added, removed)
                    .wrapping_add(part::<2, 2, 4>(layers, hidden, added, removed)),
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Block, HIDDEN_ONE, Layers};
    use std::arch::x86_64::*;

    vector_kernel!(
        avx2,
        "avx2",
        [__m256i; 4],
        _mm256_add_epi16,
        _mm256_sub_epi16,
        _mm256_setzero_si256(),
        |sums, value, weight| {
            let clipped =
                _mm256_min_epi16(_mm256_max_epi16(value, _mm256_setzero_si256()), _mm256_set1_epi16(HIDDEN_ONE));
            _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weight), clipped))
        }
    );

    vector_kernel!(
        avx512,
        "avx512bw",
        [__m512i; 2],
        _mm512_add_epi16,
        _mm512_sub_epi16,
        _mm512_setzero_si512(),
        |sums, value, weight| {
            let clipped =
                _mm512_min_epi16(_mm512_max_epi16(value, _mm512_setzero_si512()), _mm512_set1_epi16(HIDDEN_ONE));
            _mm512_add_epi32(sums, _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weight), clipped))
        }
    );
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use super::{Block, HIDDEN_ONE, Layers};
    use std::arch::aarch64::*;

    vector_kernel!(neon, "neon", [int16x8_t; 8], vaddq_s16, vsubq_s16, vdupq_n_s32(0), |sums, value, weight| {
        let clipped = vminq_s16(vmaxq_s16(value, vdupq_n_s16(0)), vdupq_n_s16(HIDDEN_ONE));
        let weighted = vmulq_s16(clipped, weight);
        vmlal_high_s16(vmlal_s16(sums, vget_low_s16(weighted), vget_low_s16(clipped)), weighted, clipped)
    });
}

/// It takes one block at a time, which is all that the registers hold.
#[cfg(target_feature = "simd128")]
mod wasm {
    use super::{Block, HIDDEN_ONE, Layers};
    use std::arch::wasm32::*;

    /// Written out, since this target is optimised for size.
    macro_rules! lanes {
        ($operation:ident($one:expr, $other:expr)) => { lanes!($operation, $one, $other, 0 1 2 3 4 5 6 7) };
        ($operation:ident, $one:expr, $other:expr, $($lane:literal)*) => {{
            let (one, other): ([v128; 8], [v128; 8]) = ($one, bytemuck::cast($other.0));
            [$($operation(one[$lane], other[$lane])),*]
        }};
    }

    #[inline(always)]
    fn weighted_squares(value: v128, weight: v128) -> v128 {
        let clipped = i16x8_min(i16x8_max(value, i16x8_splat(0)), i16x8_splat(HIDDEN_ONE));
        i32x4_dot_i16x8(i16x8_mul(clipped, weight), clipped)
    }

    pub fn simd128(layers: Layers, hidden: &mut [Block], added: &[u16], removed: &[u16]) -> i32 {
        let (blocks, pairs, mut sums) = (hidden.len(), added.len().min(removed.len()), i32x4_splat(0));
        for (block, (stored, output_weights)) in hidden.iter_mut().zip(layers.output_weights).enumerate() {
            let weights = |row: u16| &layers.weights[usize::from(row) * blocks + block];
            let mut values = bytemuck::cast(stored.0);
            for (&more, &less) in added.iter().zip(removed) {
                values = lanes!(i16x8_add(values, weights(more)));
                values = lanes!(i16x8_sub(values, weights(less)));
            }
            for &more in &added[pairs..] {
                values = lanes!(i16x8_add(values, weights(more)));
            }
            for &less in &removed[pairs..] {
                values = lanes!(i16x8_sub(values, weights(less)));
            }
            stored.0 = bytemuck::cast(values);
            sums =
                lanes!(weighted_squares(values, output_weights)).into_iter().fold(sums, |sum, it| i32x4_add(sum, it));
        }
        bytemuck::cast::<_, [i32; 4]>(sums).into_iter().fold(0, i32::wrapping_add)
    }
}
