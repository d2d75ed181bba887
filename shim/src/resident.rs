//! Lets go of the pages of code that only this program's start needed.
//!
//! Linux maps a program 64 KiB at a time and never unmaps it while memory is free. So the code that
//! parsed the flags and loaded the component would count as this process's memory all day. The pages
//! stay in the system's cache, and those that calls need come back by themselves.

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "only the C library offers this")]
pub fn release_startup_pages() {
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap_or_default();
    for code in maps.lines().filter_map(code_from_a_file) {
        let start = std::ptr::without_provenance_mut(code.start);
        // SAFETY: this mapping is read-only and comes from a file, which gives the same bytes again.
        unsafe { libc::madvise(start, code.len(), libc::MADV_DONTNEED) };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn release_startup_pages() {}

/// The addresses in a `line` of the process's maps, if that is the code of the program or of a library.
/// The linker's symbols for the ends of the program will not do: there are gaps between its segments,
/// and the heap may lie in one.
#[cfg(target_os = "linux")]
fn code_from_a_file(line: &str) -> Option<std::ops::Range<usize>> {
    let (addresses, rest) = line.split_once(" r-xp ")?;
    let (start, end) = addresses.split_once('-')?;
    let range = usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?;
    rest.contains('/').then_some(range)
}
