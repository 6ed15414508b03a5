//! The library that is preloaded into Node.
//!
//! `hooks` take over functions of the C library and report to the `director`, which asks a
//! `policy` what should happen and brings that about through the `clock` and the `pool`.

#![cfg(all(
    target_os = "linux",
    target_env = "gnu",
    target_pointer_width = "64",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]

mod aimed;
mod callers;
mod clock;
mod director;
mod hooks;
mod job_queue;
mod launch;
mod policy;
mod pool;
mod protocol;
mod random;
mod session;
mod sys;
mod threads;
