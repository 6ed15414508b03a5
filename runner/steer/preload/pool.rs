//! Holds each pool thread between taking a job and starting on it.
//!
//! libuv guards its queue with one mutex. The main thread unlocks it after submitting a job; a pool
//! thread unlocks it after taking one, and locks it again after handing the result to the loop.

use std::{
    ffi::c_int,
    sync::{Condvar, Mutex, MutexGuard},
    time::Duration,
};

use crate::{
    job_queue::{Job, JobQueue},
    sys::{self, Nanos},
};

#[derive(Default)]
pub struct Pool {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    threads: usize,
    submitted: usize,
    queue: JobQueue,
    taken: Vec<Taken>,
    is_open: bool,
}

struct Taken {
    job: Job,
    thread: usize,
    may_run: bool,
}

/// Why a job did not finish.
pub enum Unfinished {
    NotTaken,
    TooHeavy,
}

impl State {
    fn lookup_may_start(&self) -> bool {
        let lookups = self.taken.iter().filter(|taken| taken.job.is_lookup);
        lookups.count() < self.threads.div_ceil(2)
    }

    /// Whether every job that can be taken has been.
    fn is_settled(&self) -> bool {
        self.taken.len() == self.threads || !self.queue.can_pop(self.lookup_may_start())
    }

    fn taken(&mut self, number: usize) -> Option<&mut Taken> {
        self.taken.iter_mut().find(|it| it.job.number == number)
    }
}

/// For pool threads.
impl Pool {
    pub fn thread_ready(&self) {
        self.change(|state| state.threads += 1);
    }

    /// To be called under libuv's mutex, which orders it with submissions and other takers.
    pub fn job_taken(&self) {
        self.change(|state| {
            if let Some(job) = state.queue.pop(state.lookup_may_start()) {
                state.taken.push(Taken { job, thread: sys::pthread_self(), may_run: false });
            }
        });
    }

    pub fn wait_for_leave(&self) {
        let is_held = |taken: &Taken| taken.thread == sys::pthread_self() && !taken.may_run;
        drop(self.wait_until(|state| !state.taken.iter().any(is_held)));
    }

    pub fn job_done(&self) {
        self.change(|state| state.taken.retain(|it| it.thread != sys::pthread_self()));
    }
}

/// For the main thread.
impl Pool {
    pub fn threads(&self) -> usize {
        self.state.lock().unwrap().threads
    }

    pub fn wait_for_threads(&self, count: usize) {
        drop(self.wait_until(|state| state.threads >= count));
    }

    /// To be called under libuv's mutex.
    pub fn job_submitted(&self, submitted_at: Nanos, is_lookup: bool) {
        let mut state = self.state.lock().unwrap();
        let number = state.submitted;
        state.submitted += 1;
        state.queue.push(Job { number, submitted_at, is_lookup });
    }

    /// Waits until the threads have taken all the jobs that they can.
    pub fn settle(&self) {
        drop(self.wait_until(State::is_settled));
    }

    pub fn held_jobs(&self) -> Vec<Job> {
        let state = self.wait_until(State::is_settled);
        let held = state.taken.iter().filter(|_| !state.is_open);
        held.map(|taken| taken.job).collect()
    }

    /// Lets a held job run, and waits until it is done or has used up `cpu_limit`.
    pub fn finish(&self, number: usize, cpu_limit: Nanos) -> Result<(), Unfinished> {
        const CHECK_EVERY: Duration = Duration::from_millis(1);

        let mut state = self.wait_until(State::is_settled);
        if state.is_open {
            return Ok(());
        }
        let taken = state.taken(number).ok_or(Unfinished::NotTaken)?;
        taken.may_run = true;
        let cpu_clock = cpu_clock(taken.thread);
        let cpu_before = sys::real_time(cpu_clock);
        self.changed.notify_all();
        while !state.is_open && state.taken(number).is_some() {
            if sys::real_time(cpu_clock) - cpu_before > cpu_limit {
                return Err(Unfinished::TooHeavy);
            }
            state = self.changed.wait_timeout(state, CHECK_EVERY).unwrap().0;
        }
        Ok(())
    }
}

impl Pool {
    /// Ends every wait, now and from now on.
    pub fn open(&self) {
        self.change(|state| state.is_open = true);
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock().unwrap());
        self.changed.notify_all();
    }

    fn wait_until(&self, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let must_wait = |state: &mut State| !state.is_open && !is_ready(state);
        let state = self.state.lock().unwrap();
        self.changed.wait_while(state, must_wait).unwrap()
    }
}

fn cpu_clock(thread: usize) -> c_int {
    let mut clock = sys::CLOCK_MONOTONIC;
    // SAFETY: the thread is alive, since it is waiting in this library, and `clock` is writable.
    unsafe { sys::pthread_getcpuclockid(thread, &mut clock) };
    clock
}
