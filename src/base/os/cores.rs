//! Pinning to cores, which only Linux offers in the form that the referee needs: a child inherits its parent thread's.

use std::fs::{self, File, TryLockError};
use std::io;

/// A logical core.
pub struct Core {
    number: usize,
    /// The system's own folder for the core. It serves as a lock that all users share, and that leaves no file behind.
    folder: Option<File>,
}

impl Core {
    /// Claims the core for as long as this lives. False if another run of ours has it.
    pub fn claim(&self) -> bool {
        !matches!(self.folder.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock)))
    }
}

/// The cores that this thread may run on: one of each physical core, and only then their siblings.
pub fn usable_cores() -> io::Result<impl Iterator<Item = Core>> {
    let folder = |number| format!("/sys/devices/system/cpu/cpu{number}");
    let mut numbers = system::allowed()?;
    let siblings = |number| fs::read_to_string(folder(number) + "/topology/thread_siblings_list").ok();
    let families: Vec<_> = numbers.iter().map(|&number| (number, siblings(number))).collect();
    numbers.sort_by_cached_key(|&number| {
        let own = siblings(number);
        families.iter().filter(|(other, family)| *other < number && *family == own).count()
    });
    Ok(numbers.into_iter().map(move |number| Core { number, folder: File::open(folder(number)).ok() }))
}

/// Keeps this thread, and all that it starts from now on, to these cores.
pub fn pin_thread(cores: &[Core]) -> io::Result<()> {
    system::allow(cores.iter().map(|core| core.number))
}

#[cfg(target_os = "linux")]
mod system {
    use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};
    use nix::unistd::Pid;
    use std::io;

    const THIS_THREAD: Pid = Pid::from_raw(0);

    pub fn allowed() -> io::Result<Vec<usize>> {
        let set = sched_getaffinity(THIS_THREAD)?;
        Ok((0..CpuSet::count()).filter(|&number| set.is_set(number) == Ok(true)).collect())
    }

    pub fn allow(mut numbers: impl Iterator<Item = usize>) -> io::Result<()> {
        let mut set = CpuSet::new();
        numbers.try_for_each(|number| set.set(number))?;
        Ok(sched_setaffinity(THIS_THREAD, &set)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::io;

    pub fn allowed() -> io::Result<Vec<usize>> {
        Err(io::Error::other("engines can be pinned on Linux only"))
    }

    pub fn allow(_: impl Iterator<Item = usize>) -> io::Result<()> {
        allowed().map(drop)
    }
}
