//! Everything that Node leaves to timing.

use crate::VirtualClock;

/// A point in time: a reading of the clock, plus a distance. Only the [`Choices`] that made a
/// moment can compare it with another, so a reading may be a number or an unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    /// Which reading.
    pub reading: u32,
    /// Microseconds after it.
    pub micros: i64,
}

impl Moment {
    /// The moment `ms` milliseconds later.
    #[must_use]
    pub fn plus_ms(self, ms: u32) -> Self {
        Self { micros: self.micros + i64::from(ms) * 1000, ..self }
    }
}

/// Who reads the clock. Node's own reads are cut to whole milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    /// libuv, before a timers pass.
    Loop,
    /// Node's timer code.
    Timers,
}

/// How long poll may block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// Not at all.
    No,
    /// Until a timer is due.
    Until(Moment),
    /// Until the pool has finished something.
    ForPool,
}

/// One visit of a job to the thread pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trip {
    /// How many trips were submitted before it.
    pub ordinal: u32,
    /// Since when it could have finished.
    pub since: Moment,
}

/// Decides the free choices of a [`ReferenceLoop`](crate::ReferenceLoop).
pub trait Choices: VirtualClock {
    /// Reads the clock (`choice.clock`).
    fn read_clock(&mut self, reader: Reader) -> Moment;

    /// Whether `time` is at or after `deadline`.
    fn reached(&mut self, time: Moment, deadline: Moment) -> bool;

    /// A trip is handed to the pool now. Returns its [`Trip::since`].
    fn submitted(&mut self, ordinal: u32) -> Moment;

    /// Whether one of V8's own tasks wakes this poll (`choice.stray-wakeup`). Asked only where a
    /// program could tell; `usually` is what Node does nearly every time.
    fn stray_wakeup(&mut self, usually: bool) -> bool;

    /// Blocks in poll (`choice.wakeup`). Returns the loop time afterwards, and which of the
    /// `running` trips finished first, if any has. With [`Wait::ForPool`] one has.
    fn poll(&mut self, wait: Wait, running: &[Trip]) -> (Moment, Option<usize>);

    /// Which of the `running` trips also finished before that poll returned, and was the next to
    /// do so (`choice.pool-finish`, `choice.pool-batch`).
    /// Unless `ending_matters`, the same callbacks follow whether or not the batch ends here.
    fn also_finished(&mut self, running: &[Trip], ending_matters: bool) -> Option<usize>;

    /// The poll is over, and left trips unfinished, the oldest of them since `since`. Returns
    /// their new [`Trip::since`], if it changes.
    fn missed_poll(&mut self, since: Moment) -> Option<Moment>;
}
