//! tickorder

pub mod files;
pub mod report;
pub mod suite;
