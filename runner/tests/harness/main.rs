//! The harness, as a third party meets it: each test starts this program again as a fixture.

mod baselines;
mod fixtures;
mod guide;
#[allow(dead_code, reason = "these tests need only its suites")]
#[path = "../cli/sandbox.rs"]
mod sandbox;
mod verdicts;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

/// The exit code of a test program in which a test failed.
const FAILED: i32 = 101;

macro_rules! trials {
    ($($module:ident: [$($test:ident),* $(,)?]),* $(,)?) => {
        vec![$($(Trial::test(concat!(stringify!($module), "::", stringify!($test)), || {
            $module::$test();
            Ok(())
        })),*),*]
    };
}

fn main() -> ExitCode {
    if let Some(exit_code) = fixtures::run_if_asked() {
        return exit_code;
    }
    // A test that is left out here is dead code, which the compiler reports.
    let trials = trials! {
        baselines: [
            unsupported_fails_until_it_is_recorded,
            an_update_keeps_what_it_did_not_run,
            processes_that_update_at_once_lose_nothing,
            a_varying_verdict_is_recorded_as_flaky,
            an_update_finds_a_failure_that_needs_a_stall,
            a_known_failure_may_pass_by_luck_but_not_always,
        ],
        guide: [
            the_page_shows_the_code_that_runs_here,
            the_loop_passes_and_swapping_its_phases_names_the_rule,
            the_runtime_passes_or_names_what_it_lacks,
        ],
        verdicts: [
            a_panic_a_fault_or_an_exit_costs_one_case,
            a_hang_is_a_timeout,
            every_report_says_which_passes_are_borrowed,
            tests_can_be_listed_and_filtered,
            the_profile_can_be_chosen,
            the_pool_size_reaches_the_loop,
            a_bad_variable_is_named,
        ],
    };
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
