//! Counts of verdicts.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Report;
use crate::grade::{CaseResult, Verdict};

/// How a group of cases went. A baseline excuses failures, but it does not raise a score.
#[derive(Serialize)]
pub(super) struct Score {
    pub name: String,
    pub pass: usize,
    pub unsupported: usize,
    pub total: usize,
}

impl Report<'_> {
    pub(super) fn scores_by_topic(&self) -> Vec<Score> {
        self.scores(|result| result.case.topic().to_owned())
    }

    pub(super) fn scores_by_level(&self) -> Vec<Score> {
        self.scores(|result| self.level(result))
    }

    fn scores<G: Ord + ToString>(&self, group_of: impl Fn(&CaseResult) -> G) -> Vec<Score> {
        let mut groups = BTreeMap::<G, Vec<Verdict>>::new();
        for result in &self.grading.results {
            groups.entry(group_of(result)).or_default().push(result.plain_verdict());
        }
        let score = |(group, verdicts): (G, Vec<Verdict>)| {
            let count = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
            let (pass, unsupported) = (count(Verdict::Pass), count(Verdict::Unsupported));
            Score { name: group.to_string(), pass, unsupported, total: verdicts.len() }
        };
        groups.into_iter().map(score).collect()
    }

    /// The number of cases with each verdict, and of those with none.
    pub(super) fn summary(&self) -> impl Iterator<Item = (String, usize)> {
        let grading = self.grading;
        let verdicts = Verdict::ALL.map(|verdict| (verdict.to_string(), grading.count(verdict)));
        let others = [("skipped".into(), grading.skipped), ("not-run".into(), grading.not_run)];
        verdicts.into_iter().chain(others)
    }

    /// Such as `598 pass, 2 fail`.
    pub(super) fn summary_line(&self) -> String {
        let counts =
            self.summary().enumerate().filter(|&(index, (_, count))| index == 0 || count > 0);
        counts.map(|(_, (name, count))| format!("{count} {name}")).collect::<Vec<_>>().join(", ")
    }
}
