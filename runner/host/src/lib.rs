//! Node's API on the Boa engine, on top of any event loop.
