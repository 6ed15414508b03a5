//! Tests against real Node. Run them with `TICKORDER_NODES=... cargo test -- --ignored`.

mod aimed;
mod controls;
mod node;
mod random;
