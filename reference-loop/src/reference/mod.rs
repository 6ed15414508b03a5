//! The reference loop: its phases, in order.

mod fingerprint;
mod immediates;
mod poll;
mod pool;
mod requests;
mod timer_lists;
mod timers;

use std::mem::take;

pub use fingerprint::Fingerprint;

use crate::{
    Callback, Choices, Flow, Moment, Profile, Program, Reader, Spent, Unsupported,
    checkpoint::{Checkpoint, Queues},
    costs, nothing,
};

/// Node's event loop, on a virtual clock.
///
/// [`run`](crate::EventLoop::run) is [`start`](Self::start) and then [`turn`](Self::turn) for as
/// long as the loop is alive. A clone made between turns goes on from there.
#[derive(Clone)]
pub struct ReferenceLoop<C> {
    profile: &'static Profile,
    choices: C,
    program: Program,
    /// libuv's cached clock.
    loop_time: Moment,
    queues: Queues,
    timers: timers::Timers,
    immediates: immediates::Immediates,
    pool: pool::Pool,
    pending: Vec<Callback>,
    closing: Vec<Callback>,
    has_polled: bool,
    calls: u32,
    /// JavaScript has run since the last whole checkpoint, so there may be leftovers.
    owes_checkpoint: bool,
}

/// Why a phase was cut short.
enum Cut {
    Threw,
    Exit,
    Refused(Unsupported),
}

type Step<T = ()> = Result<T, Cut>;

impl<C: Choices> ReferenceLoop<C> {
    fn run_turn(&mut self) -> Step<bool> {
        self.run_pending()?;
        self.run_idle_and_prepare();
        self.poll()?;
        self.run_pending_after_poll()?;
        self.run_immediates()?;
        self.run_close_callbacks()?;
        self.run_timers()?;
        Ok(self.is_alive() || self.revive()?) // loop.order-new
    }

    fn run_main(&mut self) -> Step<bool> {
        let main = self.program.main.clone();
        survive_throw(self.call(&main))?; // errors.main
        survive_throw(self.checkpoint())?;
        self.choices.spend(Spent::Work(costs::LOOP_START));
        Ok(self.enter()? || self.revive()?)
    }

    /// loop.initial-timers, loop.dead-on-entry
    fn enter(&mut self) -> Step<bool> {
        let alive = self.is_alive();
        if alive {
            self.run_timers()?;
        } else {
            self.update_time(Reader::Loop);
        }
        Ok(alive)
    }

    /// loop.before-exit
    fn revive(&mut self) -> Step<bool> {
        self.call_from_native(&self.program.before_exit.clone())?;
        Ok(self.is_alive() && self.enter()?)
    }

    /// loop.alive
    fn is_alive(&self) -> bool {
        self.timers.keep_alive() || self.pool.is_busy() || self.has_ready_work()
    }

    fn has_ready_work(&self) -> bool {
        self.immediates.keep_alive() || !self.pending.is_empty() || !self.closing.is_empty()
    }

    /// loop.pending
    fn run_pending(&mut self) -> Step {
        take(&mut self.pending).iter().try_for_each(|callback| self.call_from_native(callback))
    }

    /// loop.idle-prepare: no JavaScript runs here, so they only take time.
    fn run_idle_and_prepare(&mut self) {
        self.choices.spend(Spent::Work(costs::TURN));
    }

    /// loop.pending-after-poll
    fn run_pending_after_poll(&mut self) -> Step {
        const ROUNDS: usize = 8;
        (0..ROUNDS).try_for_each(|_| self.run_pending())
    }

    /// close.lifo
    fn run_close_callbacks(&mut self) -> Step {
        take(&mut self.closing)
            .iter()
            .rev()
            .try_for_each(|callback| self.call_from_native(callback))
    }

    /// loop.time-updates
    fn update_time(&mut self, reader: Reader) -> Moment {
        self.loop_time = self.choices.read_clock(reader);
        self.loop_time
    }

    /// checkpoint.when, errors.io
    fn call_from_native(&mut self, callback: &Callback) -> Step {
        survive_throw(self.call(callback).and_then(|()| self.checkpoint()))
    }

    fn call(&mut self, callback: &Callback) -> Step {
        let is_cold = self.calls < costs::COLD_CALLBACKS;
        self.calls += u32::from(is_cold);
        self.choices.spend(Spent::Work(if is_cold {
            costs::COLD_CALLBACK
        } else {
            costs::CALLBACK
        }));
        self.owes_checkpoint = true;
        step(callback(self))
    }

    fn checkpoint(&mut self) -> Step {
        let flow = self.drain(&self.program.report_rejections.clone());
        self.owes_checkpoint = flow == Flow::Threw;
        step(flow)
    }
}

impl<C: Choices> ReferenceLoop<C> {
    /// A loop with Node's four pool threads.
    pub fn new(profile: &'static Profile, choices: C) -> Self {
        Self {
            profile,
            choices,
            program: Program::new(nothing()),
            loop_time: Moment::default(),
            queues: Queues::default(),
            timers: timers::Timers::default(),
            immediates: immediates::Immediates::default(),
            pool: pool::Pool::default(),
            pending: Vec::new(),
            closing: Vec::new(),
            has_polled: false,
            calls: 0,
            owes_checkpoint: false,
        }
    }

    /// Sizes the pool, as `UV_THREADPOOL_SIZE` does.
    #[must_use]
    pub fn with_pool_threads(mut self, threads: usize) -> Self {
        self.pool.set_threads(threads);
        self
    }

    /// Runs everything that comes before the first turn. Returns whether a turn follows.
    pub fn start(&mut self, program: Program) -> Result<bool, Unsupported> {
        self.program = program;
        goes_on(self.run_main())
    }

    /// Runs one turn. Returns whether another follows.
    pub fn turn(&mut self) -> Result<bool, Unsupported> {
        goes_on(self.run_turn())
    }

    /// What decides this loop's free choices.
    pub fn choices(&mut self) -> &mut C {
        &mut self.choices
    }
}

impl<C: Choices> Checkpoint for ReferenceLoop<C> {
    fn with_queues<T>(&mut self, visit: impl FnOnce(&mut Queues) -> T) -> T {
        visit(&mut self.queues)
    }
}

fn step(flow: Flow) -> Step {
    match flow {
        Flow::Returned => Ok(()),
        Flow::Threw => Err(Cut::Threw),
        Flow::Exit => Err(Cut::Exit),
    }
}

fn survive_throw(step: Step) -> Step {
    match step {
        Err(Cut::Threw) => Ok(()),
        other => other,
    }
}

fn goes_on(step: Step<bool>) -> Result<bool, Unsupported> {
    match step {
        Ok(alive) => Ok(alive),
        Err(Cut::Exit) => Ok(false),
        Err(Cut::Refused(reason)) => Err(reason),
        Err(Cut::Threw) => unreachable!("every phase recovers from a handled throw"),
    }
}
