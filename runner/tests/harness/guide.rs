//! docs/grade-your-loop.md, whose code is in `guide/`.

use predicates::str::contains;

use crate::{FAILED, fixtures::command, sandbox::Sandbox};

const PAGE: &str = include_str!("../../../docs/grade-your-loop.md");

pub fn the_page_shows_the_code_that_runs_here() {
    let blocks = PAGE.split("```rust\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let files = [
        include_str!("guide/my_loop/mod.rs"),
        include_str!("guide/ordering.rs"),
        include_str!("guide/runtime.rs"),
    ];
    assert_eq!(Vec::from_iter(blocks), files);
}

pub fn the_loop_passes_and_swapping_its_phases_names_the_rule() {
    let (sandbox, case) = (Sandbox::new(), ["--exact", "io/immediate-beats-overdue-timer"]);
    command("guide-loop", &sandbox).args(case).assert().success().stdout(contains("1 passed"));

    let shown = PAGE.split_once("```text\nFAIL ").unwrap().1.split_once("```").unwrap().0;
    let assert = command("swapped", &sandbox).args(case).assert().code(FAILED);
    assert.stdout(contains("loop.same-cycle")).stdout(contains(shown));
}

pub fn the_runtime_passes_or_names_what_it_lacks() {
    let run = |case| command("guide-runtime", &Sandbox::new()).args(["--exact", case]).assert();
    run("immediates/batch-runs-in-creation-order").success().stdout(contains("1 passed"));
    run("io/read-file-trips").code(FAILED).stdout(contains("needs node:fs"));
}
