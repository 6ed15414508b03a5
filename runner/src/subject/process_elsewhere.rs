//! Stands in for `process.rs` where there are no process groups.

use std::{process::Command, time::Duration};

use super::{Attempt, RuntimeError};

pub(super) fn run(_: Command, _: Duration) -> Result<Attempt, RuntimeError> {
    Err(RuntimeError::Other("running a command needs Linux, macOS or another Unix".into()))
}
