//! Counts of verdicts.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Report;
use crate::grade::{CaseResult, Verdict};

/// How a group of cases went. A baseline excuses failures, but it does not raise a score.
#[derive(Clone, Debug, Serialize)]
pub struct Score {
    /// The group.
    pub name: String,
    /// How many of its cases passed.
    pub pass: usize,
    /// How many of those passes used the borrowed checkpoint.
    pub borrowed: usize,
    /// How many cases were unsupported.
    pub unsupported: usize,
    /// How many were graded.
    pub total: usize,
}

impl Report<'_> {
    /// A score for each topic, by name.
    pub fn scores_by_topic(&self) -> Vec<Score> {
        self.scores(|result| result.case.topic().to_owned())
    }

    /// A score for each level of rules, the firmest first.
    pub fn scores_by_level(&self) -> Vec<Score> {
        self.scores(|result| self.level(result))
    }

    fn scores<G: Ord + ToString>(&self, group_of: impl Fn(&CaseResult) -> G) -> Vec<Score> {
        let mut groups = BTreeMap::<G, Vec<&CaseResult>>::new();
        for result in &self.grading.results {
            groups.entry(group_of(result)).or_default().push(result);
        }
        let score = |(group, results): (G, Vec<&CaseResult>)| {
            let count = |wanted| results.iter().filter(|it| it.plain_verdict() == wanted).count();
            let (pass, unsupported) = (count(Verdict::Pass), count(Verdict::Unsupported));
            let borrowed = results.iter().filter(|it| it.is_borrowed_pass()).count();
            Score { name: group.to_string(), pass, borrowed, unsupported, total: results.len() }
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
