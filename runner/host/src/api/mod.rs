//! Node's API, one file for each part.

pub mod builtins;
mod class;
mod clocks;
mod console;
pub mod emitter;
pub mod errors;
mod events;
pub mod exit;
mod fs;
pub mod globals;
mod immediates;
mod inspect;
pub mod language;
pub mod names;
mod os;
pub mod process;
mod promises;
pub mod rejections;
mod release;
pub mod stdio;
pub mod surface;
mod timer_promises;
pub mod timers;
mod util;
mod warnings;
mod web;
