//! Runs scripts on the binaries that `TICKORDER_NODES` lists.

use std::{
    env, fmt,
    path::{Path, PathBuf},
    process::Command,
};

use tickorder_steer::{Plan, Steering};

pub struct Node {
    binary: PathBuf,
    pub major: u32,
    pub steering: Steering,
}

pub fn nodes() -> Vec<Node> {
    let list = env::var_os("TICKORDER_NODES")
        .filter(|list| !list.is_empty())
        .expect("set TICKORDER_NODES to Node binaries, separated as in PATH");
    env::split_paths(&list).map(Node::new).collect()
}

impl Node {
    fn new(binary: PathBuf) -> Self {
        let version = stdout(Command::new(&binary).arg("--version"));
        let major = version.split(['v', '.']).nth(1).unwrap().parse().unwrap();
        Self { binary, major, steering: Steering::new().unwrap() }
    }

    /// A relative `script` is looked for under `tests/`.
    pub fn command(&self, script: impl AsRef<Path>, plan: &Plan) -> Command {
        let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
        let mut command = Command::new(&self.binary);
        command.arg(tests.join(script)).envs(self.steering.env(plan));
        command
    }

    /// The lines printed, joined by commas.
    pub fn order(&self, script: &str, plan: &Plan) -> String {
        order(&mut self.command(script, plan))
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.binary.display().fmt(f)
    }
}

pub fn order(command: &mut Command) -> String {
    stdout(command).lines().collect::<Vec<_>>().join(", ")
}

pub fn stdout(command: &mut Command) -> String {
    let output = command.output();
    let output = output.unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}
