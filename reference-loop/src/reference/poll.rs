//! The poll phase.

use std::mem::replace;

use super::{ReferenceLoop, Step, survive_throw};
use crate::{Choices, Spent, Wait, costs};

impl<C: Choices> ReferenceLoop<C> {
    pub(super) fn poll(&mut self) -> Step {
        let stray = self.wakes_astray();
        let wait = if stray { Wait::No } else { self.poll_timeout() };
        // pool.one-trip-per-turn: what is submitted from here on waits for the next poll.
        let mut eligible = self.pool.len();
        let (loop_time, mut finished) = self.choices.poll(wait, &self.pool.running(eligible));
        self.loop_time = loop_time;
        // pool.batch: the batch is fixed by now, but asking as we go lets a search stop early.
        while let Some(index) = finished {
            match self.pool.finish(index, &mut self.choices) {
                Some(callback) => self.call_from_native(&callback)?,
                None => {
                    self.choices.spend(Spent::Work(costs::COLD_CALLBACK));
                    survive_throw(self.checkpoint())?;
                }
            }
            eligible -= 1;
            let ending_matters = self.has_rivals_for(eligible);
            finished = self.choices.also_finished(&self.pool.running(eligible), ending_matters);
        }
        self.pool.miss(eligible, &mut self.choices);
        if stray {
            survive_throw(self.checkpoint())?; // pool.shared-wakeup: V8's tasks follow the pool
        }
        Ok(())
    }

    /// Whether anything could run before the first `count` pool jobs, if they missed this poll.
    fn has_rivals_for(&self, count: usize) -> bool {
        self.pool.len() > count
            || self.has_ready_work()
            || self.owes_checkpoint
            || !self.immediates.is_empty()
            || self.timers.deadline().is_some()
    }

    /// choice.stray-wakeup: start-up leaves a V8 task for the first poll, and the garbage
    /// collector may post one at any time.
    fn wakes_astray(&mut self) -> bool {
        let is_first = !replace(&mut self.has_polled, true);
        let lets_immediates_in = !self.immediates.is_empty() && self.poll_timeout() != Wait::No;
        (self.owes_checkpoint || lets_immediates_in) && self.choices.stray_wakeup(is_first)
    }

    /// loop.poll-timeout
    fn poll_timeout(&self) -> Wait {
        if self.has_ready_work() || !self.is_alive() {
            Wait::No
        } else {
            self.timers.deadline().map_or(Wait::ForPool, Wait::Until)
        }
    }
}
