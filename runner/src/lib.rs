//! tickorder

pub mod files;
pub mod report;
pub mod subject;
pub mod suite;
