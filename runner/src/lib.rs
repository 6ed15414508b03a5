//! tickorder

pub mod files;
pub mod model;
pub mod report;
pub mod subject;
pub mod suite;
