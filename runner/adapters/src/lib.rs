//! Real event loops and runtimes as subjects.
//!
//! Each adapter maps a call onto one of its crate's own primitives and reorders nothing. Whatever
//! a crate has no primitive for is left unsupported.

mod boa;
mod calloop;
mod counted;
#[cfg(feature = "libuv")]
mod libuv;
mod smol;
mod tokio;

use tickorder::{
    event_loop::{EventLoop, Profile},
    model::Script,
    subject::{Hosted, Isolated},
};

use crate::counted::Counted;

/// What a script calls, and what the adapter makes of it.
pub type Mapping = &'static [(&'static str, &'static str)];

/// One crate, ready to be graded.
#[derive(Debug)]
pub struct Adapter {
    /// Runs cases on it, and has the name of the crate.
    pub runtime: Isolated,
    /// How it does so.
    pub mapping: Mapping,
}

/// Every adapter that is built in. As it calls [`Isolated::new`], it belongs first in `main`.
pub fn all(profile: &'static Profile) -> Vec<Adapter> {
    let pool = Script::pool_threads;
    vec![
        hosted("tokio", profile, tokio::MAPPING, |it| Counted::new(tokio::Tokio::new(pool(it)))),
        hosted("smol", profile, smol::MAPPING, |it| Counted::new(smol::Smol::new(pool(it)))),
        hosted("calloop", profile, calloop::MAPPING, |_| Counted::new(calloop::Calloop::new())),
        // libuv reads the size of its pool from the child's environment.
        #[cfg(feature = "libuv")]
        hosted("libuv", profile, libuv::MAPPING, |_| libuv::Libuv::new()),
        Adapter { runtime: Isolated::new(boa::Boa), mapping: boa::MAPPING },
    ]
}

/// None of these loops has a tick or microtask queue.
fn hosted<L: EventLoop>(
    name: &str,
    profile: &'static Profile,
    mapping: Mapping,
    make_loop: impl Fn(&Script) -> L + Sync,
) -> Adapter {
    let runtime = Hosted::new(name, profile, make_loop).borrow_checkpoint();
    Adapter { runtime: Isolated::new(runtime), mapping }
}
