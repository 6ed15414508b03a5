//! The choices of an idle machine, on which everything takes its nominal time.

use std::time::Duration;

use crate::{Choices, Moment, Reader, Spent, Trip, VirtualClock, Wait};

/// Nominal costs: what work typically takes in Node. They decide the usual order.
pub mod costs {
    use std::time::Duration;

    const fn micros(count: u64) -> Duration {
        Duration::from_micros(count)
    }

    /// From the end of the main script to the start of the loop.
    pub const LOOP_START: Duration = micros(400);
    /// A turn of the loop, without its callbacks.
    pub const TURN: Duration = Duration::from_nanos(2500);
    /// The first use of a phase, whose code is still cold.
    pub const COLD_PHASE: Duration = micros(150);
    /// One call from the loop into JavaScript.
    pub const CALLBACK: Duration = micros(2);
    /// Handing an uncaught exception to its listeners.
    pub const HANDLED_THROW: Duration = micros(100);
    /// Starting the pool's threads, on its first job.
    pub const POOL_START: Duration = micros(300);
    /// A light job's trip through the pool.
    pub const TRIP: Duration = micros(60);
    /// The first write to standard output or error, which sets up the stream.
    pub const FIRST_PRINT: Duration = micros(5000);
    /// Every later write.
    pub const PRINT: Duration = micros(40);
    /// Loading a large built-in module that Node's start-up has not loaded.
    pub const LARGE_BUILTIN: Duration = micros(6000);
    /// Loading a small one, or a source file.
    pub const SMALL_MODULE: Duration = micros(600);
    /// A synchronous file call.
    pub const SYNC_FILE_CALL: Duration = micros(100);
    /// Reading the clock from JavaScript.
    pub const CLOCK_READ: Duration = Duration::from_nanos(60);
    /// A thousand bytecode instructions, once V8 has optimised them.
    pub const THOUSAND_INSTRUCTIONS: Duration = Duration::from_nanos(200);
}

/// Gives Node's usual order.
#[derive(Clone, Debug, Default)]
pub struct Nominal {
    now: Duration,
    mark: Duration,
    polled: Duration,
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
            Spent::Spin { most, .. } => self.wait_until(self.mark + most),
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
            Wait::Until(deadline) => Some(time(deadline)),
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
