//! Lets go of the pages of this program that only its start needed.
//!
//! Linux maps a program 64 KiB at a time and never unmaps it while memory is free. So the code that
//! parsed the flags and loaded the component would count as this process's memory all day. The pages
//! stay in the system's cache, and those that calls need come back by themselves.

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "only the C library offers this")]
pub fn release_startup_pages() {
    unsafe extern "C" {
        /// The linker puts the program's code, and nothing writable, between these two.
        static __executable_start: u8;
        static etext: u8;
    }
    let start = &raw const __executable_start;
    let length = (&raw const etext).addr() - start.addr();
    // The last page may be shared with data, so it stays. No page is larger than this.
    let whole_pages = length - length % (64 << 10);
    // SAFETY: these pages are never written, so the file gives the same bytes again.
    unsafe { libc::madvise(start.cast_mut().cast(), whole_pages, libc::MADV_DONTNEED) };
}

#[cfg(not(target_os = "linux"))]
pub fn release_startup_pages() {}
