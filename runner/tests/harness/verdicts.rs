//! What the harness makes of a loop.

use predicates::{prelude::*, str::contains};
use serde_json::Value;

use crate::{
    FAILED,
    fixtures::command,
    sandbox::{CAUSAL, Sandbox},
};

const PLAIN: &str = "console.log('plain');\n";

pub fn a_panic_a_fault_or_an_exit_costs_one_case() {
    let sandbox = Sandbox::new();
    sandbox.case("t/panic", "setImmediate(() => {});", &[""]);
    sandbox.case("t/fault", "setTimeout(() => {});", &[""]);
    sandbox.case("t/exit", "require('fs').stat('.', () => {});", &[""]);
    sandbox.case("t/plain", PLAIN, &["plain\n"]);
    (command("faulty", &sandbox).assert().code(FAILED))
        .stdout(contains("CRASH t/panic\n  panicked: no room for an immediate\n"))
        .stdout(contains("CRASH t/fault\n  was killed by SIGSEGV\n"))
        .stdout(contains("CRASH t/exit\n  exited with code 0 in the middle of the run\n"))
        .stdout(contains("stderr: the loop's own chatter"))
        .stdout(contains("1 passed; 3 failed"));
}

pub fn a_hang_is_a_timeout() {
    let sandbox = Sandbox::with_case("clearInterval(setInterval(() => {}));", &[""]);
    let assert = command("impatient", &sandbox).assert().code(FAILED);
    assert.stdout(contains("TIMEOUT t/a\n  did not end within 300ms\n"));
}

pub fn every_report_says_which_passes_are_borrowed() {
    let sandbox = Sandbox::new();
    sandbox.case("t/lent", CAUSAL, &["tick\npromise\n"]);
    sandbox.case("t/own", PLAIN, &["plain\n"]);
    let mut command = command("borrowing", &sandbox);
    (command.env("TICKORDER_REPORTS", "out").arg("--show-output").assert().success())
        .stderr(contains("borrowed from tickorder\n  t/lent\n\n"))
        .stderr(contains("2 of 2, 1 borrowed"));

    let [json, xml, markdown, html] =
        ["json", "xml", "md", "html"].map(|kind| sandbox.read(&format!("out/report.{kind}")));
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!([&json["cases"][0]["borrowed"], &json["cases"][1]["borrowed"]], [true, false]);
    let (lent, own) = xml.split_once("t/own").unwrap();
    assert!(lent.contains(r#"<property name="borrowed""#) && !own.contains("borrowed"), "{xml}");
    assert!(markdown.contains("</summary>\n\n- t/lent\n\n</details>"), "{markdown}");
    assert!(html.contains("borrowed</span></li>\n<li>t&#x2f;own</li>"), "{html}");
}

pub fn tests_can_be_listed_and_filtered() {
    let sandbox = Sandbox::causal();
    sandbox.case("t/ab", PLAIN, &["something else\n"]);
    let run = |arguments: &str| command("reference", &sandbox).args(arguments.split(' ')).assert();
    // The first three are what nextest asks.
    run("--list --format terse").success().stdout("t/a: test\nt/ab: test\n");
    run("--list --format terse --ignored").success().stdout("");
    run("--exact t/a --nocapture").success().stdout(contains("1 passed; 0 failed"));
    run("t/a").stdout(contains("running 2 tests"));
}

pub fn the_profile_can_be_chosen() {
    let sandbox = Sandbox::causal();
    sandbox.case("t/new", &format!("// since: 26\n{PLAIN}"), &["plain\n"]);
    let mut command = command("reference", &sandbox);
    command.assert().success().stderr(contains("1 pass, 1 skipped: reference against Node 24"));
    let assert = command.env("TICKORDER_NODE", "26").assert().success();
    assert.stderr(contains("2 pass: reference against Node 26"));
}

pub fn the_pool_size_reaches_the_loop() {
    let sandbox = Sandbox::with_case("// env: UV_THREADPOOL_SIZE=3\n", &[""]);
    command("pool", &sandbox).assert().code(FAILED).stdout(contains("a pool of 3, or 3"));
}

pub fn a_bad_variable_is_named() {
    let sandbox = Sandbox::causal();
    for (name, complaint) in [
        ("TICKORDER_NODE", "there is no profile of Node x"),
        ("TICKORDER_RUNS", "TICKORDER_RUNS must be a positive number"),
        ("TICKORDER_UPDATE_BASELINE", "TICKORDER_UPDATE_BASELINE must be 0 or 1"),
    ] {
        let assert = command("reference", &sandbox).env(name, "x").assert().code(2);
        assert.stderr(contains(complaint)).stdout(contains("running").not());
    }
}
