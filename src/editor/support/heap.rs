//! Keeping glibc's allocator from holding on to far more memory than is in use.

#![expect(unsafe_code, reason = "its settings have no safe interface")]

/// What an old version of a large map has freed would otherwise stay with the process.
pub fn give_back() {
    // SAFETY: it takes no pointers, and locks what it works on.
    unsafe { libc::malloc_trim(0) };
}

/// Before any other thread is started. Left to itself it reserves 64 MB of addresses for each thread, and never gives up
/// those of its heaps. To do otherwise is slower, so that is only asked for under a limit such as `ulimit -v` sets.
pub fn fit_to_limits() {
    /// In bytes: a row of a layer of the largest maps.
    const GIVEN_BACK_FROM: i32 = 16 << 10;
    let is_limited = |resource| {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: it writes only to `limit`.
        unsafe { libc::getrlimit(resource, &mut limit) };
        limit.rlim_cur != libc::RLIM_INFINITY
    };
    if is_limited(libc::RLIMIT_AS) || is_limited(libc::RLIMIT_DATA) {
        // SAFETY: it takes no pointers, and no other thread is allocating.
        unsafe {
            libc::mallopt(libc::M_ARENA_MAX, 1);
            libc::mallopt(libc::M_MMAP_THRESHOLD, GIVEN_BACK_FROM);
        }
    }
}
