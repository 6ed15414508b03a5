//! Takes every decision from a seed, and keeps the time that is lost within a budget.

use crate::{
    job_queue::Job,
    policy::Policy,
    protocol::Point,
    session::Session,
    sys::{MICROSECOND, MILLISECOND, Nanos},
};

/// The most that one run loses to pauses and to waits for held jobs.
const BUDGET_MS: u32 = 7;
/// A late job is a stall too, so none is held through more of a busy wait than this.
const LONGEST_HOLD: Nanos = 3 * MILLISECOND;
/// Waiting for a job that needs more CPU time than this would hide a long pause.
const LIGHT_JOB: Nanos = 3 * MILLISECOND;
/// Lets a script that spins on immediates reach its timer once the budget is spent.
const TURN_COST: Nanos = 2 * MICROSECOND;

pub struct Random {
    state: u64,
    /// One point in this many pauses. Long scripts need runs that save their budget for later.
    pause_odds: usize,
    budget_ms: u32,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        let mut random = Self { state: seed, pause_odds: 1, budget_ms: BUDGET_MS };
        let odds = [2, 3, 3, 4, 6, 12, 24, 64];
        random.pause_odds = odds[random.below(odds.len())];
        random
    }

    /// SplitMix64, which gives neighbouring seeds unrelated sequences.
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.state;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (bits ^ (bits >> 31)) as usize % bound
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn spend(&mut self, ms: u32) -> bool {
        let left = self.budget_ms.checked_sub(ms);
        self.budget_ms = left.unwrap_or(self.budget_ms);
        left.is_some()
    }

    fn maybe_pause(&mut self, session: &Session) {
        if !self.one_in(self.pause_odds) {
            return;
        }
        // Most races turn on the crossing of a single millisecond boundary.
        let ms = if self.one_in(4) { 2 + self.below(4) } else { 1 } as u32;
        if let Some(now) = session.clock.frozen_ms()
            && self.spend(ms)
        {
            session.clock.step_to_ms(now.saturating_add(ms));
        }
    }

    fn finish_one_of(&mut self, session: &Session, jobs: &[Job]) -> Option<usize> {
        if jobs.is_empty() {
            return None;
        }
        let number = jobs[self.below(jobs.len())].number;
        if session.pool.finish(number, LIGHT_JOB).is_err() {
            session.end("a pool job is heavy");
            return None;
        }
        Some(number)
    }

    /// Finishes `at_least` jobs and perhaps more, or in some polls all that there are.
    fn finish_some(&mut self, session: &Session, at_least: usize) -> Vec<usize> {
        let held = session.pool.held_jobs().len();
        let count = match self.one_in(8) {
            true => usize::MAX,
            false => self.below(held + 1).max(at_least),
        };
        (0..count).map_while(|_| self.finish_one_of(session, &session.pool.held_jobs())).collect()
    }

    fn finish_overdue(&mut self, session: &Session) -> Vec<usize> {
        let next = || {
            let mut jobs = session.pool.held_jobs();
            let oldest = jobs.iter().map(|job| job.submitted_at).min()?;
            if session.clock.now() - oldest < LONGEST_HOLD {
                return None;
            }
            jobs.retain(|job| job.submitted_at - oldest < MILLISECOND);
            self.finish_one_of(session, &jobs)
        };
        std::iter::from_fn(next).collect()
    }
}

impl Policy for Random {
    fn reach(&mut self, session: &Session, point: Point) -> Vec<usize> {
        self.maybe_pause(session);
        if point != Point::Poll {
            return Vec::new();
        }
        session.clock.step_by(TURN_COST);
        let mut finished = self.finish_overdue(session);
        finished.extend(self.finish_some(session, 0));
        finished
    }

    fn before_sleep(&mut self, session: &Session, timeout: Option<Nanos>) -> Vec<usize> {
        if session.pool.held_jobs().is_empty() {
            return Vec::new();
        }
        let timeout_ms = timeout.and_then(|timeout| (timeout / MILLISECOND).try_into().ok());
        if timeout_ms.is_some_and(|ms| self.one_in(3) && self.spend(ms)) {
            return Vec::new();
        }
        self.finish_some(session, 1)
    }

    fn after_spin(&mut self, session: &Session) {
        self.finish_overdue(session);
    }
}
