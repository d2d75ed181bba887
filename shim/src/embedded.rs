//! What the build script made, and the manifest that runs it on Spin.

macro_rules! built {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

/// The component as WebAssembly, for other hosts.
pub static COMPONENT: &[u8] = built!("libretranslate-mcp-component.wasm");
/// The component that presents Spin's variables as the environment.
pub static SPIN_BRIDGE: &[u8] = built!("spin-bridge.wasm");
/// The manifest that `export` starts from.
pub static SPIN_MANIFEST: &str = include_str!("../../spin.toml");

/// Code that runs where it lies must start on a page, and 64 KiB is the largest page in use. Other
/// systems copy the code, and a Windows executable cannot hold such an alignment.
#[repr(C)]
#[cfg_attr(target_os = "linux", repr(align(65536)))]
struct PageAligned<T>(T);

/// On Linux it lies among the binary's own code and runs from there, so that a start copies
/// nothing and only the pages in use take memory.
#[allow(unsafe_code, reason = "the section holds only read-only bytes")]
#[cfg_attr(target_os = "linux", unsafe(link_section = ".text.component"))]
static MACHINE_CODE: PageAligned<[u8; built!("libretranslate-mcp-component.cwasm").len()]> =
    PageAligned(*built!("libretranslate-mcp-component.cwasm"));

/// The component as machine code, for the sandbox.
#[allow(unsafe_code, reason = "the bytes are the build script's own")]
pub fn code() -> crate::sandbox::Code {
    // SAFETY: `precompile` made these bytes, and on Linux their section is executable.
    unsafe { crate::sandbox::Code::new(&MACHINE_CODE.0, cfg!(target_os = "linux")) }
}
