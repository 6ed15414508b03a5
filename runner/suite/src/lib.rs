//! The cases, rules and captured expectations of tickorder.
