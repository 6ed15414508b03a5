//! The files that make up a suite.

use std::{
    borrow::Cow,
    fs,
    path::{MAIN_SEPARATOR, Path},
};

use walkdir::{DirEntry, WalkDir};

use crate::LoadError;

/// The folder of a suite that holds its scripts.
pub const CASES_FOLDER: &str = "cases";
/// The folder of a suite that holds its snapshots.
pub const EXPECTED_FOLDER: &str = "expected";
/// Where a suite keeps its rules.
pub const RULES_FILE: &str = "cases/rules.toml";

/// One file, read from disk or embedded in the program.
#[derive(Clone, Debug)]
pub struct File {
    /// Relative to the suite's folder, with forward slashes.
    pub path: Cow<'static, str>,
    /// Its contents.
    pub bytes: Cow<'static, [u8]>,
}

impl File {
    /// A file that is part of the program.
    pub const fn embedded(path: &'static str, bytes: &'static [u8]) -> Self {
        Self { path: Cow::Borrowed(path), bytes: Cow::Borrowed(bytes) }
    }

    /// Reads the scripts, rules and snapshots of the suite in `folder`.
    pub fn read_all(folder: &Path) -> Result<Vec<Self>, LoadError> {
        if !folder.join(CASES_FOLDER).is_dir() {
            return Err(LoadError::NotASuite(folder.into()));
        }
        let roots = [CASES_FOLDER, EXPECTED_FOLDER].map(|name| folder.join(name));
        let mut files = Vec::new();
        for root in roots.iter().filter(|root| root.exists()) {
            let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
            for entry in walk.into_iter().filter_entry(is_visible) {
                match entry {
                    Ok(entry) if is_wanted(&entry) => files.push(Self::read(folder, entry.path())?),
                    Ok(_) => {}
                    // An editor's lock file is a hidden link that leads nowhere.
                    Err(error) if error.path().is_some_and(is_hidden) => {}
                    Err(error) => {
                        let path = error.path().unwrap_or(root).into();
                        return Err(LoadError::Read(path, error.into()));
                    }
                }
            }
        }
        Ok(files)
    }

    fn read(folder: &Path, path: &Path) -> Result<Self, LoadError> {
        let relative = path.strip_prefix(folder).ok().and_then(Path::to_str);
        let relative = relative.filter(|relative| !relative.contains(char::is_control));
        let relative = relative.ok_or_else(|| LoadError::Name(path.into()))?;
        let bytes = fs::read(path).map_err(|error| LoadError::Read(path.into(), error))?;
        Ok(Self { path: relative.replace(MAIN_SEPARATOR, "/").into(), bytes: bytes.into() })
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_visible(entry: &DirEntry) -> bool {
    !is_hidden(entry.path())
}

fn is_wanted(entry: &DirEntry) -> bool {
    let extension = entry.path().extension().and_then(|extension| extension.to_str());
    entry.file_type().is_file() && matches!(extension, Some("cjs" | "mjs" | "js" | "toml" | "snap"))
}
