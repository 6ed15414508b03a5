//! The symbolic clock. Each reading is an unknown whole number of milliseconds.

mod decisions;
mod ledger;
mod schedule;
mod symbolic;
mod zone;

use tickorder_loop::Moment;

use self::zone::Zone;
pub use self::{
    decisions::{Alternative, Decisions},
    symbolic::Symbolic,
    zone::Shape,
};

/// Reading `to` is at most `most` later than reading `from`.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    from: u32,
    to: u32,
    most: i64,
}

impl Bound {
    fn no_later(early: Moment, late: Moment) -> Self {
        Self { from: late.reading, to: early.reading, most: offset_ms(late) - offset_ms(early) }
    }

    fn negated(self) -> Self {
        Self { from: self.to, to: self.from, most: -self.most - 1 }
    }
}

fn offset_ms(moment: Moment) -> i64 {
    moment.micros / 1000
}
