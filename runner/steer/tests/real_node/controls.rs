//! Scripts with one order, which no plan may flip or hang.

use std::time::{Duration, Instant};

use tickorder_steer::Plan;

use crate::node::{nodes, order};

fn hostile_plans(seeds: u64) -> Vec<Plan> {
    let leaping = (0..50).map(|turn| format!("t{0} l{0} p{0} ", turn * 1000));
    let schedules = [
        String::new(),
        "t0 l0 p0 ".repeat(200),
        leaping.collect(),
        "t0 l0 p0:2,1,0 l0 p0 l0".into(),
        "t0 l0 p0:0 t0 l9 p9:99 l9".into(),
        "t4000000000 l4000000000 p4000000000".into(),
    ];
    let aimed = schedules.iter().map(|text| Plan::aimed(text).unwrap());
    aimed.chain((0..seeds).map(Plan::random)).collect()
}

fn assert_never_flips(script: &str, since: u32, seeds: u64, expected: &str) {
    for node in nodes().iter().filter(|node| node.major >= since) {
        for plan in hostile_plans(seeds) {
            let order = node.order(&format!("controls/{script}"), &plan);
            assert_eq!(order, expected, "{node}, {plan}");
        }
    }
}

#[test]
#[ignore = "needs real Node"]
fn worker() {
    assert_never_flips("worker.cjs", 12, 10, "100, 200");
}

#[test]
#[ignore = "needs real Node"]
fn child() {
    assert_never_flips("child.cjs", 10, 5, "child, timer");
}

#[test]
#[ignore = "needs real Node"]
fn child_environment() {
    assert_never_flips("child-environment.cjs", 10, 1, "clean");
}

#[test]
#[ignore = "needs real Node"]
fn atomics_wait() {
    let expected = "timed-out, in time, timer, immediate";
    assert_never_flips("atomics-wait.cjs", 10, 10, expected);
}

#[test]
#[ignore = "needs real Node"]
fn timer_not_early() {
    assert_never_flips("timer-not-early.cjs", 10, 25, "never early");
}

#[test]
#[ignore = "needs real Node"]
fn immediate_inside_io() {
    assert_never_flips("immediate-inside-io.cjs", 10, 25, "immediate, timer");
}

#[test]
#[ignore = "needs real Node"]
fn spin_on_immediates() {
    assert_never_flips("spin-on-immediates.cjs", 10, 3, "fired");
}

#[test]
#[ignore = "needs real Node"]
fn one_pool_thread() {
    for node in nodes() {
        for plan in hostile_plans(25) {
            let mut command = node.command("controls/one-pool-thread.cjs", &plan);
            let order = order(command.env("UV_THREADPOOL_SIZE", "1"));
            assert_eq!(order, "a, b, c", "{node}, {plan}");
        }
    }
}

#[test]
#[ignore = "needs real Node"]
fn exit_does_not_wait_for_the_time_limit() {
    for node in nodes() {
        let start = Instant::now();
        let order = node.order("controls/exit-with-held-job.cjs", &Plan::random(0));
        assert_eq!(order, "exit");
        assert!(start.elapsed() < Duration::from_secs(3), "{node}");
    }
}

#[test]
#[ignore = "needs real Node"]
fn the_time_limit_frees_a_held_job() {
    for node in nodes() {
        let order = node.order("controls/spin-on-held-job.cjs", &Plan::random(0));
        assert_eq!(order, "removed", "{node}");
    }
}
