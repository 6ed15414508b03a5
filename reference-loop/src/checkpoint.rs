//! The tick and microtask queues, and the checkpoint that drains them.

use std::collections::VecDeque;

use crate::{Callback, EventLoop, Flow, ReportRejections};

#[derive(Clone, Default)]
pub(crate) struct Queues {
    pub ticks: VecDeque<Callback>,
    pub microtasks: VecDeque<Callback>,
}

impl Queues {
    pub fn is_empty(&self) -> bool {
        self.ticks.is_empty() && self.microtasks.is_empty()
    }
}

/// A loop that holds the two queues.
pub(crate) trait Checkpoint: EventLoop + Sized {
    fn with_queues<T>(&mut self, visit: impl FnOnce(&mut Queues) -> T) -> T;

    /// checkpoint.alternate
    fn drain(&mut self, report_rejections: &ReportRejections) -> Flow {
        loop {
            while let Some(tick) = self.with_queues(|queues| queues.ticks.pop_front()) {
                match tick(self) {
                    Flow::Returned => {}
                    cut_short => return cut_short, // errors.tick
                }
            }
            while let Some(microtask) = self.with_queues(|queues| queues.microtasks.pop_front()) {
                // errors.microtask: a throw does not end the drain
                if microtask(self) == Flow::Exit {
                    return Flow::Exit;
                }
            }
            // checkpoint.rejections-last
            if self.with_queues(|queues| queues.is_empty()) {
                match report_rejections(self) {
                    None => return Flow::Returned,
                    Some(Flow::Returned) => {}
                    Some(cut_short) => return cut_short,
                }
            }
        }
    }
}
