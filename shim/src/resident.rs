//! Lets go of the pages of this program that only its start needed.
//!
//! Linux maps a program 64 KiB at a time and never unmaps it while memory is free. So the code that
//! parsed the flags and loaded the component would count as this process's memory all day. The pages
//! stay in the system's cache, and those that calls need come back by themselves.

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "only the C library offers this")]
pub fn release_startup_pages() {
    if let Some(code) = own_code() {
        let start = std::ptr::without_provenance_mut(code.start);
        // SAFETY: this mapping is read-only and comes from a file, which gives the same bytes again.
        unsafe { libc::madvise(start, code.len(), libc::MADV_DONTNEED) };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn release_startup_pages() {}

/// The mapping that holds this function. The linker's symbols for the ends of the program will not
/// do: there are gaps between its segments, and the heap may lie in one.
#[cfg(target_os = "linux")]
fn own_code() -> Option<std::ops::Range<usize>> {
    let here = (own_code as *const ()).addr();
    let maps = std::fs::read_to_string("/proc/self/maps").ok()?;
    maps.lines().find_map(|line| {
        let (addresses, rest) = line.split_once(" r-xp ")?;
        let (start, end) = addresses.split_once('-')?;
        let range = usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?;
        let has_file = rest.contains('/');
        (has_file && range.contains(&here)).then_some(range)
    })
}
