//! A runtime in a child process, where a hang or a crash costs only one case.

use std::{
    env, fs,
    io::{self, Write},
    process,
    time::Duration,
};

use super::{
    Attempt, Command, Ending, Runtime, RuntimeError, Stalling, attempt, command_line::CommandLine,
};
use crate::suite::Case;

/// A child's arguments are this, the runtime's name, a mode, the case's path and a file with it.
const CHILD_FLAG: &str = "--tickorder-child";
const PLAIN: &str = "plain";
const STALLING: &str = "stalling";
/// Sets the answer apart from whatever else the runtime prints.
const ANSWER_PREFIX: &str = "\ntickorder-answer ";

type Answer = Result<Attempt, String>;

/// Makes each run in a new copy of the current program, which it treats as a [`Command`].
///
/// That copy runs `main` again, so the program must be an ordinary binary or a test with
/// `harness = false`, and should do nothing before [`Isolated::new`] that it cannot do twice.
#[derive(Debug)]
pub struct Isolated {
    name: String,
    timeout: Duration,
}

impl Isolated {
    /// In a copy that was started for a runtime of this name, this runs the case and exits.
    pub fn new(runtime: impl Runtime) -> Self {
        let name = runtime.name();
        if let Some([wanted, mode, path, file]) = child_arguments()
            && wanted == name
        {
            let stalling = Stalling(&runtime);
            serve(if mode == STALLING { &stalling } else { &runtime }, &path, &file);
        }
        Self { name, timeout: super::DEFAULT_TIMEOUT }
    }

    /// Sets how long one run may take.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    fn run_child(&self, mode: &str, case: &Case) -> Result<Attempt, RuntimeError> {
        // Or else each child would start children of its own, without end.
        if let Some([wanted, ..]) = child_arguments() {
            return Err(RuntimeError::Other(format!("`{wanted}` was not isolated in the child")));
        }
        let program = env::current_exe()
            .map_err(|error| RuntimeError::System("find this program".into(), error))?;
        let line = CommandLine::literal(program, &[CHILD_FLAG, &self.name, mode, case.path()]);
        let child = Command::new(self.name(), line).with_timeout(self.timeout);
        read_answer(child.run_with_env(case, &[])?)
    }
}

impl Runtime for Isolated {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn run(&self, case: &Case) -> Result<Attempt, RuntimeError> {
        self.run_child(PLAIN, case)
    }

    fn run_with_stalls(&self, case: &Case) -> Result<Attempt, RuntimeError> {
        self.run_child(STALLING, case)
    }
}

fn child_arguments() -> Option<[String; 4]> {
    let mut arguments = env::args_os().skip(1);
    arguments.next().filter(|first| first == CHILD_FLAG)?;
    Vec::from_iter(arguments.flat_map(|argument| argument.into_string())).try_into().ok()
}

fn serve(runtime: &dyn Runtime, path: &str, file: &str) -> ! {
    let run = || -> Result<Attempt, Box<dyn std::error::Error>> {
        Ok(attempt(runtime, &Case::parse(path, &fs::read(file)?)?)?)
    };
    let answer: Answer = run().map_err(|error| error.to_string());
    let json = serde_json::to_string(&answer).expect("an attempt is plain data");
    let written = writeln!(io::stdout(), "{ANSWER_PREFIX}{json}");
    process::exit(written.is_err().into())
}

fn read_answer(child: Attempt) -> Result<Attempt, RuntimeError> {
    let (chatter, rest) = child.stdout.rsplit_once(ANSWER_PREFIX).unwrap_or((&child.stdout, ""));
    let answer = rest.lines().next().and_then(|json| serde_json::from_str::<Answer>(json).ok());
    let mut attempt = match (&child.ending, answer) {
        (Ending::Exited(_), Some(answer)) => answer.map_err(RuntimeError::Other)?,
        (exited @ Ending::Exited(_), None) => {
            Ending::Crash(format!("{exited} in the middle of the run")).into()
        }
        (ending, _) => ending.clone().into(),
    };
    // What the adapter itself prints is no part of the outcome, but helps whoever debugs it.
    attempt.stderr.extend([&child.stderr, chatter]);
    Ok(attempt)
}
