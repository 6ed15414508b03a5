//! Grades the adapters. They run in real time, so only verdicts that no delay can change are pinned.

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use tickorder::{
    event_loop::Profile,
    grade::{Grader, Grading, Verdict},
    report::Report,
    subject::Runtime,
    suite::{self, Selection, Suite},
};

const PROFILE: &Profile = Profile::DEFAULT;

/// Between them these use every part of a loop's mapping but the pool.
const EVERY_LOOP_PASSES: &[&str] = &[
    "checkpoint/microtasks-share-one-queue",
    "immediates/cleared-immediate-releases-loop",
    "immediates/ref-restores-unref-immediate",
    "liveness/timer-fires-during-immediates",
    "liveness/unref-timer-does-not-delay-exit",
    "shutdown/before-exit-repeats-after-each-immediate",
    "shutdown/process-exit-skips-before-exit-and-queued-work",
    "timers/clear-functions-are-interchangeable",
    "timers/refresh-keeps-timer-unref",
    "timers/refresh-revives-fired-timer",
];
const USES_THE_POOL: &str = "shutdown/file-request-revives-the-loop";

/// What sets each adapter apart.
const PINNED: &[(&str, &str, Verdict)] = &[
    ("tokio", USES_THE_POOL, Verdict::Pass),
    // A task that is spawned by a task runs before the timers get a look.
    ("tokio", "loop/timers-and-immediates-alternate", Verdict::Fail),
    ("smol", USES_THE_POOL, Verdict::Pass),
    ("smol", "immediates/batch-runs-in-creation-order", Verdict::Pass),
    ("calloop", USES_THE_POOL, Verdict::Unsupported),
    ("calloop", "loop/timers-and-immediates-alternate", Verdict::Pass),
    ("libuv", USES_THE_POOL, Verdict::Pass),
    // The newest check handle runs first.
    ("libuv", "immediates/batch-runs-in-creation-order", Verdict::Fail),
    ("boa_runtime", "checkpoint/microtasks-share-one-queue", Verdict::Pass),
    ("boa_runtime", "modules/top-level-await-takes-one-hop", Verdict::Pass),
    ("boa_runtime", "timers/callback-must-be-function", Verdict::Fail),
    ("boa_runtime", "timers/refresh-moves-to-tail", Verdict::Unsupported),
    ("boa_runtime", USES_THE_POOL, Verdict::Unsupported),
];

fn main() -> ExitCode {
    let adapters = &*tickorder_adapters::all(PROFILE).leak();
    let suite = &*Box::leak(Box::new(suite::builtin().unwrap()));
    let tokio = &adapters[0].runtime;
    let mut trials = vec![Trial::test(format!("{}::whole_suite", tokio.name()), || {
        passes_most_of_the_suite(suite, tokio);
        Ok(())
    })];
    for runtime in adapters.iter().map(|adapter| &adapter.runtime) {
        let name = runtime.name();
        let common = if name == "boa_runtime" { &[] } else { EVERY_LOOP_PASSES };
        let own = PINNED.iter().filter(|pin| pin.0 == name).map(|pin| (pin.1, pin.2));
        for (case, verdict) in common.iter().map(|&case| (case, Verdict::Pass)).chain(own) {
            trials.push(Trial::test(format!("{name}::{case}"), move || {
                let grading = grade(suite, runtime, vec![case.into()]);
                let verdicts = Vec::from_iter(grading.results.iter().map(|it| it.verdict()));
                assert_eq!(verdicts, [verdict], "{}", Report::new(&grading));
                Ok(())
            }));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn passes_most_of_the_suite(suite: &Suite, runtime: &dyn Runtime) {
    let grading = grade(suite, runtime, Vec::new());
    let report = Report::new(&grading);
    let (pass, fail) = (grading.count(Verdict::Pass), grading.count(Verdict::Fail));
    assert_eq!(grading.count(Verdict::Crash), 0, "{report}");
    assert!(fail > 0 && pass > 3 * fail && 2 * pass > grading.results.len(), "{report}");
    let borrowed = grading.results.iter().filter(|result| result.is_borrowed_pass()).count();
    assert!((1..pass).contains(&borrowed), "{report}");
}

fn grade<'a>(suite: &'a Suite, runtime: &'a dyn Runtime, filters: Vec<String>) -> Grading<'a> {
    let selection = Selection { filters, profile: Some(PROFILE), ..Selection::default() };
    Grader::new(suite, PROFILE, runtime).grade(&selection.apply(suite), |_| {}).unwrap()
}
