//! Large tables, mapped straight from the system: zeroed as they are first touched, and given back when dropped.

#[cfg(target_family = "wasm")]
use heap::MmapMut;
#[cfg(not(target_family = "wasm"))]
use memmap2::MmapMut;
use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const WORDS_PER_PAGE: usize = 4096 / size_of::<u64>();

/// Words that threads share. The first begins a cache line.
pub struct Words {
    /// Taken from the mapping's mutable address, since the words are written through shared references.
    start: std::sync::atomic::AtomicPtr<AtomicU64>,
    mapping: MmapMut,
}

impl Words {
    /// `None` if that much memory cannot be had.
    pub fn zeroed(mebibytes: usize) -> Option<Self> {
        // The system would agree to pages that it cannot back, and kill us when we touch them.
        if free_mebibytes().is_some_and(|free| mebibytes > free) {
            return None;
        }
        let mut mapping = MmapMut::map_anon(mebibytes.max(1).checked_mul(1 << 20)?).ok()?;
        // Random access to small pages is much slower. A refusal costs nothing but that.
        #[cfg(target_os = "linux")]
        let _ = mapping.advise(memmap2::Advice::HugePage);
        Some(Self { start: mapping.as_mut_ptr().cast::<AtomicU64>().into(), mapping })
    }

    /// Makes the system supply every page of a new table now, and not while a clock runs.
    pub fn touch(&self) {
        self.iter().step_by(WORDS_PER_PAGE).for_each(|word| word.store(0, Relaxed));
    }

    /// A page that was never written is only read, and so still takes no memory.
    pub fn wipe(&mut self) {
        for page in bytemuck::cast_slice_mut::<u8, u64>(&mut self.mapping).chunks_mut(WORDS_PER_PAGE) {
            if page.iter().any(|&word| word != 0) {
                page.fill(0);
            }
        }
    }
}

impl Deref for Words {
    type Target = [AtomicU64];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is private, aligned, zeroed, and lives as long as `self`. While this borrow
        // lasts it is reached through atomics alone.
        unsafe { std::slice::from_raw_parts(self.start.load(Relaxed), self.mapping.len() / size_of::<u64>()) }
    }
}

/// The memory that can still be had, on systems that tell.
fn free_mebibytes() -> Option<usize> {
    let read = |path| std::fs::read_to_string(path).ok();
    let report = read("/proc/meminfo")?;
    let kibibytes: usize = report.split("MemAvailable:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    let container_bytes = read("/sys/fs/cgroup/memory.max").and_then(|limit| limit.trim().parse().ok());
    Some((kibibytes >> 10).min(container_bytes.unwrap_or(usize::MAX) >> 20))
}

/// WebAssembly maps no memory, so its heap stands in.
#[cfg(target_family = "wasm")]
mod heap {
    use std::ops::{Deref, DerefMut};

    /// As long as a cache line, and so aligned.
    type Line = wide::u64x8;
    const _: () = assert!(align_of::<Line>() == 64);

    pub struct MmapMut(Box<[Line]>);

    impl MmapMut {
        pub fn map_anon(bytes: usize) -> Result<Self, ()> {
            bytemuck::try_zeroed_slice_box(bytes / size_of::<Line>()).map(Self)
        }
    }

    impl Deref for MmapMut {
        type Target = [u8];

        fn deref(&self) -> &[u8] {
            bytemuck::cast_slice(&self.0)
        }
    }

    impl DerefMut for MmapMut {
        fn deref_mut(&mut self) -> &mut [u8] {
            bytemuck::cast_slice_mut(&mut self.0)
        }
    }
}
