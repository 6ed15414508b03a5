//! What a run of a script comes to.

use serde::{Deserialize, Serialize};

/// Standard output and the exit code. Standard error is never compared.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Outcome {
    /// Everything written to standard output.
    pub stdout: String,
    /// The exit code.
    pub exit: i32,
}
