//! The thread pool's queue.

use std::collections::VecDeque;

use super::Fingerprint;
use crate::{Callback, Choices, Spent, Trip, costs};

#[derive(Clone)]
struct Job {
    /// The ordinal of its first trip would depend on timing; this does not.
    serial: u32,
    trip: Trip,
    trips_left: u32,
    callback: Callback,
}

#[derive(Clone)]
pub(super) struct Pool {
    threads: usize,
    /// pool.fifo-start: the first `threads` of these are running.
    jobs: VecDeque<Job>,
    jobs_submitted: u32,
    trips_submitted: u32,
}

impl Default for Pool {
    fn default() -> Self {
        Self { threads: 4, jobs: VecDeque::new(), jobs_submitted: 0, trips_submitted: 0 }
    }
}

impl Pool {
    /// pool.size
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, 1024);
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty()
    }

    pub fn len(&self) -> usize {
        self.jobs.len()
    }

    pub fn submit(&mut self, trips: u32, callback: Callback, choices: &mut impl Choices) {
        let (serial, trip) = (self.jobs_submitted, self.next_trip(choices));
        if serial == 0 {
            choices.spend(Spent::Work(costs::POOL_START));
        }
        self.jobs_submitted += 1;
        self.jobs.push_back(Job { serial, trip, trips_left: trips.saturating_sub(1), callback });
    }

    /// The trips that could finish next, among the first `count` in the queue.
    pub fn running(&self, count: usize) -> Vec<Trip> {
        self.jobs.iter().take(count.min(self.threads)).map(|job| job.trip).collect()
    }

    /// Ends a running trip. Returns the job's callback, unless it needs another trip.
    pub fn finish(&mut self, index: usize, choices: &mut impl Choices) -> Option<Callback> {
        let job = self.jobs.remove(index)?;
        let Some(trips_left) = job.trips_left.checked_sub(1) else {
            return Some(job.callback);
        };
        let trip = self.next_trip(choices);
        self.jobs.push_back(Job { trip, trips_left, ..job }); // pool.trips
        None
    }

    /// A poll has passed over the first `count` trips.
    pub fn miss(&mut self, count: usize, choices: &mut impl Choices) {
        let oldest = self.jobs.iter().take(count).next();
        if let Some(since) = oldest.and_then(|job| choices.missed_poll(job.trip.since)) {
            self.jobs.iter_mut().take(count).for_each(|job| job.trip.since = since);
        }
    }

    pub fn describe(&self, fingerprint: &mut Fingerprint) {
        fingerprint.words.push(self.jobs.len() as u64);
        for job in &self.jobs {
            fingerprint.words.push(u64::from(job.serial) << 32 | u64::from(job.trips_left));
            fingerprint.lateness.push(job.trip.since);
        }
    }

    fn next_trip(&mut self, choices: &mut impl Choices) -> Trip {
        let ordinal = self.trips_submitted;
        self.trips_submitted += 1;
        Trip { ordinal, since: choices.submitted(ordinal) }
    }
}
