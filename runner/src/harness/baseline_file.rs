//! A baseline on disk, which several threads and processes may update at once.

use std::{
    fs::{self, File},
    io,
    path::{self, Path},
};

use super::HarnessError;
use crate::{
    files::write_atomically,
    grade::{Baseline, BaselineError},
};

pub(super) fn read(path: &Path) -> Result<Baseline, BaselineError> {
    match Baseline::open(path) {
        Err(BaselineError::Missing(_)) => Ok(Baseline::default()),
        other => other,
    }
}

/// Applies `change` to what the file holds now, so that no other test's entry is lost.
pub(super) fn edit(path: &Path, change: impl FnOnce(&mut Baseline)) -> Result<(), HarnessError> {
    let _lock = lock_folder(path).map_err(|error| HarnessError::Lock(path.into(), error))?;
    let mut baseline = read(path)?;
    let before = baseline.to_string();
    change(&mut baseline);
    if baseline.to_string() != before {
        // Tests end in any order, which should not show in the file.
        baseline.sort();
        write_atomically(path, baseline.to_string())?;
    }
    Ok(())
}

/// The file itself is replaced by each write, and a lock on it would be left behind.
fn lock_folder(file: &Path) -> io::Result<File> {
    let file = path::absolute(file)?;
    let folder = file.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let folder = File::open(folder)?;
    folder.lock()?;
    Ok(folder)
}
