//! What the tests of one process share, and how a verdict becomes the result of a test.

use std::{
    mem::take,
    path::PathBuf,
    sync::{Mutex, PoisonError, RwLock},
    time::Instant,
};

use anstream::adapter::strip_str;
use libtest_mimic::{Completion, Failed};
use tickorder_loop::Profile;

use super::{
    Harness, HarnessError, baseline_file,
    variables::{NODE, UPDATE_BASELINE, Variables},
};
use crate::{
    grade::{Baseline, CaseResult, GradeError, Grader, Grading, Verdict},
    report::{CASE_PLACEHOLDER, Report, printable},
    subject::{self, Isolated, Runtime, RuntimeError},
    suite::{self, Case, Suite},
};

pub(super) struct Session {
    pub suite: Suite,
    pub variables: Variables,
    profile: &'static Profile,
    runtime: Isolated,
    baseline: Option<(PathBuf, Baseline)>,
    results: Mutex<Vec<CaseResult<'static>>>,
    /// Held shared by each test that is under way.
    running: RwLock<()>,
    started: Instant,
}

impl Session {
    pub fn open(
        harness: &Harness,
        variables: Variables,
        profile: &'static Profile,
        runtime: Isolated,
    ) -> Result<Self, HarnessError> {
        let suite = harness.suite.as_deref().map_or_else(suite::builtin, suite::open)?;
        let baseline = match &harness.baseline {
            Some(path) => Some((path.clone(), baseline_file::read(path)?)),
            None if variables.updates_baseline => return Err(HarnessError::NoBaseline),
            None => None,
        };
        for warning in baseline.iter().flat_map(|(path, known)| known.strays(path, &suite)) {
            eprintln!("warning: {}", printable(&warning));
        }
        let (results, running, started) = (Mutex::default(), RwLock::default(), Instant::now());
        Ok(Self { suite, variables, profile, runtime, baseline, results, running, started })
    }

    pub fn test(&'static self, case: &'static Case) -> Result<Completion, Failed> {
        let result = match self.grade(case) {
            Err(HarnessError::Grade(GradeError::Runtime(RuntimeError::Interrupted))) => {
                // The other tests must first have killed their children.
                let _all_done = self.running.write();
                subject::obey_pending_signal();
                return Err(RuntimeError::Interrupted.into());
            }
            other => other?,
        };
        let completion = match (result.verdict(), &result.known) {
            (Verdict::Pass, _) => Ok(Completion::Completed),
            (verdict, Some(known))
                if !verdict.fails_the_run() && !result.is_newly_unsupported() =>
            {
                Ok(Completion::ignored_with(format!("{verdict}: {}", printable(&known.reason))))
            }
            _ => Err(self.failure(&result)),
        };
        self.results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        completion
    }

    /// Takes the results so far.
    pub fn grading(&'static self, skipped: usize) -> Grading<'static> {
        let mut results = take(&mut *self.results.lock().unwrap_or_else(PoisonError::into_inner));
        results.sort_by_key(|result| result.case.name());
        Grading { results, skipped, ..self.empty_grading() }
    }

    fn grade(&'static self, case: &'static Case) -> Result<CaseResult<'static>, HarnessError> {
        let _running = self.running.read();
        let mut grader = Grader::new(&self.suite, self.profile, &self.runtime);
        grader.runs = self.variables.runs.unwrap_or(grader.runs);
        grader.baseline = self.baseline.as_ref().map(|(_, baseline)| baseline);
        match &self.baseline {
            Some((path, _)) if self.variables.updates_baseline => {
                let mut survey = grader.survey(case)?;
                baseline_file::edit(path, |baseline| {
                    baseline.record(&mut survey.result, survey.varies);
                })?;
                Ok(survey.result)
            }
            _ => Ok(grader.grade_one(case)?),
        }
    }

    fn failure(&'static self, result: &CaseResult) -> Failed {
        let node = self.variables.node.as_ref().map(|node| format!("env {NODE}={node}"));
        let line = format!("{} cargo test -- --exact {CASE_PLACEHOLDER}", node.unwrap_or_default());
        let rerun = Vec::from_iter(line.split_whitespace().map(String::from));
        let grading = self.empty_grading();
        let mut text = Report { rerun: Some(&rerun), ..Report::new(&grading) }.case(result);
        if let Some((path, _)) = &self.baseline {
            text += &format!("  to record this in {}, set {UPDATE_BASELINE}=1\n", path.display());
        }
        strip_str(text.trim_end()).into()
    }

    fn empty_grading(&'static self) -> Grading<'static> {
        Grading {
            subject: self.runtime.name(),
            profile: self.profile,
            suite: &self.suite,
            results: Vec::new(),
            skipped: 0,
            not_run: 0,
            elapsed: self.started.elapsed(),
        }
    }
}
