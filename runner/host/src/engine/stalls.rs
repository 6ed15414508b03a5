//! Real pauses in a script, such as a busy machine causes now and then.

use std::{cell::Cell, thread, time::Duration};

const MOST_STALLS: u32 = 3;
/// Stalls last from half a millisecond to 2 to this power, with each doubling as likely as the next.
const LONGEST_EXPONENT: f64 = 5.0;

pub struct Stalls {
    left: Cell<u32>,
    /// Differs between runs, so that the stalls come early in some and late in others.
    one_in: u32,
}

impl Stalls {
    pub fn new(are_wanted: bool) -> Self {
        let left = Cell::new(if are_wanted { MOST_STALLS } else { 0 });
        Self { left, one_in: 2 << fastrand::u32(..4) }
    }

    pub fn now_and_then(&self) {
        if self.left.get() > 0 && fastrand::u32(..self.one_in) == 0 {
            self.left.set(self.left.get() - 1);
            let milliseconds = (fastrand::f64() * (LONGEST_EXPONENT + 1.0) - 1.0).exp2();
            thread::sleep(Duration::from_secs_f64(milliseconds / 1000.0));
        }
    }
}
