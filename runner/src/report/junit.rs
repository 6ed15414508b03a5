//! The report for CI systems.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{BORROWED, Excerpt, Report, printable, terminal::UNEXPECTED_PASS};
use crate::grade::{CaseResult, Verdict};

impl Report<'_> {
    /// JUnit XML, with one test suite for each topic.
    pub fn junit(&self) -> String {
        let mut report = quick_junit::Report::new(self.title());
        report.set_time(self.grading.elapsed);
        for topic in self.scores_by_topic() {
            let results = self.grading.results.iter().filter(|r| r.case.topic() == topic.name);
            let mut suite = TestSuite::new(&topic.name);
            suite.add_test_cases(results.map(test_case));
            report.add_test_suite(suite);
        }
        report.to_string().expect("writing XML to memory cannot fail")
    }
}

fn test_case(result: &CaseResult) -> TestCase {
    let verdict = result.verdict();
    let mut status = match verdict {
        Verdict::Pass => TestCaseStatus::success(),
        Verdict::Fail | Verdict::UnexpectedPass => {
            TestCaseStatus::non_success(NonSuccessKind::Failure)
        }
        // Dashboards show a skipped test as fine, so only the baseline may excuse a case.
        _ if verdict.fails_the_run() || result.is_newly_unsupported() => {
            TestCaseStatus::non_success(NonSuccessKind::Error)
        }
        _ => TestCaseStatus::skipped(),
    };
    status.set_type(verdict.to_string());
    match &result.finding {
        Some(finding) => {
            status.set_message(printable(&finding.reason));
            status.set_description(Excerpt::of_finding(finding).plain())
        }
        None => status.set_message(UNEXPECTED_PASS),
    };
    let mut case = TestCase::new(result.case.name(), status);
    case.set_classname(result.case.topic()).set_time(result.time);
    if result.is_borrowed_pass() {
        case.add_property(("borrowed", "checkpoint")).set_system_out(BORROWED);
    }
    case
}
