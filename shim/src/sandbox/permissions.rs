//! A file that the guest replaces keeps its permissions, and a read-only one is not replaced.
//!
//! The guest writes a new file and renames it over the old one. WASI has no permissions, so the
//! guest can neither see nor copy them. This takes the place of WASI's rename and does both. It
//! opens files only through the guest's own descriptors, and so reaches nothing that the guest cannot.

use std::fs::{File, Metadata};
use std::sync::Arc;
use wasmtime::StoreContextMut;
use wasmtime::component::{Linker, Resource};
use wasmtime_wasi::filesystem::{Descriptor, WasiFilesystemCtxView, WasiFilesystemView};
use wasmtime_wasi::p2::FsResult;
use wasmtime_wasi::p2::bindings::filesystem::types::{
    DescriptorFlags, ErrorCode, HostDescriptor, OpenFlags, PathFlags,
};

/// The version must be the one that wasmtime-wasi links, or the guest loses the other functions.
const INTERFACE: &str = "wasi:filesystem/types@0.2.12";
const RENAME: &str = "[method]descriptor.rename-at";

/// A folder and a path in it, for the file to rename and then for its new name.
type RenameArguments = (Resource<Descriptor>, String, Resource<Descriptor>, String);

/// Replaces the rename of a `linker` that has the file system already.
pub fn add_to_linker<T: WasiFilesystemView + 'static>(
    linker: &mut Linker<T>,
) -> wasmtime::Result<()> {
    linker.allow_shadowing(true);
    linker.instance(INTERFACE)?.func_wrap_async(
        RENAME,
        |mut store: StoreContextMut<'_, T>, arguments: RenameArguments| {
            Box::new(async move {
                let outcome: Result<(), ErrorCode> =
                    match rename(store.data_mut().filesystem(), arguments).await {
                        Ok(()) => Ok(()),
                        Err(error) => Err(error.downcast()?),
                    };
                Ok((outcome,))
            })
        },
    )?;
    linker.allow_shadowing(false);
    Ok(())
}

async fn rename(mut files: WasiFilesystemCtxView<'_>, arguments: RenameArguments) -> FsResult<()> {
    let (folder, path, new_folder, new_path) = arguments;
    if let Some(replaced) = open(&mut files, new_folder.rep(), &new_path).await
        && let Ok(replaced) = replaced.metadata()
    {
        if replaced.permissions().readonly() {
            return Err(ErrorCode::Access.into());
        }
        if let Some(file) = open(&mut files, folder.rep(), &path).await {
            inherit(&file, &replaced);
        }
    }
    HostDescriptor::rename_at(&mut files, folder, path, new_folder, new_path).await
}

/// `None` for all but a file that is there and can be read.
async fn open(files: &mut WasiFilesystemCtxView<'_>, folder: u32, path: &str) -> Option<Arc<File>> {
    let opened = HostDescriptor::open_at(
        files,
        Resource::new_borrow(folder),
        PathFlags::empty(),
        path.into(),
        OpenFlags::empty(),
        DescriptorFlags::READ,
    );
    let opened = opened.await.ok()?;
    match files.table.delete(opened).ok()? {
        Descriptor::File(file) => Some(file.file),
        Descriptor::Dir(_) => None,
    }
}

/// Only root may give a file away, and some file systems have no modes. Neither stops the write.
#[cfg(unix)]
fn inherit(file: &File, replaced: &Metadata) {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    /// Without set-user-ID and its like, which a write in place would clear too.
    const ACCESS_BITS: u32 = 0o777;

    let _ = fchown(file, None, Some(replaced.gid()));
    let _ = file.set_permissions(std::fs::Permissions::from_mode(replaced.mode() & ACCESS_BITS));
    let _ = fchown(file, Some(replaced.uid()), None);
}

/// On Windows, a new file takes its permissions from its folder.
#[cfg(not(unix))]
fn inherit(_: &File, _: &Metadata) {}
