//! The cases, rules and captured expectations of tickorder.
//!
//! A [`Suite`] is two folders. `cases/` holds plain scripts, each a [`Case`], and perhaps a
//! catalogue of [`Rules`]. `expected/` holds one [`Expectation`] per case: what real Node printed.
//!
//! ```no_run
//! use tickorder_loop::Profile;
//! use tickorder_suite::{Rules, Suite};
//!
//! let suite = Suite::open("ordering".as_ref(), Rules::default())?;
//! for case in suite.cases().iter().filter(|case| case.applies_to(Profile::DEFAULT)) {
//!     let outcomes = suite.captured(case, Profile::DEFAULT)?;
//!     println!("{}: {} outcomes", case.name(), outcomes.len());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate never writes. The built-in suite is `tickorder::suite::builtin`.

#![forbid(unsafe_code)]

mod case;
mod error;
mod expectation;
mod features;
mod files;
mod header;
mod rules;
mod selection;
mod snapshot;
mod suite;
mod text;

pub use case::Case;
pub use error::{ExpectationError, ExpectationProblem, LoadError, SyntaxError};
pub use expectation::{Build, Expectation, Sighting, release_of};
pub use features::Feature;
pub use files::{CASES_FOLDER, EXPECTED_FOLDER, File, RULES_FILE};
pub use header::Header;
pub use rules::{Level, Rule, Rules};
pub use selection::{Selected, Selection, Shard};
pub use snapshot::NO_FINAL_NEWLINE;
pub use suite::Suite;
pub use text::{decode, escape_line, parse_toml};
