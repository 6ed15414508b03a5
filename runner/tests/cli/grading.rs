//! Which outputs pass.

use predicates::str::contains;

use crate::sandbox::{CAUSAL, FOREIGN, NODE_26, RACY, STALLING, Sandbox, json};

const RIGHT: &str = "echo tick; echo promise";
const WRONG: &str = "echo promise; echo tick";

#[test]
fn a_command_runs_three_times_and_each_run_must_pass() {
    let sandbox = Sandbox::causal();
    sandbox.runtime(RIGHT).expect("", 0, &["pass"]);
    assert_eq!(sandbox.runs(), 3);
    sandbox.runtime(&format!("if [ $run = 2 ]; then {WRONG}; else {RIGHT}; fi"));
    sandbox.expect("--runs 5", 1, &["fail"]);
    assert_eq!(sandbox.runs(), 2, "an impossible output fails at first sight");
}

#[test]
fn the_exit_code_counts_and_standard_error_does_not() {
    let sandbox = Sandbox::causal();
    sandbox.runtime(&format!("{RIGHT}; echo noise >&2")).expect("", 0, &["pass"]);
    sandbox
        .runtime(&format!("{RIGHT}; exit 4"))
        .grade("")
        .code(1)
        .stdout(contains(r"+ \ exit code 4"));
}

#[test]
fn a_possible_order_passes_even_if_it_was_never_captured() {
    let sandbox = Sandbox::with_case(RACY, &["timer\nimmediate\n"]);
    let report = sandbox.runtime("echo immediate; echo timer").expect("", 0, &["pass"]);
    assert_eq!(report["cases"][0]["uncaptured"][0]["stdout"], "immediate\ntimer\n");
}

#[test]
fn an_order_over_the_budget_fails_if_it_persists_captured_or_not() {
    for captured in [&["soon\nlate\n"][..], &["soon\nlate\n", "late\nsoon\n"]] {
        let sandbox = Sandbox::with_case(STALLING, captured);
        let report = sandbox.runtime("echo late; echo soon").expect("", 1, &["fail"]);
        assert!(report["cases"][0]["reason"].as_str().unwrap().contains("only after a stall"));
    }
}

#[test]
fn a_stall_is_forgiven_but_one_lucky_run_is_not_enough() {
    let sandbox = Sandbox::with_case(STALLING, &["soon\nlate\n"]);
    let on_time_if = |test| {
        format!("if [ $run {test} ]; then echo soon; echo late; else echo late; echo soon; fi")
    };
    let report = sandbox.runtime(&on_time_if("-gt 2")).expect("", 0, &["pass"]);
    assert_eq!(report["cases"][0]["ran_alone"], true);
    sandbox.runtime(&on_time_if("-eq 5")).expect("", 1, &["fail"]);
}

#[test]
fn the_captured_set_decides_what_the_model_refuses() {
    let sandbox = Sandbox::with_case(FOREIGN, &["foreign\n", "other\n"]);
    sandbox.runtime("echo other").expect("", 0, &["pass"]);
    let wrong_once = "if [ $run = 1 ]; then echo wrong; else echo other; fi";
    sandbox.runtime(wrong_once).expect("", 1, &["fail"]);

    for use_of_time in ["Date.now();", "setTimeout(() => {});"] {
        sandbox.case("t/a", &format!("{FOREIGN}{use_of_time}"), &["other\n"]);
        sandbox.runtime(wrong_once).expect("", 0, &["pass"]);
        sandbox.runtime("echo wrong").expect("", 1, &["fail"]);
    }
}

#[test]
fn the_reference_loop_cannot_vouch_for_itself() {
    Sandbox::causal().run("grade --suite .").success().stdout(contains("1 pass"));
    Sandbox::with_case(CAUSAL, &["promise\ntick\n"]).run("grade --suite .").code(1);
    Sandbox::with_case(FOREIGN, &["foreign\n"]).run("grade --suite .").code(3);
}

#[test]
fn an_empty_shard_passes_and_the_shards_cover_the_suite() {
    let sandbox = Sandbox::causal();
    sandbox.runtime(RIGHT).expect("--shard 1/2", 0, &["pass"]);
    sandbox.expect("--shard 2/2 --html r.html --markdown r.md --junit r.xml", 0, &[]);
}

#[test]
fn the_profile_follows_the_runtime_unless_one_is_given() {
    let sandbox = Sandbox::causal();
    sandbox.case("t/b", &format!("// since: 26\n{CAUSAL}"), &["tick\npromise\n"]);
    sandbox.runtime_as(&NODE_26.replace("26.1", "24.1"), RIGHT);
    let report =
        json(sandbox.grade("--json").stderr(contains("profile 24, from its process.version")));
    assert_eq!((&report["node"], &report["summary"]["skipped"]), (&"24".into(), &1.into()));
    assert_eq!(sandbox.expect("--node 26", 0, &["pass", "pass"])["node"], "26");
}

#[test]
fn a_missing_feature_is_unsupported_and_not_wrong() {
    let sandbox = Sandbox::causal();
    sandbox.case("t/b", RACY, &["timer\nimmediate\n"]);
    sandbox.runtime_as(r#"{"lacks":["setImmediate"]}"#, RIGHT);
    let report = sandbox.expect("", 3, &["pass", "unsupported"]);
    assert_eq!(report["cases"][1]["reason"], "needs setImmediate");
}

#[test]
fn fail_fast_starts_no_more_cases() {
    let sandbox = Sandbox::causal();
    sandbox.case("t/b", CAUSAL, &["tick\npromise\n"]);
    let report = sandbox.runtime(WRONG).expect("--fail-fast --jobs 1", 1, &["fail"]);
    assert_eq!(report["summary"]["not-run"], 1);
}

#[test]
fn bad_input_is_exit_2() {
    let sandbox = Sandbox::causal();
    sandbox.runtime(RIGHT).grade("absent").code(2).stderr(contains("no case matches `absent`"));
    for option in
        ["--runs 0", "--jobs 0", "--shard 3/2", "--node 7", "--level law", "--timeout nan"]
    {
        sandbox.grade(option).code(2).stdout("");
    }
    sandbox.write("cases/t/a.cjs", "// Edited.");
    sandbox
        .grade("")
        .code(2)
        .stderr(contains("edited after its capture; run: tickorder capture t/a"));
}
