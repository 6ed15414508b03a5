//! Baselines under `cargo test` and nextest.

use std::thread;

use assert_cmd::Command;
use predicates::str::contains;

use crate::{
    FAILED,
    fixtures::command,
    sandbox::{CAUSAL, Sandbox},
};

const RIGHT: &str = "tick\npromise\n\n";
const WRONG: &str = "promise\ntick\n\n";
const LACKING: &str = "needs luck\n\n";

fn update(fixture: &str, sandbox: &Sandbox) -> Command {
    let mut command = command(fixture, sandbox);
    command.env("TICKORDER_UPDATE_BASELINE", "1");
    command
}

fn entry(name: &str, expect: &str, reason: &str) -> String {
    format!("\n[cases.\"{name}\"]\nexpect = \"{expect}\"\nreason = \"{reason}\"\n")
}

pub fn unsupported_fails_until_it_is_recorded() {
    let sandbox = Sandbox::causal();
    let assert = command("faulty", &sandbox).assert().code(FAILED);
    assert.stdout(contains("UNSUPPORTED t/a")).stdout(contains("needs microtasks"));

    update("faulty", &sandbox).assert().success();
    let assert = command("faulty", &sandbox).assert().success();
    assert.stdout(contains("ignored (unsupported: needs microtasks)"));

    sandbox.write("outputs", WRONG);
    update("scripted", &sandbox).assert().success();
    let known = sandbox.read("known.toml");
    assert!(known.ends_with(&entry("t/a", "fail", "differs from Node on checkpoint.alternate")));
}

pub fn an_update_keeps_what_it_did_not_run() {
    let sandbox = Sandbox::causal();
    sandbox.case("t/b", CAUSAL, &["tick\npromise\n"]);
    let other = format!("\n# Our note.{}", entry("t/b", "fail", "our words"));
    sandbox.write("known.toml", &format!("format = 1\n{other}"));

    update("faulty", &sandbox).arg("t/a").assert().success();
    let added = entry("t/a", "unsupported", "needs microtasks");
    assert_eq!(sandbox.read("known.toml"), format!("format = 1\n{added}{other}"));
}

pub fn processes_that_update_at_once_lose_nothing() {
    let sandbox = Sandbox::new();
    let names = Vec::from_iter(('a'..='l').map(|letter| format!("t/{letter}")));
    names.iter().for_each(|name| sandbox.case(name, CAUSAL, &["tick\npromise\n"]));
    thread::scope(|scope| {
        for name in names.iter().rev() {
            let mut command = update("faulty", &sandbox);
            command.env("NEXTEST", "1").args(["--exact", name]);
            scope.spawn(move || command.assert().success());
        }
    });
    let entries = names.iter().map(|name| entry(name, "unsupported", "needs microtasks"));
    assert_eq!(sandbox.read("known.toml"), format!("format = 1\n{}", String::from_iter(entries)));
}

pub fn a_varying_verdict_is_recorded_as_flaky() {
    for outputs in [[RIGHT, RIGHT, WRONG], [WRONG, WRONG, RIGHT], [LACKING, RIGHT, WRONG]] {
        let sandbox = Sandbox::causal();
        sandbox.write("outputs", &outputs.concat());
        update("scripted", &sandbox).assert().success();
        assert!(sandbox.read("known.toml").contains("expect = \"flaky\""));
        for _ in outputs {
            command("scripted", &sandbox).assert().success();
        }
    }
}

pub fn an_update_finds_a_failure_that_needs_a_stall() {
    let sandbox = Sandbox::with_case(&"setTimeout(() => {});".repeat(20), &[""]);
    update("brittle", &sandbox).assert().success();
    assert!(sandbox.read("known.toml").contains("a timer came late"));
}

pub fn a_known_failure_may_pass_by_luck_but_not_always() {
    let sandbox = Sandbox::causal();
    sandbox.write("known.toml", &format!("format = 1\n{}", entry("t/a", "fail", "a race")));
    sandbox.write("outputs", &[RIGHT, RIGHT, RIGHT, WRONG].concat());
    command("scripted", &sandbox).assert().success().stdout(contains("known-failure: a race"));

    sandbox.write("outputs", RIGHT);
    command("scripted", &sandbox).assert().code(FAILED).stdout(contains("UNEXPECTED-PASS t/a"));
    update("scripted", &sandbox).assert().success();
    assert_eq!(sandbox.read("known.toml"), "format = 1\n");
}
