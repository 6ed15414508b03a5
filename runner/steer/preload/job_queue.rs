//! Follows libuv's queue of pool jobs from outside, to know which job a thread has just taken.

use std::collections::VecDeque;

use crate::sys::Nanos;

#[derive(Clone, Copy)]
pub struct Job {
    /// Counts submissions from 0.
    pub number: usize,
    pub submitted_at: Nanos,
    pub is_lookup: bool,
}

/// Jobs start in order, except that lookups share one place in the line (pool.slow-io).
#[derive(Default)]
pub struct JobQueue {
    line: VecDeque<Place>,
    lookups: VecDeque<Job>,
}

enum Place {
    Job(Job),
    Lookups,
}

impl JobQueue {
    pub fn push(&mut self, job: Job) {
        if !job.is_lookup {
            return self.line.push_back(Place::Job(job));
        }
        if self.lookups.is_empty() {
            self.line.push_back(Place::Lookups);
        }
        self.lookups.push_back(job);
    }

    pub fn can_pop(&self, lookup_may_start: bool) -> bool {
        let can_start = |place: &Place| lookup_may_start || matches!(place, Place::Job(_));
        self.line.iter().any(can_start)
    }

    pub fn pop(&mut self, lookup_may_start: bool) -> Option<Job> {
        while self.can_pop(lookup_may_start) {
            if let Place::Job(job) = self.line.pop_front()? {
                return Some(job);
            }
            let lookup = lookup_may_start.then(|| self.lookups.pop_front()).flatten();
            if !self.lookups.is_empty() {
                self.line.push_back(Place::Lookups);
            }
            if lookup.is_some() {
                return lookup;
            }
        }
        None
    }
}
