//! What a program can ask of the reference loop.

use super::ReferenceLoop;
use crate::{
    Callback, Choices, EventLoop, Handle, Program, Queued, Timer, Unsupported, VirtualClock, Work,
};

impl<C: Choices> EventLoop for ReferenceLoop<C> {
    fn run(&mut self, program: Program) -> Result<(), Unsupported> {
        let mut alive = self.start(program)?;
        while alive {
            alive = self.turn()?;
        }
        Ok(())
    }

    fn next_tick(&mut self, callback: Callback) -> Queued {
        self.queues.ticks.push_back(callback);
        Ok(())
    }

    fn microtask(&mut self, callback: Callback) -> Queued {
        self.queues.microtasks.push_back(callback);
        Ok(())
    }

    fn set_timeout(&mut self, timer: Timer) -> Queued {
        self.start_timer(timer, false);
        Ok(())
    }

    fn set_interval(&mut self, timer: Timer) -> Queued {
        self.start_timer(timer, true);
        Ok(())
    }

    fn set_immediate(&mut self, handle: Handle, callback: Callback) -> Queued {
        self.immediates.push(handle, callback);
        Ok(())
    }

    fn cancel(&mut self, handle: Handle) -> Queued {
        self.timers.cancel(handle);
        self.immediates.cancel(handle);
        Ok(())
    }

    fn refresh(&mut self, timer: Timer) -> Queued {
        self.start_timer(timer, false);
        Ok(())
    }

    fn set_ref(&mut self, handle: Handle, keeps_alive: bool) -> Queued {
        self.timers.set_ref(handle, keeps_alive);
        self.immediates.set_ref(handle, keeps_alive);
        Ok(())
    }

    fn submit(&mut self, work: Work, callback: Callback) -> Queued {
        match work {
            Work::Pool { trips } => self.pool.submit(trips, callback, &mut self.choices),
            Work::Pending => self.pending.push(callback),
            Work::Close => self.closing.push(callback),
        }
        Ok(())
    }

    fn unwound(&mut self) {
        self.finish_running_timer();
        self.immediates.finish_running();
    }

    fn clock(&mut self) -> Option<&mut dyn VirtualClock> {
        Some(&mut self.choices)
    }
}
