//! The choices of an idle machine, on which everything takes its nominal time.

use std::time::Duration;

use crate::{Choices, Moment, Reader, Spent, Trip, VirtualClock, Wait, costs};

/// A process starts and wakes anywhere within a millisecond; the middle gives the commoner order.
const HALFWAY: Duration = Duration::from_micros(500);

/// Gives Node's usual order.
#[derive(Clone, Debug)]
pub struct Nominal {
    now: Duration,
    mark: Duration,
    polled: Duration,
}

impl Default for Nominal {
    fn default() -> Self {
        Self { now: HALFWAY, mark: HALFWAY, polled: HALFWAY }
    }
}

impl Nominal {
    /// Moves the clock on to `time`, unless it is past that.
    pub fn wait_until(&mut self, time: Duration) {
        self.now = self.now.max(time);
    }

    fn loop_time(&self) -> Moment {
        moment(Duration::from_millis(self.now.as_millis() as u64))
    }
}

fn moment(time: Duration) -> Moment {
    Moment { reading: 0, micros: time.as_micros() as i64 }
}

fn time(moment: Moment) -> Duration {
    Duration::from_micros(moment.micros as u64)
}

fn finish_time(trip: &Trip) -> Duration {
    time(trip.since) + costs::TRIP
}

impl VirtualClock for Nominal {
    fn now(&self) -> Duration {
        self.now
    }

    fn spend(&mut self, spent: Spent) {
        match spent {
            Spent::Work(cost) => self.now += cost,
            Spent::Mark => self.mark = self.now,
            Spent::Spin { length, .. } => self.wait_until(self.mark + length),
        }
    }
}

impl Choices for Nominal {
    fn read_clock(&mut self, _: Reader) -> Moment {
        self.loop_time()
    }

    fn reached(&mut self, time: Moment, deadline: Moment) -> bool {
        time.micros >= deadline.micros
    }

    fn submitted(&mut self, _: u32) -> Moment {
        moment(self.now)
    }

    fn stray_wakeup(&mut self, usually: bool) -> bool {
        usually
    }

    fn poll(&mut self, wait: Wait, running: &[Trip]) -> (Moment, Option<usize>) {
        let timeout = match wait {
            Wait::No => Some(self.now),
            Wait::Until(deadline) if time(deadline) <= self.now => Some(self.now),
            Wait::Until(deadline) => Some(time(deadline) + HALFWAY),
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
