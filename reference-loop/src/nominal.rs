//! The choices of an idle machine, on which everything takes its nominal time.

use std::time::Duration;

use crate::{Choices, Moment, Reader, Spent, Trip, VirtualClock, Wait, costs};

const MILLISECOND: i64 = 1000;

/// Gives Node's usual order.
#[derive(Clone, Debug, Default)]
pub struct Nominal {
    now: Duration,
    /// How many microseconds the loop's clock is ahead of `now`.
    lead: i64,
    centred_at: Option<Duration>,
    /// The time and the lead at the last mark.
    mark: (Duration, i64),
    polled: Duration,
}

impl Nominal {
    /// Moves the clock on to `time`, unless it is past that.
    pub fn wait_until(&mut self, time: Duration) {
        self.now = self.now.max(time);
    }

    fn loop_time(&self) -> Moment {
        let micros = self.now.as_micros() as i64 + self.lead;
        Moment { reading: 0, micros: micros - micros % MILLISECOND }
    }

    /// Where in its millisecond a timer starts is chance, and the middle gives the commoner order.
    fn centre(&mut self) {
        if self.centred_at.is_none_or(|then| self.now >= then + Duration::from_millis(1)) {
            self.lead = self.loop_time().micros + MILLISECOND / 2 - self.now.as_micros() as i64;
            self.centred_at = Some(self.now);
        }
    }
}

/// Zero if `micros` is negative.
fn duration(micros: i64) -> Duration {
    Duration::from_micros(micros.try_into().unwrap_or(0))
}

fn finish_time(trip: &Trip) -> Duration {
    duration(trip.since.micros) + costs::TRIP
}

impl VirtualClock for Nominal {
    fn now(&self) -> Duration {
        self.now
    }

    fn spend(&mut self, spent: Spent) {
        match spent {
            Spent::Work(cost) => self.now += cost,
            Spent::Mark => self.mark = (self.now, self.lead),
            Spent::Spin { length, .. } => {
                let (time, lead) = self.mark;
                self.wait_until(time + length + duration(lead - self.lead));
            }
        }
    }
}

impl Choices for Nominal {
    fn read_clock(&mut self, reader: Reader) -> Moment {
        if reader == Reader::Timers {
            self.centre();
        }
        self.loop_time()
    }

    fn reached(&mut self, time: Moment, deadline: Moment) -> bool {
        time.micros >= deadline.micros
    }

    fn submitted(&mut self, _: u32) -> Moment {
        Moment { reading: 0, micros: self.now.as_micros() as i64 }
    }

    fn stray_wakeup(&mut self, usually: bool) -> bool {
        usually
    }

    fn poll(&mut self, wait: Wait, running: &[Trip]) -> (Moment, Option<usize>) {
        let timeout = match wait {
            Wait::No => Some(self.now),
            // The kernel is asked for whole milliseconds, counted from now.
            Wait::Until(due) => Some(self.now + duration(due.micros - self.loop_time().micros)),
            Wait::ForPool => None,
        };
        let wake = timeout.into_iter().chain(running.first().map(finish_time)).min();
        self.wait_until(wake.unwrap_or_default());
        self.polled = self.now;
        (self.loop_time(), self.also_finished(running, true))
    }

    fn also_finished(&mut self, running: &[Trip], _: bool) -> Option<usize> {
        (finish_time(running.first()?) <= self.polled).then_some(0)
    }

    fn missed_poll(&mut self, _: Moment) -> Option<Moment> {
        None
    }
}
