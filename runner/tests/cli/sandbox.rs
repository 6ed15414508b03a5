//! A folder with a suite and a fake runtime in it.

use std::{fs, os::unix::fs::PermissionsExt, path::PathBuf, process};

use assert_cmd::{Command, assert::Assert};
use serde_json::Value;
use tempfile::TempDir;
use tickorder::suite::{Build, Case, Expectation, Sighting};
use tickorder_oracle::Outcome;

/// Prints `tick` and then `promise`, whatever happens.
pub const CAUSAL: &str = "// A tick comes first.\n// rules: checkpoint.alternate\n\
    Promise.resolve().then(() => console.log('promise'));\n\
    process.nextTick(() => console.log('tick'));\n";
/// Prints `timer` and `immediate` in either order.
pub const RACY: &str = "setTimeout(() => console.log('timer'));\n\
    setImmediate(() => console.log('immediate'));\n";
/// Prints `late` before `soon` only after a long stall.
pub const STALLING: &str = "setTimeout(() => console.log('late'), 100);\n\
    setTimeout(() => console.log('soon'), 10);\n";
/// The model refuses this.
pub const FOREIGN: &str = "require('node:inspector').url();\nconsole.log('foreign');\n";

pub const NODE_26: &str =
    r#"{"node":"26.1.0","libuv":"1.52.1","platform":"linux-x64","has_bindings":true}"#;

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        fs::create_dir(sandbox.path("tmp")).unwrap();
        sandbox
    }

    /// One case, `t/a`, for which Node 24 and 26 have printed `outputs`.
    pub fn with_case(source: &str, outputs: &[&str]) -> Self {
        let sandbox = Self::new();
        sandbox.case("t/a", source, outputs);
        sandbox
    }

    pub fn causal() -> Self {
        Self::with_case(CAUSAL, &["tick\npromise\n"])
    }

    pub fn case(&self, name: &str, source: &str, outputs: &[&str]) {
        let sightings = outputs.iter().flat_map(|&stdout| [(24, stdout), (26, stdout)]);
        self.case_by_release(name, source, &sightings.collect::<Vec<_>>());
    }

    pub fn case_by_release(&self, name: &str, source: &str, sightings: &[(u32, &str)]) {
        let mut expectation =
            Expectation::new(Case::parse(name, source.as_bytes()).unwrap().hash());
        for &(release, stdout) in sightings {
            let node = format!("{release}.0.0");
            let build = Build { node, libuv: "1.52.1".into(), platform: "linux-x64".into() };
            let outcome = Outcome { stdout: stdout.into(), exit: 0 };
            expectation.record(outcome, Sighting { build, schedule: None });
        }
        self.write(&format!("cases/{name}.cjs"), source);
        if !sightings.is_empty() {
            self.write(
                &format!("expected/{name}.snap"),
                &format!("---\nsource: x\n---\n{expectation}"),
            );
        }
    }

    /// Makes `./runtime` a Node 26 that runs the shell commands of `body` for each case.
    pub fn runtime(&self, body: &str) -> &Self {
        self.runtime_as(NODE_26, body)
    }

    /// In `body`, `$here` is the sandbox and `$run` counts the runs from one.
    pub fn runtime_as(&self, identity: &str, body: &str) -> &Self {
        let script = format!(
            "#!/bin/sh\nhere=${{0%/*}}\n\
             case $1 in *probe.?js) echo 'tickorder-probe {identity}'; exit;; esac\n\
             echo >> \"$here/runs\"; run=$(wc -l < \"$here/runs\")\n{body}\n"
        );
        // Had this process written the program, a fork on another thread could still hold it open,
        // and running it would fail as "text file busy".
        self.write("draft", &script);
        fs::set_permissions(self.path("draft"), fs::Permissions::from_mode(0o755)).unwrap();
        Command::new("cp").args(["draft", "runtime"]).current_dir(&self.0).assert().success();
        self.write("runs", "");
        self
    }

    pub fn runs(&self) -> usize {
        self.read("runs").len()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// `tickorder` with the words of `line`, in this folder.
    pub fn command(&self, line: &str) -> process::Command {
        let mut command = process::Command::new(env!("CARGO_BIN_EXE_tickorder"));
        command.args(shell_words::split(line).unwrap()).current_dir(&self.0);
        command.env("TMPDIR", self.path("tmp")).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    pub fn run(&self, line: &str) -> Assert {
        Command::from_std(self.command(line)).assert()
    }

    /// Grades `./runtime`.
    pub fn grade(&self, options: &str) -> Assert {
        self.run(&format!("grade --suite . --cmd ./runtime {options}"))
    }

    /// Expects this exit code and these verdicts, and returns the JSON report.
    #[track_caller]
    pub fn expect(&self, options: &str, code: i32, verdicts: &[&str]) -> Value {
        let report = json(self.grade(&format!("--json {options}")).code(code));
        assert_eq!(column(&report, "verdict"), verdicts, "{report:#}");
        report
    }

    pub fn has_scratch_folders(&self) -> bool {
        fs::read_dir(self.path("tmp")).unwrap().next().is_some()
    }
}

pub fn json(assert: Assert) -> Value {
    serde_json::from_slice(&assert.get_output().stdout).unwrap()
}

/// One field of every case in a JSON document.
pub fn column<'a>(document: &'a Value, field: &str) -> Vec<&'a str> {
    document["cases"].as_array().unwrap().iter().map(|case| case[field].as_str().unwrap()).collect()
}
