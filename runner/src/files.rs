//! Writing a file so that an interruption leaves either the old contents or the new.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// A file could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {path}: {cause}")]
pub struct WriteError {
    /// The file.
    pub path: PathBuf,
    /// What the system said.
    pub cause: io::Error,
}

/// Writes `contents` to `path`, and makes its folder if need be.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
    replace_with(path, |draft| fs::write(draft, contents))
}

/// Has `write` fill a hidden file beside `path`, which then takes its place.
pub(crate) fn replace_with(
    path: &Path,
    write: impl FnOnce(&Path) -> io::Result<()>,
) -> Result<(), WriteError> {
    let replace = || {
        let existing = fs::metadata(path).ok();
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return write(path);
        }
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().ok_or(io::ErrorKind::InvalidInput)?;
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        let draft = builder.prefix(".tickorder-").make_in(folder, |at| fs::File::create_new(at))?;
        write(draft.path())?;
        if let Some(existing) = existing {
            fs::set_permissions(draft.path(), existing.permissions())?;
        }
        draft.persist(&target).map(drop).map_err(|error| error.error)
    };
    replace().map_err(|cause| WriteError { path: path.into(), cause })
}
