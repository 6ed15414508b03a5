//! The reference loop as a subject.

use std::path::Path;

use tickorder_loop::Profile;

use super::{Attempt, Runtime, RuntimeError};
use crate::{
    model::{self, Script},
    suite::Case,
};

/// No such folder exists. So the model finds a case alone, as a command does in its scratch folder.
const SCRATCH_FOLDER: &str = "/tickorder-scratch";

/// A case as the model runs it.
pub fn script_of(case: &Case) -> Script {
    let path = Path::new(SCRATCH_FOLDER).join(case.file_name());
    Script::new(path, case.source()).with_env(case.header().env.iter().cloned())
}

/// The reference loop, in the usual order of this profile.
#[derive(Clone, Copy, Debug)]
pub struct Reference(pub &'static Profile);

impl Runtime for Reference {
    fn name(&self) -> String {
        "the reference loop".into()
    }

    fn run(&self, case: &Case) -> Result<Attempt, RuntimeError> {
        Ok(match model::run(&script_of(case), self.0) {
            Ok(finished) => finished.into(),
            Err(refusal) => Attempt::unsupported(refusal.to_string()),
        })
    }

    fn is_the_model(&self) -> bool {
        true
    }
}
