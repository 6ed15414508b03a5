//! Cases, rules and expectations: the built-in ones, or those in a folder.

use std::path::Path;

pub use tickorder_suite::*;

static EMBEDDED: &[File] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// The suite that ships inside this crate.
pub fn builtin() -> Result<Suite, LoadError> {
    Suite::from_files(EMBEDDED.iter().cloned())
}

/// The built-in catalogue of rules.
pub fn builtin_rules() -> Result<Rules, LoadError> {
    let catalogue = EMBEDDED.iter().filter(|file| file.path == RULES_FILE);
    Ok(Suite::from_files(catalogue.cloned())?.rules().clone())
}

/// The suite in `folder`, whose cases may cite the built-in rules.
pub fn open(folder: &Path) -> Result<Suite, LoadError> {
    Suite::open(folder, builtin_rules()?)
}
