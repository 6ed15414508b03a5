//! The simulated surroundings of a script. A script is run many times, so it must have no effects.

mod files;

pub use files::{FileError, Files, Metadata};
