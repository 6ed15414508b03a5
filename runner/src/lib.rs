//! tickorder
