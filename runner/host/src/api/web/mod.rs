//! The globals that Node shares with browsers.

pub mod abort;
pub mod event;
pub mod exception;
mod listeners;
pub mod target;
