//! Commands that misbehave, and what a command is given.

use std::{
    fs,
    io::{self, Read},
    os::unix::process::ExitStatusExt,
    process::{Command, Stdio},
};

use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;
use rustix::process::{Pid, Signal, kill_process};

use crate::sandbox::{CAUSAL, Sandbox};

const RIGHT: &str = "echo tick; echo promise";

#[test]
fn each_kind_of_misbehaviour_gets_a_verdict_and_the_run_goes_on() {
    let sandbox = Sandbox::new();
    for name in ["crash", "flood", "garble", "hang", "sound"] {
        sandbox.case(name, CAUSAL, &["tick\npromise\n"]);
    }
    sandbox.runtime(&format!(
        r"case $1 in *crash.cjs) kill -KILL $$;; *flood.cjs) exec yes;; *garble.cjs) printf '\377';;
          *hang.cjs) exec >&- 2>&-; sleep 60;; esac; {RIGHT}"
    ));
    let report = sandbox.expect("--timeout 1", 1, &["crash", "crash", "crash", "timeout", "pass"]);
    assert_eq!(report["cases"][0]["reason"], "was killed by SIGKILL");
    assert_eq!(report["cases"][1]["reason"], "printed more than 4 MiB");
    assert!(!sandbox.has_scratch_folders());
}

#[test]
fn a_timeout_is_tried_again_alone() {
    let sandbox = Sandbox::causal();
    sandbox.runtime(&format!("[ $run = 1 ] && sleep 60; {RIGHT}")).expect(
        "--timeout 1",
        0,
        &["pass"],
    );
}

/// Starts grading a runtime that leaves a child behind and then runs `rest`. The file that is
/// returned comes to its end only when every process of the runtime is dead.
fn start_with_a_child(sandbox: &Sandbox, rest: &str) -> (std::process::Child, fs::File) {
    Command::new("mkfifo").arg(sandbox.path("alive")).status().unwrap();
    sandbox.runtime(&format!("exec 3> \"$here/alive\"; (sleep 20; echo survived >&3) & {rest}"));
    let mut command = sandbox.command("grade --suite . --cmd ./runtime --runs 1 --timeout 60");
    let grader = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    (grader, fs::File::open(sandbox.path("alive")).unwrap())
}

#[test]
fn a_child_that_holds_the_pipes_is_killed_and_not_waited_for() {
    let sandbox = Sandbox::causal();
    let (mut grader, alive) = start_with_a_child(&sandbox, RIGHT);
    assert_eq!(io::read_to_string(alive).unwrap(), "");
    assert!(grader.wait().unwrap().success());
}

#[test]
fn an_interruption_cleans_up() {
    let sandbox = Sandbox::causal();
    let (mut grader, mut alive) = start_with_a_child(&sandbox, "echo >&3; wait");
    alive.read_exact(&mut [0]).unwrap();
    kill_process(Pid::from_child(&grader), Signal::INT).unwrap();
    assert_eq!(io::read_to_string(alive).unwrap(), "");
    assert_eq!(grader.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert!(!sandbox.has_scratch_folders());
}

#[test]
fn a_command_that_cannot_run_is_one_error() {
    let sandbox = Sandbox::causal();
    sandbox.write("not-executable", "");
    for (command, error) in [
        ("no-such-runtime {}", "no such program"),
        ("env no-such-runtime", "cannot run `env no-such-runtime`"),
        ("./not-executable", "Permission denied"),
        ("sh \"open", "cannot split"),
        ("", "is empty"),
        ("sh {} | cat", "without a shell"),
    ] {
        let assert = sandbox.run(&format!("grade --suite . --cmd '{command}'"));
        let assert = assert.code(2).stdout("").stderr(contains(error));
        assert_eq!(assert.get_output().stderr.split_inclusive(|&byte| byte == b'\n').count(), 1);
    }
}

#[test]
fn a_case_runs_alone_in_a_scratch_folder_with_a_clean_environment() {
    let source = format!("// env: UV_THREADPOOL_SIZE=1\n{CAUSAL}");
    let sandbox = Sandbox::with_case(&source, &["a.cjs\n[] [] 1 1\n"]);
    sandbox.runtime(
        "ls; touch litter; echo \"[$NODE_OPTIONS] [$FORCE_COLOR] $NO_COLOR $UV_THREADPOOL_SIZE\"",
    );
    let mut command = sandbox.command("grade --suite . --cmd ./runtime");
    command.envs([
        ("NODE_OPTIONS", "--inspect"),
        ("FORCE_COLOR", "1"),
        ("UV_THREADPOOL_SIZE", "9"),
    ]);
    command.output().unwrap().assert().success();
}

#[test]
fn the_script_goes_where_the_placeholder_is_and_local_files_are_found() {
    let sandbox = Sandbox::causal();
    sandbox.write("wrapper.sh", &format!("[ $# = 2 ] && [ -f \"${{1#--script=}}\" ] && {RIGHT}"));
    sandbox.run("grade --suite . --cmd 'sh wrapper.sh --script={} \"a b\"'").success();
}

#[test]
fn tickorder_itself_can_be_graded_but_not_captured() {
    let sandbox = Sandbox::causal();
    let itself = shell_words::join([env!("CARGO_BIN_EXE_tickorder"), "run"]);
    let itself = shell_words::quote(&itself);
    sandbox.run(&format!("grade --suite . --cmd {itself}")).success();
    sandbox
        .run(&format!("capture --accept --cmd {itself}"))
        .code(2)
        .stderr(contains("only real Node"));
}
