//! The files of a folder that some format might read.

use crate::catalog::{self, Format};
use crate::folder::Folder;
use crate::project::walk::{Route, Walk};

pub fn locale_files(folder: &Folder) -> Walk {
    let mut walk = Route::everywhere().walk(folder).unwrap_or_default();
    walk.files.retain(|path| formats_of(path).next().is_some());
    walk
}

pub fn formats_of(path: &str) -> impl Iterator<Item = &'static dyn Format> {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    catalog::formats().filter(move |format| format.extensions().contains(&extension))
}
