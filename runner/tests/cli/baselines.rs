//! `--baseline` and `--update-baseline`.

use predicates::str::contains;

use crate::sandbox::Sandbox;

const WITH: &str = "--baseline known.toml";
const UPDATE: &str = "--baseline known.toml --update-baseline";
const RIGHT: &str = "echo tick; echo promise";
const LACKING: &str = r#"{"lacks":["process.nextTick"]}"#;

#[test]
fn a_known_failure_is_excused_until_it_passes() {
    let sandbox = Sandbox::causal();
    sandbox.runtime("echo wrong").expect(UPDATE, 0, &["known-failure"]);
    assert_eq!(
        sandbox.read("known.toml"),
        "format = 1\n\n[cases.\"t/a\"]\nexpect = \"fail\"\n\
         reason = \"differs from Node on checkpoint.alternate\"\n"
    );
    sandbox.expect(WITH, 0, &["known-failure"]);
    sandbox.runtime_as(LACKING, RIGHT).expect(WITH, 3, &["unsupported"]);
    sandbox.runtime(RIGHT).expect(WITH, 1, &["unexpected-pass"]);
    sandbox.expect(UPDATE, 0, &["pass"]);
    sandbox.runtime("echo wrong").expect(WITH, 1, &["fail"]);
}

#[test]
fn a_recorded_lack_does_not_excuse_a_failure() {
    let sandbox = Sandbox::causal();
    sandbox.runtime_as(LACKING, RIGHT).expect(UPDATE, 0, &["unsupported"]);
    sandbox.expect(WITH, 0, &["unsupported"]);
    sandbox.runtime("echo wrong").expect(WITH, 1, &["fail"]);
}

#[test]
fn a_flaky_case_may_go_either_way() {
    let sandbox = Sandbox::causal();
    sandbox.write(
        "known.toml",
        "format = 1\ncases.'t/a'.expect = 'flaky'\ncases.gone.expect = 'fail'",
    );
    sandbox.runtime("echo wrong").expect(WITH, 0, &["known-failure"]);
    sandbox.runtime(RIGHT).grade(WITH).success().stderr(contains("`gone`, which is not a case"));
}

#[test]
fn a_bad_baseline_is_an_error_and_is_left_alone() {
    let sandbox = Sandbox::causal();
    sandbox.runtime(RIGHT).grade(WITH).code(2).stderr(contains("--update-baseline makes one"));
    sandbox.write("known.toml", "format = 1\n[cases");
    sandbox.grade(UPDATE).code(2).stderr(contains("known.toml, line 2"));
    assert_eq!(sandbox.read("known.toml"), "format = 1\n[cases");
}
