//! What the oracle says of one outcome of a case, measured against the stall budget.

use tickorder_loop::Profile;
use tickorder_oracle::Outcome;

use crate::{
    model::{self, Cut, Judgement, STALL_BUDGET_MS},
    subject::script_of,
    suite::Case,
};

#[derive(Clone, Debug)]
pub(crate) enum Standing {
    WithinBudget,
    OverBudget {
        stall_ms: u64,
    },
    /// With where it departs from every possible outcome.
    Impossible(String),
    /// The oracle cannot say, and a busy machine could change what the case prints.
    TimeDependent,
    /// With why the model refused the case or cut the walk.
    Unknown(String),
}

impl Standing {
    pub fn of(case: &Case, profile: &'static Profile, outcome: &Outcome) -> Self {
        match model::check(&script_of(case), profile, outcome) {
            Ok(Judgement::Possible { stall_ms }) => Self::after_stall(stall_ms),
            Ok(Judgement::Impossible(divergence)) => Self::Impossible(divergence.to_string()),
            Ok(Judgement::CannotSay(Cut::DependsOn(_))) => Self::TimeDependent,
            Ok(Judgement::CannotSay(_)) | Err(_) if case.reads_clock() => Self::TimeDependent,
            Ok(Judgement::CannotSay(cut)) => Self::Unknown(cut.to_string()),
            Err(refusal) => Self::Unknown(refusal.to_string()),
        }
    }

    pub fn after_stall(stall_ms: u64) -> Self {
        if stall_ms <= STALL_BUDGET_MS { Self::WithinBudget } else { Self::OverBudget { stall_ms } }
    }
}
