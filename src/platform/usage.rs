//! The CPU time and the memory that processes use.

use std::time::Duration;

/// Of all our threads, without child processes.
pub fn cpu_time() -> Duration {
    let mut time = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: the pointer is to a live `timespec`, which is all that the call writes to.
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &raw mut time) };
    Duration::new(
        time.tv_sec.unsigned_abs(),
        time.tv_nsec.try_into().unwrap_or(0),
    )
}

/// How much of a process's memory is in RAM.
#[cfg(not(target_os = "macos"))]
pub(super) fn resident_bytes(process: libc::pid_t) -> Option<u64> {
    let sizes = std::fs::read_to_string(format!("/proc/{process}/statm")).ok()?;
    let pages: u64 = sizes.split(' ').nth(1)?.parse().ok()?;
    // SAFETY: the call touches no memory.
    let page_size = unsafe { libc::sysconf(libc::_SC_PAGESIZE) };
    pages.checked_mul(page_size.try_into().ok()?)
}

/// How much of a process's memory is in RAM.
#[cfg(target_os = "macos")]
pub(super) fn resident_bytes(process: libc::pid_t) -> Option<u64> {
    let mut info = std::mem::MaybeUninit::<libc::proc_taskinfo>::zeroed();
    let size = libc::c_int::try_from(size_of::<libc::proc_taskinfo>()).ok()?;
    let buffer = info.as_mut_ptr().cast();
    // SAFETY: `buffer` is valid for writing `size` bytes.
    let written = unsafe { libc::proc_pidinfo(process, libc::PROC_PIDTASKINFO, 0, buffer, size) };
    // SAFETY: every field is an integer, and all were zeroed.
    (written == size).then_some(unsafe { info.assume_init() }.pti_resident_size)
}
