//! What can be wrong with a suite.

use std::{fmt::Display, io, path::PathBuf};

/// A fault at one line of a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct SyntaxError {
    /// Counted from one.
    pub line: usize,
    /// What is wrong there.
    pub message: String,
}

impl SyntaxError {
    /// A fault at `line`.
    pub fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }

    /// The file is of a version of its format that this program does not know.
    pub fn other_format(line: usize, format: impl Display) -> Self {
        Self::new(line, format!("format {format} needs another version of tickorder"))
    }
}

/// Why a suite cannot be loaded. Each variant starts with the file or folder at fault.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The folder has no `cases/`.
    #[error("{0} is not a suite: it has no folder named cases")]
    NotASuite(PathBuf),
    /// A file or folder cannot be read.
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, io::Error),
    /// A file's name is not UTF-8, or has a control character in it.
    #[error("{0:?}: a file's name must be plain text")]
    Name(PathBuf),
    /// A header or the catalogue of rules is malformed.
    #[error("{0}, {1}")]
    Syntax(PathBuf, SyntaxError),
    /// A script ends in `.js`, whose meaning depends on a `package.json`.
    #[error("{0}: rename it to .cjs or .mjs, so that every runtime loads it the same way")]
    AmbiguousKind(PathBuf),
    /// Two cases differ only in their extension, and so would share a snapshot.
    #[error("{0}: another case has the same name; rename one of them")]
    DuplicateName(PathBuf),
    /// A case cites a rule that no catalogue has.
    #[error("{0}: there is no rule `{1}`; add it to cases/rules.toml")]
    UnknownRule(PathBuf, String),
}

/// A case has no usable expectation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{case}: {problem}; run: {remedy}")]
pub struct ExpectationError {
    /// The case's name.
    pub case: String,
    /// What is wrong.
    pub problem: ExpectationProblem,
    /// The command that mends it.
    pub remedy: String,
}

/// The ways in which a snapshot can fail its case.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExpectationProblem {
    /// There is no snapshot, or it has no outcome for this release.
    #[error("it has not been captured from Node {0}")]
    NotCaptured(&'static str),
    /// The snapshot is of another text.
    #[error("it was edited after its capture")]
    Edited,
    /// The snapshot is malformed.
    #[error("its snapshot cannot be read ({0}); restore or delete it")]
    Invalid(SyntaxError),
}
