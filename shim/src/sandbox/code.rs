//! A component that was compiled ahead of time.
#![allow(unsafe_code, reason = "wasmtime runs compiled code without checking it")]

use std::ptr::NonNull;
use std::sync::Arc;
use wasmtime::component::Component;
use wasmtime::{Config, CustomCodeMemory, Engine};

#[derive(Clone, Copy)]
pub struct Code {
    bytes: &'static [u8],
    is_executable: bool,
}

impl Code {
    /// # Safety
    /// `bytes` must come from `precompile::compile`. If `is_executable`, they must lie in executable
    /// memory, where they then run without being copied.
    pub unsafe fn new(bytes: &'static [u8], is_executable: bool) -> Self {
        Self { bytes, is_executable }
    }

    pub(super) fn load(self) -> wasmtime::Result<Component> {
        let mut config = Config::new();
        // Instances are reused, so a copy-on-write image would cost a start more than it saves.
        config.epoch_interruption(true).memory_init_cow(false).wasm_backtrace_max_frames(None);
        if !self.is_executable {
            // SAFETY: as promised to `new`.
            return unsafe { Component::deserialize(&Engine::new(&config)?, self.bytes) };
        }
        config.with_custom_code_memory(Some(Arc::new(AlreadyExecutable)));
        // SAFETY: as promised to `new`, and the bytes are static.
        unsafe { Component::deserialize_raw(&Engine::new(&config)?, NonNull::from(self.bytes)) }
    }
}

struct AlreadyExecutable;

impl CustomCodeMemory for AlreadyExecutable {
    fn required_alignment(&self) -> usize {
        1
    }

    fn publish_executable(&self, _: *const u8, _: usize) -> wasmtime::Result<()> {
        Ok(())
    }

    fn unpublish_executable(&self, _: *const u8, _: usize) -> wasmtime::Result<()> {
        Ok(())
    }
}
