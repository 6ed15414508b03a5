//! Why the harness cannot do its work.

use std::{io, path::PathBuf};

use tickorder_loop::Profile;

use super::variables::UPDATE_BASELINE;
use crate::{
    files::WriteError,
    grade::{BaselineError, GradeError},
    suite::LoadError,
};

#[derive(Debug, thiserror::Error)]
pub(super) enum HarnessError {
    #[error("there is no profile of Node {0}; the profiles are {names}", names = profile_names())]
    Profile(String),
    #[error("{name} must be {expected}")]
    Variable { name: &'static str, expected: &'static str },
    #[error("{UPDATE_BASELINE} is set, but the test names no file with `Harness::baseline`")]
    NoBaseline,
    #[error("cannot lock the folder of {0}: {1}")]
    Lock(PathBuf, io::Error),
    #[error("cannot listen for Ctrl-C: {0}")]
    Signals(io::Error),
    #[error(transparent)]
    Suite(#[from] LoadError),
    #[error(transparent)]
    Baseline(#[from] BaselineError),
    #[error(transparent)]
    Grade(#[from] GradeError),
    #[error(transparent)]
    Write(#[from] WriteError),
}

fn profile_names() -> String {
    Vec::from_iter(Profile::ALL.iter().map(|profile| profile.name)).join(", ")
}
