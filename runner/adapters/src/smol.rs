//! smol: tasks on a local executor.

use std::{num::NonZero, time::Duration};

use smol::{
    LocalExecutor, Timer,
    channel::{self, Receiver, Sender},
    future::yield_now,
    stream::StreamExt,
    unblock,
};
use tickorder::event_loop::Queued;

use crate::{
    Mapping,
    counted::{Cancel, Primitives},
};

pub const MAPPING: Mapping = &[
    ("the loop", "`block_on` of `LocalExecutor::run`"),
    ("`setTimeout`", "a task that awaits `Timer::after`"),
    ("`setInterval`", "a task that awaits `Timer::interval`"),
    ("`setImmediate`", "`LocalExecutor::spawn`"),
    ("clearing, `refresh`", "dropping the `Task`, and a new task"),
    ("`unref`", "counted by the adapter, which stops the loop when nothing is left"),
    ("files", "a task that awaits `unblock`"),
];

pub struct Smol {
    executor: LocalExecutor<'static>,
    stop: Sender<()>,
    stopped: Receiver<()>,
}

impl Smol {
    pub fn new(pool_threads: usize) -> Self {
        blocking::set_max_blocking_threads(
            NonZero::new(pool_threads).unwrap_or(NonZero::<usize>::MIN),
        );
        let (stop, stopped) = channel::bounded(1);
        Self { executor: LocalExecutor::new(), stop, stopped }
    }

    fn spawn(&self, task: impl Future<Output = ()> + 'static) -> Cancel {
        let task = self.executor.spawn(task);
        Box::new(move || drop(task))
    }
}

impl Primitives for Smol {
    fn after(&self, delay: Duration, call: impl Fn() + 'static) -> Cancel {
        let timer = Timer::after(delay);
        self.spawn(async move {
            timer.await;
            call();
        })
    }

    fn every(&self, period: Duration, call: impl Fn() + 'static) -> Cancel {
        let mut timer = Timer::interval(period);
        self.spawn(async move {
            while timer.next().await.is_some() {
                call();
                // A dropped task stops only when it yields, and an overdue timer does not.
                yield_now().await;
            }
        })
    }

    fn soon(&self, call: impl Fn() + 'static) -> Cancel {
        self.spawn(async move { call() })
    }

    fn after_pool(&self, trips: u32, call: impl Fn() + 'static) -> Queued {
        let first_trip = unblock(|| {});
        let task = self.executor.spawn(async move {
            first_trip.await;
            for _ in 1..trips {
                unblock(|| {}).await;
            }
            call();
        });
        task.detach();
        Ok(())
    }

    fn run(&self) {
        smol::block_on(self.executor.run(self.stopped.recv())).expect("the sender is in `self`");
    }

    fn stop(&self) {
        // A full channel means that it is stopping already.
        let _ = self.stop.try_send(());
    }
}
