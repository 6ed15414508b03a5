//! Makes an unmodified Node.js print its rare but legal callback orders.
//!
//! A library preloaded into Node decides what its clock reads see and when its pool jobs finish.
//! A [`Plan`] tells it how: from a seed, or by a schedule aimed at one order.
//!
//! ```no_run
//! use std::process::Command;
//! use tickorder_steer::{Plan, Steering};
//!
//! let steering = Steering::new()?;
//! let immediate_first = Plan::aimed("t0 l0 p0 l0 p1 l1 t1")?;
//! let output = Command::new("node")
//!     .arg("timer-and-immediate.cjs")
//!     .envs(steering.env(&immediate_first))
//!     .output()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The loader skips a library that it cannot preload, so run the [`Probe`] once for each command.
//! `docs/steering.md` has the schedule format and the limits.

#![forbid(unsafe_code)]

mod plan;
#[path = "../preload/protocol.rs"]
mod protocol;
mod steering;

pub use plan::Plan;
pub use protocol::{ParseError, TRACE_VARIABLE};
pub use steering::{Probe, Steering, Unavailable};
