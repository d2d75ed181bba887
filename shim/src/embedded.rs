//! What the build script made, and the manifest that runs it on Spin.

macro_rules! built {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

pub static COMPONENT: &[u8] = built!("libretranslate-mcp-component.wasm");
pub static SPIN_BRIDGE: &[u8] = built!("spin-bridge.wasm");
pub static SPIN_MANIFEST: &str = include_str!("../../spin.toml");

/// The largest page size in use.
#[repr(C, align(65536))]
struct PageAligned<T>(T);

/// On Linux it lies among the binary's own code and runs from there, so that a start copies
/// nothing and only the pages in use take memory.
#[allow(unsafe_code, reason = "the section holds only read-only bytes")]
#[cfg_attr(target_os = "linux", unsafe(link_section = ".text.component"))]
static MACHINE_CODE: PageAligned<[u8; built!("libretranslate-mcp-component.cwasm").len()]> =
    PageAligned(*built!("libretranslate-mcp-component.cwasm"));

#[allow(unsafe_code, reason = "the bytes are the build script's own")]
pub fn code() -> crate::sandbox::Code {
    // SAFETY: `precompile` made these bytes, and on Linux their section is executable.
    unsafe { crate::sandbox::Code::new(&MACHINE_CODE.0, cfg!(target_os = "linux")) }
}
