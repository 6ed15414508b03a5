//! Why a walk is not complete.

use std::fmt;

/// Why there may be outcomes that the walk did not reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cut {
    /// There are too many schedules, or endlessly many.
    Schedules {
        /// Where the program was when the walk stopped.
        at: Option<String>,
    },
    /// What the program does depends on a time that it reads, or on chance.
    DependsOn(String),
    /// On some schedule the program cannot be run to its end.
    Refused(String),
}

impl fmt::Display for Cut {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Schedules { at: Some(at) } => {
                write!(out, "the walk reached the schedule limit at {at}")
            }
            Self::Schedules { at: None } => write!(out, "the walk reached the schedule limit"),
            Self::DependsOn(cause) => write!(out, "what the script does depends on {cause}"),
            Self::Refused(reason) => write!(out, "in one of the orders: {reason}"),
        }
    }
}
