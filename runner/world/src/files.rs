//! A file system that reads from disk and writes to memory.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use path_clean::PathClean;

/// The largest file that a script may read.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// Why a file call failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileError {
    /// `ENOENT`
    NotFound,
    /// `EISDIR`
    IsDirectory,
    /// `ENOTDIR`
    NotDirectory,
    /// `EACCES`
    Denied,
    /// A device, a pipe, a huge file or a failure that is not simulated.
    NotSimulated,
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::NotFound,
            io::ErrorKind::NotADirectory => Self::NotDirectory,
            io::ErrorKind::PermissionDenied => Self::Denied,
            _ => Self::NotSimulated,
        }
    }
}

/// What `stat` finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metadata {
    /// A regular file.
    File {
        /// Its length in bytes.
        size: u64,
    },
    /// A folder.
    Directory,
}

#[derive(Clone)]
enum Entry {
    File(Arc<[u8]>),
    /// A folder that hides nothing on disk.
    Directory,
    Removed,
}

/// The disk as one run of a script sees it.
#[derive(Clone, Default)]
pub struct Files {
    written: BTreeMap<PathBuf, Entry>,
    changes: u32,
}

impl Files {
    /// Makes a file exist, with all the folders above it.
    pub fn mount(&mut self, path: &Path, content: Arc<[u8]>) {
        let path = absolute(path);
        for folder in path.ancestors().skip(1) {
            self.written.insert(folder.to_owned(), Entry::Directory);
        }
        self.written.insert(path, Entry::File(content));
    }

    /// How many times anything has been written or removed.
    pub fn changes(&self) -> u32 {
        self.changes
    }

    /// Looks a path up, following links.
    pub fn stat(&self, path: &Path) -> Result<Metadata, FileError> {
        if path.as_os_str().is_empty() {
            return Err(FileError::NotFound);
        }
        match self.entry(&absolute(path))? {
            Some(Entry::File(content)) => Ok(Metadata::File { size: content.len() as u64 }),
            Some(_) => Ok(Metadata::Directory),
            None => match fs::metadata(path)? {
                found if found.is_dir() => Ok(Metadata::Directory),
                found if found.is_file() => Ok(Metadata::File { size: found.len() }),
                _ => Err(FileError::NotSimulated),
            },
        }
    }

    /// Reads a whole file.
    pub fn read(&self, path: &Path) -> Result<Arc<[u8]>, FileError> {
        match (self.stat(path)?, self.entry(&absolute(path))?) {
            (Metadata::Directory, _) => Err(FileError::IsDirectory),
            (_, Some(Entry::File(content))) => Ok(content.clone()),
            (Metadata::File { size }, _) => {
                let mut content = Vec::new();
                if size <= MAX_FILE_BYTES {
                    fs::File::open(path)?.take(size + 1).read_to_end(&mut content)?;
                }
                // A file whose size is not its length, as in /proc, takes other trips.
                (content.len() as u64 == size)
                    .then(|| content.into())
                    .ok_or(FileError::NotSimulated)
            }
        }
    }

    /// Makes or replaces a file.
    pub fn write(&mut self, path: &Path, content: Arc<[u8]>) -> Result<(), FileError> {
        if self.stat(path) == Ok(Metadata::Directory) {
            return Err(FileError::IsDirectory);
        }
        self.create(path, Entry::File(content))
    }

    /// Makes a folder named `prefix` plus six characters, and returns that name.
    pub fn make_temporary_folder(&mut self, prefix: &str) -> Result<String, FileError> {
        let name = format!("{prefix}{:06}", self.changes);
        self.create(Path::new(&name), Entry::Directory).map(|()| name)
    }

    /// Removes a file, or a folder with all that is in it.
    pub fn remove(&mut self, path: &Path) -> Result<(), FileError> {
        self.stat(path)?;
        let path = absolute(path);
        self.written.retain(|written, _| !written.starts_with(&path));
        self.written.insert(path, Entry::Removed);
        self.changes += 1;
        Ok(())
    }

    fn create(&mut self, path: &Path, entry: Entry) -> Result<(), FileError> {
        let path = absolute(path);
        if self.stat(path.parent().ok_or(FileError::IsDirectory)?)? != Metadata::Directory {
            return Err(FileError::NotDirectory);
        }
        self.written.insert(path, entry);
        self.changes += 1;
        Ok(())
    }

    /// What memory says of a path; `None` leaves it to the disk.
    fn entry(&self, path: &Path) -> Result<Option<&Entry>, FileError> {
        let nearest = path.ancestors().find_map(|above| self.written.get_key_value(above));
        match nearest {
            Some((_, Entry::Removed)) => Err(FileError::NotFound),
            Some((found, entry)) if found == path => Ok(Some(entry)),
            Some((_, Entry::File(_))) => Err(FileError::NotDirectory),
            Some((_, Entry::Directory)) | None => Ok(None),
        }
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).clean()
}
