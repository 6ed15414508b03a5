//! The state of a steered process: when steering starts and how it ends.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::{
        Mutex, MutexGuard, OnceLock,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use crate::{clock::Clock, director::Director, launch, pool::Pool, threads};

/// Whatever Node may be stuck on that the hooks cannot see, it is free after this much real time.
const TIME_LIMIT: Duration = Duration::from_secs(3);

pub struct Session {
    pub clock: Clock,
    pub pool: Pool,
    director: Mutex<Director>,
    has_started: AtomicBool,
    has_ended: AtomicBool,
    trace: bool,
}

/// Runs `work`, unless this process is not steered or the call comes from this library itself.
pub fn with<T>(work: impl FnOnce(&'static Session) -> Option<T>) -> Option<T> {
    static SESSION: OnceLock<Option<Session>> = OnceLock::new();
    threads::inside(|| work(SESSION.get_or_init(Session::new).as_ref()?))
}

/// Like `with`, but only between the start and the end of steering.
pub fn while_steering<T>(work: impl FnOnce(&'static Session) -> T) -> Option<T> {
    with(|session| session.is_steering().then(|| work(session)))
}

/// Makes sure that the environment is cleaned before `main`, if no hook has run by then.
#[used]
#[unsafe(link_section = ".init_array")]
static ON_LOAD: extern "C" fn() = {
    extern "C" fn on_load() {
        with(|_| Some(()));
    }
    on_load
};

impl Session {
    fn new() -> Option<Self> {
        let launch = launch::take()?;
        Some(Self {
            clock: Clock::new(),
            pool: Pool::default(),
            director: Mutex::new(Director::new(launch.instructions)),
            has_started: AtomicBool::new(false),
            has_ended: AtomicBool::new(false),
            trace: launch.trace,
        })
    }

    /// For the main thread only.
    pub fn director(&self) -> MutexGuard<'_, Director> {
        self.director.lock().unwrap()
    }

    pub fn is_steering(&self) -> bool {
        self.has_started.load(SeqCst) && !self.has_ended()
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended.load(SeqCst)
    }

    /// Freezes the clock, the first time that it is called.
    pub fn start(&'static self) {
        if self.has_started.load(SeqCst) {
            return;
        }
        self.clock.freeze();
        self.has_started.store(true, SeqCst);
        let watchdog = thread::Builder::new().spawn(|| {
            threads::inside(|| {
                thread::sleep(TIME_LIMIT);
                self.end("the time limit was reached");
                Some(())
            })
        });
        if watchdog.is_err() {
            self.end("there is no thread for the watchdog");
        }
    }

    /// Lets Node run freely from the current virtual time, for good.
    pub fn end(&self, reason: &str) {
        self.clock.thaw();
        self.pool.open();
        if !self.has_ended.swap(true, SeqCst) {
            self.trace(format_args!("end: {reason}"));
        }
    }

    pub fn trace(&self, event: impl Display) {
        if self.trace {
            // One write, so that the line stays whole. A closed stream is no reason to stop Node.
            let _ = io::stderr().write_all(format!("steer: {event}\n").as_bytes());
        }
    }
}
