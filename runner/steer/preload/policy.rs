//! The decisions in which aimed and random steering differ.

use crate::{protocol::Point, session::Session, sys::Nanos};

/// Each method may step the clock, finish pool jobs or end the session.
pub trait Policy: Send {
    /// Node has come to `point`. Gives the jobs that were made to finish there.
    fn reach(&mut self, session: &Session, point: Point) -> Vec<usize>;

    /// Poll has found nothing and is about to sleep, for `timeout` or without end.
    /// Gives the jobs that were made to finish meanwhile.
    fn before_sleep(&mut self, _session: &Session, _timeout: Option<Nanos>) -> Vec<usize> {
        Vec::new()
    }

    /// A busy wait has moved the clock.
    fn after_spin(&mut self, _session: &Session) {}
}
