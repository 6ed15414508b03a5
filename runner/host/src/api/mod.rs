//! Node's API, one file for each part.

pub mod builtins;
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
pub mod names;
mod os;
pub mod process;
pub mod rejections;
pub mod stdio;
pub mod surface;
pub mod timers;
mod warnings;
