//! Third parties' tests. This program becomes one of them when a variable says so.

use std::{
    env, fs,
    path::PathBuf,
    process::{self, ExitCode},
    ptr, thread,
    time::{Duration, Instant},
};

use assert_cmd::Command;
use tickorder::{
    event_loop::{
        Callback, EventLoop, Handle, Nominal, Program, Queued, ReferenceLoop, Timer, Unsupported,
        Work,
    },
    harness::Harness,
    subject::{Attempt, Hosted, Runtime, RuntimeError},
    suite::Case,
};

use crate::sandbox::Sandbox;

const FIXTURE: &str = "FIXTURE";
const SANDBOX: &str = "FIXTURE_SANDBOX";

/// The command that runs a fixture's tests, as cargo would in the sandbox.
pub fn command(fixture: &str, sandbox: &Sandbox) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.env_clear().env(FIXTURE, fixture).env(SANDBOX, sandbox.path(""));
    command.current_dir(sandbox.path(""));
    command
}

pub fn run_if_asked() -> Option<ExitCode> {
    let harness = Harness::new().suite(".").baseline("known.toml");
    Some(match &*env::var(FIXTURE).ok()? {
        "guide-loop" => guide_loop::start(),
        "guide-runtime" => guide_runtime::start(),
        "swapped" => Harness::new()
            .run(|node| Hosted::new("swapped", node, |_| guide_loop::Swapped).borrow_checkpoint()),
        "reference" => harness.node(24).run(|node| {
            Hosted::new("reference", node, move |_| ReferenceLoop::new(node, Nominal::default()))
        }),
        "pool" => harness.run(|node| {
            Hosted::new("pool", node, |script| -> Faulty {
                let variable = env::var("UV_THREADPOOL_SIZE").unwrap();
                panic!("a pool of {}, or {variable}", script.pool_threads())
            })
        }),
        "faulty" => harness.run(|node| Hosted::new("faulty", node, |_| Faulty)),
        "borrowing" => {
            harness.run(|node| Hosted::new("borrowing", node, |_| Faulty).borrow_checkpoint())
        }
        "impatient" => harness
            .timeout(Duration::from_millis(300))
            .run(|node| Hosted::new("impatient", node, |_| Faulty)),
        "brittle" => harness.run(|node| Hosted::new("brittle", node, |_| Brittle(None))),
        "scripted" => harness.run(|_| Scripted),
        other => panic!("there is no fixture {other}"),
    })
}

mod guide_loop {
    use tickorder::event_loop::{EventLoop, Program, Unsupported};

    include!("guide/ordering.rs");

    pub fn start() -> std::process::ExitCode {
        main()
    }

    /// The guide's loop, with immediates before poll.
    pub struct Swapped;

    impl EventLoop for Swapped {
        fn run(&mut self, program: Program) -> Result<(), Unsupported> {
            let mut phases = MyLoop::default();
            phases.call(&program.main);
            while phases.is_alive() {
                phases.run_timers();
                phases.run_immediates();
                phases.poll();
            }
            Ok(())
        }
    }
}

mod guide_runtime {
    include!("guide/runtime.rs");

    pub fn start() -> std::process::ExitCode {
        main()
    }

    mod my_engine {
        use tickorder::model::{self, Profile, Script};

        pub fn evaluate(file_name: &str, source: &str) -> (String, i32) {
            let finished = model::run(&Script::new(file_name, source), Profile::DEFAULT).unwrap();
            (finished.outcome.stdout, finished.outcome.exit)
        }
    }
}

/// Runs a main script, and goes wrong in a different way for each thing that it is asked to queue.
struct Faulty;

impl EventLoop for Faulty {
    fn run(&mut self, program: Program) -> Result<(), Unsupported> {
        println!("the loop's own chatter");
        (program.main)(self);
        Ok(())
    }

    fn set_immediate(&mut self, _: Handle, _: Callback) -> Queued {
        panic!("no room for an immediate")
    }

    fn set_interval(&mut self, _: Timer) -> Queued {
        loop {
            thread::park();
        }
    }

    fn set_timeout(&mut self, _: Timer) -> Queued {
        // SAFETY: there is none. Nothing is mapped at this address, and the fault is the point.
        unsafe { ptr::without_provenance_mut::<u8>(8).write_volatile(0) };
        Ok(())
    }

    fn submit(&mut self, _: Work, _: Callback) -> Queued {
        process::exit(0)
    }
}

/// Drops its timers, and panics if it gets two of them far apart.
struct Brittle(Option<Instant>);

impl EventLoop for Brittle {
    fn run(&mut self, program: Program) -> Result<(), Unsupported> {
        (program.main)(self);
        Ok(())
    }

    fn set_timeout(&mut self, _: Timer) -> Queued {
        let gap = self.0.replace(Instant::now()).map(|last| last.elapsed());
        assert!(gap < Some(Duration::from_millis(4)), "a timer came late");
        Ok(())
    }
}

/// Prints the paragraphs of the sandbox's `outputs` in turn, one for each run, round and round.
struct Scripted;

impl Runtime for Scripted {
    fn name(&self) -> String {
        "scripted".into()
    }

    fn run(&self, _: &Case) -> Result<Attempt, RuntimeError> {
        let path = PathBuf::from(env::var_os(SANDBOX).unwrap()).join("outputs");
        let turn = fs::File::open(&path).unwrap();
        turn.lock().unwrap();
        let outputs = fs::read_to_string(&path).unwrap();
        let (first, rest) = outputs.split_once("\n\n").unwrap();
        fs::write(&path, format!("{rest}{first}\n\n")).unwrap();
        if first.starts_with("needs ") {
            return Ok(Attempt::unsupported(first));
        }
        Ok(Attempt::exited(format!("{first}\n"), 0))
    }
}
