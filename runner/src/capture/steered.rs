//! Runs of a command under steering.

use tickorder_steer::{Plan, Steering, Unavailable};

use crate::{
    subject::{Attempt, Command, RuntimeError},
    suite::Case,
};

/// A real pause can spoil a steered run, so each aim gets this many.
const TRIES: usize = 3;

/// Why a command cannot be steered.
#[derive(Debug, thiserror::Error)]
pub enum SteeringError {
    /// There is no steering on this machine.
    #[error(transparent)]
    Unavailable(#[from] Unavailable),
    /// The command ignores the library, as a static or sandboxed Node does.
    #[error("steering has no effect on this command")]
    NoEffect,
    /// The command cannot be run.
    #[error(transparent)]
    Runtime(#[from] RuntimeError),
}

/// A command on which steering has been seen to work.
#[derive(Debug)]
pub struct Steered<'a> {
    command: &'a Command,
    steering: Steering,
}

impl<'a> Steered<'a> {
    /// Tries steering on the command.
    pub fn new(command: &'a Command) -> Result<Self, SteeringError> {
        let steering = Steering::new()?;
        let probe = steering.probe();
        for _ in 0..TRIES {
            if command.run_file(&probe.script, &steering.env(&probe.plan))?.stdout == probe.stdout {
                return Ok(Self { command, steering });
            }
        }
        Err(SteeringError::NoEffect)
    }

    /// Runs the case once under the plan.
    pub fn run(&self, case: &Case, plan: &Plan) -> Result<Attempt, RuntimeError> {
        self.command.run_with_env(case, &self.steering.env(plan))
    }

    /// Runs the case under the plan until `is_done` accepts a run, a few times at most.
    pub fn aim(
        &self,
        case: &Case,
        plan: &Plan,
        mut is_done: impl FnMut(Attempt) -> bool,
    ) -> Result<bool, RuntimeError> {
        for _ in 0..TRIES {
            if is_done(self.run(case, plan)?) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
