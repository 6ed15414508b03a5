//! tickorder

#[cfg(feature = "cli")]
pub mod capture;
pub mod files;
pub mod grade;
pub mod model;
pub mod report;
mod standing;
pub mod subject;
pub mod suite;
mod workers;
