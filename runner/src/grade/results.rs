//! What grading comes to.

use std::{collections::BTreeSet, fmt, time::Duration};

use serde::Serialize;
use tickorder_loop::Profile;
use tickorder_oracle::Outcome;

use super::{Expect, Known};
use crate::{
    subject::{Attempt, Ending},
    suite::{Case, Suite},
};

/// The answer for one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Node could have printed each of its outcomes.
    Pass,
    /// It printed what Node does not.
    Fail,
    /// It did not end.
    Timeout,
    /// It died, or flooded its output.
    Crash,
    /// The runtime lacks something that the case needs. This is never a pass.
    Unsupported,
    /// It failed, timed out or crashed, as the baseline says.
    KnownFailure,
    /// It passed, though the baseline says otherwise.
    UnexpectedPass,
}

impl Verdict {
    /// Every verdict, in the order of reports.
    pub const ALL: [Self; 7] = [
        Self::Pass,
        Self::Fail,
        Self::Timeout,
        Self::Crash,
        Self::Unsupported,
        Self::KnownFailure,
        Self::UnexpectedPass,
    ];

    /// Whether one such verdict makes the answer "no".
    pub fn fails_the_run(self) -> bool {
        matches!(self, Self::Fail | Self::Timeout | Self::Crash | Self::UnexpectedPass)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The run that kept a case from passing.
#[derive(Clone, Debug)]
pub struct Finding {
    /// What is wrong with it.
    pub reason: String,
    /// The run itself.
    pub attempt: Attempt,
    /// What Node has printed instead.
    pub expected: Vec<Outcome>,
}

/// How one case went.
#[derive(Clone, Debug)]
pub struct CaseResult<'a> {
    /// The case.
    pub case: &'a Case,
    /// `None` if it passed.
    pub finding: Option<Finding>,
    /// What the baseline says of it.
    pub known: Option<Known>,
    /// Outcomes that passed on the oracle's word alone.
    pub uncaptured: BTreeSet<Outcome>,
    /// Whether it was run again with no other case beside it.
    pub ran_alone: bool,
    /// Whether a run used the borrowed checkpoint.
    pub borrowed: bool,
    /// The time of all its runs.
    pub time: Duration,
}

impl<'a> CaseResult<'a> {
    pub(super) fn new(case: &'a Case) -> Self {
        let (uncaptured, time) = Default::default();
        Self {
            case,
            finding: None,
            known: None,
            uncaptured,
            ran_alone: false,
            borrowed: false,
            time,
        }
    }

    /// The verdict that it would have with no baseline.
    pub fn plain_verdict(&self) -> Verdict {
        match self.finding.as_ref().map(|finding| &finding.attempt.ending) {
            None => Verdict::Pass,
            Some(Ending::Exited(_)) => Verdict::Fail,
            Some(Ending::Timeout(_)) => Verdict::Timeout,
            Some(Ending::Crash(_)) => Verdict::Crash,
            Some(Ending::Unsupported(_)) => Verdict::Unsupported,
        }
    }

    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        match (self.plain_verdict(), self.expect()) {
            (Verdict::Pass, Some(Expect::Fail | Expect::Unsupported)) => Verdict::UnexpectedPass,
            (plain, Some(Expect::Fail | Expect::Flaky)) if plain.fails_the_run() => {
                Verdict::KnownFailure
            }
            (plain, _) => plain,
        }
    }

    /// Whether it is unsupported, and no baseline records that.
    pub fn is_newly_unsupported(&self) -> bool {
        self.verdict() == Verdict::Unsupported
            && !matches!(self.expect(), Some(Expect::Unsupported | Expect::Flaky))
    }

    /// Whether it passed with the help of the borrowed checkpoint.
    pub fn is_borrowed_pass(&self) -> bool {
        self.borrowed && self.finding.is_none()
    }

    fn expect(&self) -> Option<Expect> {
        self.known.as_ref().map(|known| known.expect)
    }
}

/// The results for one runtime.
#[derive(Clone, Debug)]
pub struct Grading<'a> {
    /// The runtime's name.
    pub subject: String,
    /// What it was held to.
    pub profile: &'static Profile,
    /// Where the cases are from.
    pub suite: &'a Suite,
    /// By the name of the case.
    pub results: Vec<CaseResult<'a>>,
    /// How many cases are outside the profile.
    pub skipped: usize,
    /// How many were left when an early failure ended the run.
    pub not_run: usize,
    /// From start to end.
    pub elapsed: Duration,
}

impl Grading<'_> {
    /// Whether any verdict [fails the run](Verdict::fails_the_run).
    pub fn has_failed(&self) -> bool {
        self.results.iter().any(|result| result.verdict().fails_the_run())
    }

    /// How many cases have this verdict.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.results.iter().filter(|result| result.verdict() == verdict).count()
    }
}
