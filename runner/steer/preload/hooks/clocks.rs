//! Clock reads. Every thread sees the virtual clock, and only the main thread moves it.

use std::ffi::{c_int, c_void};

use crate::{
    session,
    sys::{self, MICROSECOND, Nanos, SECOND, Timespec, Timeval},
    threads::{self, Role},
};

fn read(id: c_int) -> Option<Nanos> {
    session::with(|session| {
        let lead = session.clock.lead(id)?;
        if threads::role() == Role::Main && !session.has_ended() {
            match id {
                sys::CLOCK_MONOTONIC | sys::CLOCK_MONOTONIC_COARSE => {
                    session.director().before_monotonic_read(session);
                }
                _ => session.director().before_script_read(session),
            }
        }
        Some(session.clock.now() + lead)
    })
}

hook! {
    fn clock_gettime(id: c_int, time: *mut Timespec) -> c_int, |real| {
        let Some(now) = read(id) else {
            // SAFETY: the caller's own arguments.
            return unsafe { real(id, time) };
        };
        // SAFETY: the caller gives a place for the time.
        unsafe { time.write(now.into()) };
        0
    }
}

hook! {
    fn gettimeofday(time: *mut Timeval, zone: *mut c_void) -> c_int, |real| {
        // SAFETY: the caller's own arguments.
        let result = unsafe { real(time, zone) };
        // SAFETY: `time` is null or a place for the time.
        if let (Some(time), Some(now)) = (unsafe { time.as_mut() }, read(sys::CLOCK_REALTIME)) {
            time.seconds = now / SECOND;
            time.micros = now % SECOND / MICROSECOND;
        }
        result
    }
}

hook! {
    fn time(copy: *mut i64) -> i64, |real| {
        let Some(now) = read(sys::CLOCK_REALTIME) else {
            // SAFETY: the caller's own argument.
            return unsafe { real(copy) };
        };
        // SAFETY: `copy` is null or a place for the time.
        if let Some(copy) = unsafe { copy.as_mut() } {
            *copy = now / SECOND;
        }
        now / SECOND
    }
}
