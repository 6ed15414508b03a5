//! What gets graded: anything that can run a case.
//!
//! [`Command`] starts a program for each case, [`Reference`] is tickorder's own loop, and
//! [`Hosted`] is anybody else's. A crate with a JavaScript engine of its own implements [`Runtime`]:
//!
//! ```
//! use tickorder::subject::{Attempt, Runtime, RuntimeError};
//! use tickorder::suite::Case;
//!
//! struct MyRuntime;
//!
//! impl Runtime for MyRuntime {
//!     fn name(&self) -> String {
//!         "my-runtime".into()
//!     }
//!
//!     fn run(&self, case: &Case) -> Result<Attempt, RuntimeError> {
//!         # let evaluate = |_: &str| (String::new(), 0);
//!         if case.path().ends_with(".mjs") {
//!             return Ok(Attempt::unsupported("ES modules"));
//!         }
//!         let (stdout, exit) = evaluate(case.source());
//!         Ok(Attempt::exited(stdout, exit))
//!     }
//! }
//! ```

mod command;
mod command_line;
mod hosted;
mod isolated;
mod probe;
#[cfg_attr(not(unix), path = "process_elsewhere.rs")]
mod process;
mod reference;
mod signals;

use std::{
    fmt, io,
    panic::{self, AssertUnwindSafe},
    time::Duration,
};

pub use command::{Command, DEFAULT_TIMEOUT};
pub use command_line::CommandError;
pub use hosted::Hosted;
pub use isolated::Isolated;
pub use probe::{Identity, ProfileChoice};
pub use reference::{Reference, script_of};
use serde::{Deserialize, Serialize};
pub use signals::{obey_pending_signal, stop_on_signals};
use tickorder_oracle::Outcome;

use crate::{model::Finished, suite::Case};

/// Something that runs cases. It is called from several threads at once.
pub trait Runtime: Sync {
    /// What reports call it.
    fn name(&self) -> String;

    /// Runs the case once, from a fresh state and with the variables of its header.
    ///
    /// Whatever the case does to the runtime is an [`Attempt`]. An error ends the whole grading.
    fn run(&self, case: &Case) -> Result<Attempt, RuntimeError>;

    /// Runs the case with random pauses, if it can. An update of a baseline looks in this way for
    /// failures that only a busy machine would show.
    fn run_with_stalls(&self, case: &Case) -> Result<Attempt, RuntimeError> {
        self.run(case)
    }

    /// Whether this is the model that the oracle walks. The oracle cannot vouch for itself, so such
    /// a runtime passes only with an outcome that real Node has printed.
    fn is_the_model(&self) -> bool {
        false
    }
}

/// A runtime whose every run has stalls.
pub(crate) struct Stalling<'a>(pub &'a dyn Runtime);

impl Runtime for Stalling<'_> {
    fn name(&self) -> String {
        self.0.name()
    }

    fn run(&self, case: &Case) -> Result<Attempt, RuntimeError> {
        self.0.run_with_stalls(case)
    }
}

/// Runs the case once, and takes a panic for a crash.
pub(crate) fn attempt(runtime: &dyn Runtime, case: &Case) -> Result<Attempt, RuntimeError> {
    panic::catch_unwind(AssertUnwindSafe(|| runtime.run(case))).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref().copied()).unwrap_or("no message");
        Ok(Ending::Crash(format!("panicked: {message}")).into())
    })
}

/// One run of a script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// How it ended.
    pub ending: Ending,
    /// What it had printed by then.
    pub stdout: String,
    /// Shown on failure, and never compared.
    pub stderr: String,
    /// Whether it used tick and microtask queues that were [lent](Hosted::borrow_checkpoint) to it.
    pub borrowed: bool,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// By itself, with this exit code.
    Exited(i32),
    /// The runtime lacks what this names.
    Unsupported(String),
    /// It was stopped after this long.
    Timeout(Duration),
    /// It died or ran amok, as this describes.
    Crash(String),
}

impl Attempt {
    /// A run that came to its end.
    pub fn exited(stdout: impl Into<String>, exit: i32) -> Self {
        Self { stdout: stdout.into(), ..Ending::Exited(exit).into() }
    }

    /// A case that needs what the runtime lacks.
    pub fn unsupported(what: impl Into<String>) -> Self {
        Ending::Unsupported(what.into()).into()
    }

    /// The outcome, if the run came to its end.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.ending {
            Ending::Exited(exit) => Some(Outcome { stdout: self.stdout.clone(), exit }),
            _ => None,
        }
    }
}

impl From<Ending> for Attempt {
    fn from(ending: Ending) -> Self {
        Self { ending, stdout: String::new(), stderr: String::new(), borrowed: false }
    }
}

impl From<Finished> for Attempt {
    fn from(Finished { outcome, stderr }: Finished) -> Self {
        Self { stderr, ..Self::exited(outcome.stdout, outcome.exit) }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited(code) => write!(f, "exited with code {code}"),
            Self::Timeout(limit) => write!(f, "did not end within {limit:?}"),
            Self::Unsupported(text) | Self::Crash(text) => f.write_str(text),
        }
    }
}

/// Why no case can be run.
#[derive(Debug, thiserror::Error)]
pub enum RuntimeError {
    /// The system would not start the program, or give it a folder or a thread.
    #[error("cannot {0}: {1}")]
    System(String, io::Error),
    /// A signal asked this process to stop; see [`stop_on_signals`].
    #[error("interrupted")]
    Interrupted,
    /// Any other reason.
    #[error("{0}")]
    Other(String),
}
