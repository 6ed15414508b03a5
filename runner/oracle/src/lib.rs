//! Lists every outcome of a program on the reference loop.

mod outcome;

pub use outcome::Outcome;
