//! New threads and processes. Only the pool's threads leave steering on: any other might keep
//! time of its own, against which a stepped clock would show.

use std::ffi::{c_int, c_void};

use super::locks;
use crate::{callers, session, threads};

type Routine = unsafe extern "C" fn(*mut c_void) -> *mut c_void;
type Opaque = *const c_void;

struct PoolThread {
    routine: Routine,
    argument: *mut c_void,
}

unsafe extern "C" fn run_pool_thread(thread: *mut c_void) -> *mut c_void {
    // SAFETY: `pthread_create` made this box for this thread alone.
    let PoolThread { routine, argument } = *unsafe { Box::from_raw(thread.cast()) };
    threads::join_pool();
    locks::expect_queue_mutex();
    // SAFETY: this is the call that the thread was created for.
    unsafe { routine(argument) }
}

fn end(reason: &str) {
    session::while_steering(|session| session.end(reason));
}

hook! {
    fn pthread_create(
        id: *mut c_void,
        attributes: Opaque,
        routine: Routine,
        argument: *mut c_void,
    ) -> c_int, |real| {
        let pool_size = session::while_steering(|session| {
            callers::is_starting_pool().then(|| session.pool.threads())
        });
        let Some(pool_size) = pool_size.flatten() else {
            end("a thread was started");
            // SAFETY: the caller's own arguments.
            return unsafe { real(id, attributes, routine, argument) };
        };
        let thread = Box::into_raw(Box::new(PoolThread { routine, argument }));
        // SAFETY: the caller's own arguments, and a routine that takes over the box.
        let result = unsafe { real(id, attributes, run_pool_thread, thread.cast()) };
        if result == 0 {
            // The queue's mutex must be known before the first job is submitted.
            session::while_steering(|session| session.pool.wait_for_threads(pool_size + 1));
        }
        result
    }
}

hook! {
    /// On exit libuv joins the pool's threads, held or not.
    fn pthread_join(id: usize, result: *mut c_void) -> c_int, |real| {
        end("a thread was joined");
        // SAFETY: the caller's own arguments.
        unsafe { real(id, result) }
    }
}

hook! {
    fn fork() -> c_int, |real| {
        end("a child was started");
        // SAFETY: the caller's own call.
        unsafe { real() }
    }
}

macro_rules! spawn_hook {
    ($name:ident) => {
        hook! {
            fn $name(
                id: *mut c_int,
                file: Opaque,
                actions: Opaque,
                attributes: Opaque,
                arguments: Opaque,
                environment: Opaque,
            ) -> c_int, |real| {
                end("a child was started");
                // SAFETY: the caller's own arguments.
                unsafe { real(id, file, actions, attributes, arguments, environment) }
            }
        }
    };
}

spawn_hook!(posix_spawn);
spawn_hook!(posix_spawnp);
