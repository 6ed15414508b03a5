//! The globals that Node shares with browsers.

pub mod abort;
pub mod clone;
pub mod encoding;
pub mod event;
pub mod exception;
pub mod listeners;
pub mod target;
pub mod url;
