//! The simulated surroundings of a script.
