use std::{mem::take, thread, time::Instant};

use tickorder::event_loop::{
    Callback, EventLoop, Flow, Handle, Program, Queued, Timer, Unsupported, Work,
};

#[derive(Default)]
pub struct MyLoop {
    timers: Vec<(Instant, Callback)>,
    /// Each with the number of polls that it still takes.
    requests: Vec<(u32, Callback)>,
    immediates: Vec<Callback>,
    has_exited: bool,
}

impl MyLoop {
    pub fn call(&mut self, callback: &Callback) {
        self.has_exited = self.has_exited || callback(self) == Flow::Exit;
    }

    pub fn is_alive(&self) -> bool {
        !self.has_exited && (self.has_ready_work() || !self.timers.is_empty())
    }

    fn has_ready_work(&self) -> bool {
        !self.requests.is_empty() || !self.immediates.is_empty()
    }

    pub fn run_timers(&mut self) {
        let now = Instant::now();
        let due: Vec<_> = self.timers.extract_if(.., |(due, _)| *due <= now).collect();
        due.iter().for_each(|(_, callback)| self.call(callback));
    }

    pub fn poll(&mut self) {
        if self.is_alive() && !self.has_ready_work() {
            thread::sleep(self.timers[0].0.saturating_duration_since(Instant::now()));
        }
        for (polls, callback) in take(&mut self.requests) {
            match polls {
                ..=1 => self.call(&callback),
                _ => self.requests.push((polls - 1, callback)),
            }
        }
    }

    pub fn run_immediates(&mut self) {
        take(&mut self.immediates).iter().for_each(|callback| self.call(callback));
    }
}

impl EventLoop for MyLoop {
    fn run(&mut self, program: Program) -> Result<(), Unsupported> {
        self.call(&program.main);
        loop {
            while self.is_alive() {
                self.run_timers();
                self.poll();
                self.run_immediates();
            }
            self.call(&program.before_exit);
            if !self.is_alive() {
                return Ok(());
            }
        }
    }

    fn set_timeout(&mut self, timer: Timer) -> Queued {
        self.timers.push((Instant::now() + timer.delay, timer.callback));
        self.timers.sort_by_key(|&(due, _)| due);
        Ok(())
    }

    fn set_immediate(&mut self, _: Handle, callback: Callback) -> Queued {
        self.immediates.push(callback);
        Ok(())
    }

    fn submit(&mut self, work: Work, callback: Callback) -> Queued {
        let Work::Pool { trips } = work else { return Err(Unsupported("sockets")) };
        self.requests.push((trips, callback));
        Ok(())
    }
}
