//! `list`, `export` and `diff`.

use predicates::str::contains;

use crate::sandbox::{CAUSAL, Sandbox, column, json};

#[test]
fn the_built_in_cases_are_exported_at_the_paths_that_list_gives() {
    let sandbox = Sandbox::new();
    let list = json(sandbox.run("list --json").success());
    sandbox.run("export out").success();
    let paths = column(&list, "path");
    assert!(paths.len() >= 300);
    for path in paths {
        assert!(sandbox.read(&format!("out/{path}")).contains("// rules: "), "{path}");
    }
}

#[test]
fn export_overwrites_other_contents_only_when_forced() {
    let sandbox = Sandbox::causal();
    sandbox.case("t/b", CAUSAL, &[]);
    sandbox.write("out/t/b.cjs", "mine");
    sandbox.run("export out --suite .").code(2).stderr(contains("out/t/b.cjs has other contents"));
    assert!(sandbox.read("out/t/b.cjs") == "mine" && !sandbox.path("out/t/a.cjs").exists());
    sandbox.run("export out --suite . --force").success();
    assert_eq!(sandbox.read("out/t/b.cjs"), CAUSAL);
    sandbox.run("export out --suite .").success();
}

#[test]
fn an_exported_suite_can_be_graded() {
    let sandbox = Sandbox::causal();
    sandbox.run("export copy --suite . --as-suite").success();
    sandbox.runtime("echo tick; echo promise").run("grade --suite copy --cmd ./runtime").success();
}

#[test]
fn diff_names_exactly_the_cases_whose_sets_differ() {
    let sandbox = Sandbox::causal();
    sandbox.case_by_release("t/changed", CAUSAL, &[(24, "old\n"), (26, "new\n")]);
    sandbox.case_by_release("t/grown", CAUSAL, &[(24, "a\n"), (26, "a\n"), (26, "b\n")]);
    sandbox.case_by_release("t/young", "// since: 26", &[(26, "a\n")]);

    let report = json(sandbox.run("diff 24 26 --suite . --json").success());
    assert_eq!(column(&report, "name"), ["t/changed", "t/grown"]);
    let assert = sandbox.run("diff 24 26 --suite .").success();
    assert.stdout(contains("checkpoint.alternate (")).stdout(contains("  - old\n  + new\n"));
}
