//! Timed waits outside the loop, such as `Atomics.wait`. The kernel times them by the real clock,
//! so they end steering, and their deadlines are translated.

use std::{
    ffi::{c_int, c_uint, c_void},
    ptr,
};

use crate::{
    session,
    sys::{MICROSECOND, Nanos, Timespec},
    threads::{self, Role},
};

/// A contended lock backs off for less than this, which is no reason to stop steering.
const BACK_OFF: Nanos = 100 * MICROSECOND;
const BLOCKED: &str = "there was a blocking call";

fn before_sleep(span: Nanos) {
    session::while_steering(|session| match threads::role() {
        Role::Main if span < BACK_OFF => session.clock.step_by(span),
        Role::Main => session.end(BLOCKED),
        Role::Pool | Role::Other => {}
    });
}

/// # Safety
/// `span` is null or readable.
unsafe fn before_sleep_of(span: *const Timespec) {
    // SAFETY: promised by the caller.
    if let Some(&span) = unsafe { span.as_ref() } {
        before_sleep(span.into());
    }
}

/// Calls `wait` with the real time that corresponds to `deadline`.
///
/// # Safety
/// `deadline` is null or readable.
unsafe fn until<T>(deadline: *const Timespec, wait: impl FnOnce(*const Timespec) -> T) -> T {
    // SAFETY: promised by the caller.
    let translated = unsafe { deadline.as_ref() }.and_then(|&deadline| {
        session::with(|session| {
            if session.is_steering() {
                session.end(BLOCKED);
            }
            Some(Timespec::from(session.clock.real_deadline(deadline.into())))
        })
    });
    wait(translated.as_ref().map_or(deadline, ptr::from_ref))
}

/// Hooks a function whose last argument is a deadline.
macro_rules! deadline_hook {
    ($name:ident($($arg:ident: $type:ty),*)) => {
        hook! {
            fn $name($($arg: $type,)* deadline: *const Timespec) -> c_int, |real| {
                // SAFETY: the caller's own arguments, and a deadline that outlives the call.
                unsafe { until(deadline, |deadline| real($($arg,)* deadline)) }
            }
        }
    };
}

deadline_hook!(pthread_cond_timedwait(condition: *mut c_void, mutex: *mut c_void));
deadline_hook!(pthread_cond_clockwait(condition: *mut c_void, mutex: *mut c_void, clock: c_int));
deadline_hook!(sem_timedwait(semaphore: *mut c_void));
deadline_hook!(sem_clockwait(semaphore: *mut c_void, clock: c_int));

hook! {
    fn nanosleep(span: *const Timespec, left: *mut Timespec) -> c_int, |real| {
        // SAFETY: the caller's own arguments.
        unsafe {
            before_sleep_of(span);
            real(span, left)
        }
    }
}

hook! {
    fn usleep(micros: c_uint) -> c_int, |real| {
        before_sleep(Nanos::from(micros) * MICROSECOND);
        // SAFETY: the caller's own argument.
        unsafe { real(micros) }
    }
}

const SYS_FUTEX: i64 = if cfg!(target_arch = "x86_64") { 202 } else { 98 };
const FUTEX_COMMAND_MASK: usize = 0x7f;
const FUTEX_WAIT: usize = 0;
const FUTEX_WAIT_BITSET: usize = 9;

hook! {
    /// Recent V8 waits on futexes directly. The real function is variadic, but on both supported
    /// architectures such integer arguments are passed just as fixed ones are.
    fn syscall(
        number: i64,
        first: usize,
        operation: usize,
        third: usize,
        time: *const Timespec,
        fifth: usize,
        sixth: usize,
    ) -> i64, |real| {
        // SAFETY: the caller's own arguments, or a deadline that outlives the call.
        let call = |time| unsafe { real(number, first, operation, third, time, fifth, sixth) };
        match (number, operation & FUTEX_COMMAND_MASK) {
            (SYS_FUTEX, FUTEX_WAIT) => {
                // SAFETY: for this command the argument is null or a span.
                unsafe { before_sleep_of(time) };
                call(time)
            }
            // SAFETY: for this command the argument is null or a deadline.
            (SYS_FUTEX, FUTEX_WAIT_BITSET) => unsafe { until(time, call) },
            _ => call(time),
        }
    }
}
