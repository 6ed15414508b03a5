//! tokio: local tasks on a runtime with one thread.

use std::time::Duration;

use tickorder::event_loop::Queued;
use tokio::{
    runtime::{Builder, Runtime},
    sync::Notify,
    task::{LocalSet, spawn_blocking},
    time::{Instant, MissedTickBehavior, interval_at, sleep_until},
};

use crate::{
    Mapping,
    counted::{Cancel, Primitives},
};

pub const MAPPING: Mapping = &[
    ("the loop", "`LocalSet::block_on`, on a current-thread runtime"),
    ("`setTimeout`", "a task that awaits `sleep_until`"),
    ("`setInterval`", "a task that awaits `interval_at`, with `MissedTickBehavior::Delay`"),
    ("`setImmediate`", "`LocalSet::spawn_local`"),
    ("clearing, `refresh`", "`JoinHandle::abort`, and a new task"),
    ("`unref`", "counted by the adapter, which stops the loop when nothing is left"),
    ("files", "a task that awaits `spawn_blocking`"),
];

pub struct Tokio {
    tasks: LocalSet,
    runtime: Runtime,
    stopped: Notify,
}

impl Tokio {
    pub fn new(pool_threads: usize) -> Self {
        let runtime =
            Builder::new_current_thread().enable_time().max_blocking_threads(pool_threads).build();
        let runtime = runtime.expect("a runtime without I/O needs nothing from the system");
        Self { tasks: LocalSet::new(), runtime, stopped: Notify::new() }
    }

    fn spawn(&self, task: impl Future<Output = ()> + 'static) -> Cancel {
        let task = self.tasks.spawn_local(task);
        Box::new(move || task.abort())
    }
}

impl Primitives for Tokio {
    fn after(&self, delay: Duration, call: impl Fn() + 'static) -> Cancel {
        let due = Instant::now() + delay;
        self.spawn(async move {
            sleep_until(due).await;
            call();
        })
    }

    fn every(&self, period: Duration, call: impl Fn() + 'static) -> Cancel {
        let due = Instant::now() + period;
        self.spawn(async move {
            let mut interval = interval_at(due, period);
            interval.set_missed_tick_behavior(MissedTickBehavior::Delay);
            loop {
                interval.tick().await;
                call();
                // An abort takes effect only when the task yields, and an overdue tick does not.
                tokio::task::yield_now().await;
            }
        })
    }

    fn soon(&self, call: impl Fn() + 'static) -> Cancel {
        self.spawn(async move { call() })
    }

    fn after_pool(&self, trips: u32, call: impl Fn() + 'static) -> Queued {
        let first_trip = self.runtime.spawn_blocking(|| {});
        self.tasks.spawn_local(async move {
            first_trip.await.expect("an empty job cannot fail");
            for _ in 1..trips {
                spawn_blocking(|| {}).await.expect("an empty job cannot fail");
            }
            call();
        });
        Ok(())
    }

    fn run(&self) {
        self.tasks.block_on(&self.runtime, self.stopped.notified());
    }

    fn stop(&self) {
        self.stopped.notify_one();
    }
}
