//! The one virtual clock behind all of the process's clocks.
//!
//! It runs at real speed while Node starts, is then frozen and moves only in steps, and at last
//! runs at real speed again. It never goes back.

use std::{ffi::c_int, sync::Mutex};

use crate::sys::{self, MICROSECOND, MILLISECOND, Nanos, SECOND, real_time};

/// Where in its millisecond a step lands: early, so that small costs do not cross into the next.
const STEP_PHASE: Nanos = 200 * MICROSECOND;
/// Where the wall clock's millisecond begins. Being just after `STEP_PHASE`, it makes a busy wait
/// on `Date.now()` take as little loop time as it can.
const WALL_PHASE: Nanos = 300 * MICROSECOND;

pub struct Clock {
    state: Mutex<State>,
    /// How far each of these clocks is ahead of the monotonic one.
    wall_lead: Nanos,
    raw_lead: Nanos,
    boot_lead: Nanos,
    /// What was added to the wall clock to give it its phase.
    wall_shift: Nanos,
}

#[derive(Clone, Copy)]
enum State {
    Starting,
    Frozen { origin: Nanos, now: Nanos },
    Running { offset: Nanos },
}

impl State {
    fn now(self) -> Nanos {
        match self {
            Self::Starting => real_now(),
            Self::Frozen { now, .. } => now,
            Self::Running { offset } => real_now() + offset,
        }
    }
}

impl Clock {
    pub fn new() -> Self {
        let lead = |clock| real_time(clock) - real_now();
        let real_wall_lead = lead(sys::CLOCK_REALTIME);
        let wall_shift = (-WALL_PHASE - real_wall_lead).rem_euclid(MILLISECOND);
        Self {
            state: Mutex::new(State::Starting),
            wall_lead: real_wall_lead + wall_shift,
            raw_lead: lead(sys::CLOCK_MONOTONIC_RAW),
            boot_lead: lead(sys::CLOCK_BOOTTIME),
            wall_shift,
        }
    }

    /// The monotonic time.
    pub fn now(&self) -> Nanos {
        self.state.lock().unwrap().now()
    }

    /// What to add to `now` for the clock with this id. `None` for those left alone: CPU time.
    pub fn lead(&self, id: c_int) -> Option<Nanos> {
        match id {
            sys::CLOCK_MONOTONIC | sys::CLOCK_MONOTONIC_COARSE => Some(0),
            sys::CLOCK_REALTIME | sys::CLOCK_REALTIME_COARSE => Some(self.wall_lead),
            sys::CLOCK_MONOTONIC_RAW => Some(self.raw_lead),
            sys::CLOCK_BOOTTIME => Some(self.boot_lead),
            _ => None,
        }
    }

    /// Stops the clock at the start of a fresh millisecond, which becomes millisecond 0.
    pub fn freeze(&self) {
        let mut state = self.state.lock().unwrap();
        if let State::Starting = *state {
            let origin = (real_now() / MILLISECOND + 1) * MILLISECOND;
            let now = origin + STEP_PHASE;
            *state = State::Frozen { origin, now };
        }
    }

    /// Lets the clock run on from where it stands, for good.
    pub fn thaw(&self) {
        let mut state = self.state.lock().unwrap();
        if let State::Frozen { now, .. } = *state {
            let offset = now - real_now();
            *state = State::Running { offset };
        }
    }

    /// The millisecond in which the clock is frozen.
    pub fn frozen_ms(&self) -> Option<u32> {
        match *self.state.lock().unwrap() {
            State::Frozen { origin, now } => ((now - origin) / MILLISECOND).try_into().ok(),
            _ => None,
        }
    }

    pub fn step_by(&self, span: Nanos) {
        self.step(|_, now| now + span);
    }

    /// Does nothing if the clock has reached that millisecond.
    pub fn step_to_ms(&self, ms: u32) {
        self.step(|origin, now| match origin + Nanos::from(ms) * MILLISECOND {
            start if now < start => start + STEP_PHASE,
            _ => now,
        });
    }

    /// False if the clock is not frozen, and so cannot be stepped.
    pub fn step_to(&self, time: Nanos) -> bool {
        self.step(|_, _| time)
    }

    fn step(&self, target: impl FnOnce(Nanos, Nanos) -> Nanos) -> bool {
        let State::Frozen { origin, now } = &mut *self.state.lock().unwrap() else {
            return false;
        };
        *now = target(*origin, *now).max(*now);
        true
    }

    /// The real deadline at which a running clock will show `deadline`.
    pub fn real_deadline(&self, deadline: Nanos) -> Nanos {
        // A condition variable does not reveal its clock, but no machine is up for thirty years.
        let is_wall = deadline > 1_000_000_000 * SECOND;
        let shift = if is_wall { self.wall_shift } else { 0 };
        let offset = match *self.state.lock().unwrap() {
            State::Running { offset } => offset,
            _ => 0,
        };
        deadline.saturating_sub(offset + shift).max(0)
    }
}

fn real_now() -> Nanos {
    real_time(sys::CLOCK_MONOTONIC)
}
