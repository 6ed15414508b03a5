//! Baselines, through the library.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use tickorder::{
    grade::{Baseline, Grader, Grading, Verdict},
    subject::{Attempt, Runtime, RuntimeError},
    suite::{Case, File, Selection, Suite},
};
use tickorder_loop::Profile;

/// Does to the case named N what its Nth entry says. As the model, it is judged without the oracle.
struct Scripted(Vec<Verdict>);

impl Runtime for Scripted {
    fn name(&self) -> String {
        "scripted".into()
    }

    fn run(&self, case: &Case) -> Result<Attempt, RuntimeError> {
        Ok(match self.0[case.name().parse::<usize>().unwrap()] {
            Verdict::Pass => Attempt::exited("", 0),
            Verdict::Fail => Attempt::exited("", 1),
            Verdict::Unsupported => Attempt::unsupported("\"quotes\"\nand a line break"),
            _ => panic!("on purpose"),
        })
    }

    fn is_the_model(&self) -> bool {
        true
    }
}

const CASES: usize = 4;

fn suite() -> Suite {
    let hash = Case::parse("empty.cjs", b"").unwrap().hash();
    let node = Profile::DEFAULT.name;
    let snapshot =
        format!("---\n---\nformat 1\ncase {hash}\nexit 0\nnode {node}.0.0, libuv 1, any");
    let file = |path: String, text: &str| File { path: path.into(), bytes: Vec::from(text).into() };
    let files = (0..CASES).flat_map(|n| {
        [file(format!("cases/{n}.cjs"), ""), file(format!("expected/{n}.snap"), &snapshot)]
    });
    Suite::from_files(files).unwrap()
}

fn grade<'a>(suite: &'a Suite, runtime: &'a Scripted, baseline: &'a Baseline) -> Grading<'a> {
    let mut grader = Grader::new(suite, Profile::DEFAULT, runtime);
    grader.baseline = Some(baseline);
    grader.grade(&Selection::default().apply(suite), |_| {}).unwrap()
}

fn updated(text: &str, verdicts: Vec<Verdict>) -> String {
    let before = Baseline::parse(text.as_bytes()).unwrap();
    let mut after = before.clone();
    after.update(&mut grade(&suite(), &Scripted(verdicts), &before));
    after.to_string()
}

#[test]
fn a_panic_is_a_crash_of_that_case_alone() {
    let (suite, baseline) = (suite(), Baseline::default());
    let runtime =
        Scripted(vec![Verdict::Pass, Verdict::Crash, Verdict::Fail, Verdict::Unsupported]);
    let grading = grade(&suite, &runtime, &baseline);
    assert_eq!(
        grading.results.iter().map(|result| result.verdict()).collect::<Vec<_>>(),
        runtime.0
    );
    assert_eq!(grading.results[1].finding.as_ref().unwrap().reason, "panicked: on purpose");
}

#[test]
fn an_update_keeps_reasons_comments_and_other_entries() {
    let before = "# Ours.\nformat = 1\n\n# Tracked.\n[cases.0]\nexpect = \"fail\" # for now\n\
        reason = 'no ticks'\n\n[cases.1]\nexpect = \"flaky\"\n\n[cases.other]\nexpect = \"fail\"\n";
    let after =
        updated(before, vec![Verdict::Unsupported, Verdict::Pass, Verdict::Pass, Verdict::Pass]);
    assert_eq!(after, before.replacen("\"fail\"", "\"unsupported\"", 1));
}

#[test]
fn faults_name_their_line() {
    let fault = |text: &str| Baseline::parse(text.as_bytes()).unwrap_err().to_string();
    assert!(fault("format = 2\nnovelty = 1").contains("format 2 needs another version"));
    assert!(fault("[cases.a]\nexpect = 'fail'").contains("missing field `format`"));
    assert!(
        fault("format = 1\n[cases.a]\nexpect = 'maybe'").starts_with("line 3: unknown variant")
    );
}

fn verdicts() -> impl Strategy<Value = Vec<Verdict>> {
    vec(prop::sample::select(vec![Verdict::Pass, Verdict::Fail, Verdict::Unsupported]), CASES)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..ProptestConfig::default() })]

    #[test]
    fn an_updated_baseline_excuses_exactly_its_run(
        start in prop::sample::select(vec!["", "format = 1\ncases = {}", "format = 1\ncases.0.expect = 'fail'"]),
        earlier in verdicts(),
        now in verdicts(),
    ) {
        let text = updated(&updated(start, earlier), now.clone());
        prop_assert_eq!(&updated(&text, now.clone()), &text);

        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let (suite, baseline) = (suite(), Baseline::parse(windows.as_bytes()).unwrap());
        prop_assert_eq!(baseline.names().count(), now.iter().filter(|&&v| v != Verdict::Pass).count());
        let runtime = Scripted(now);
        let grading = grade(&suite, &runtime, &baseline);
        prop_assert!(!grading.has_failed());
        prop_assert!(!grading.results.iter().any(|result| result.is_newly_unsupported()));
    }

    #[test]
    fn damage_is_an_error_within_the_file_or_no_harm(at in 0..50_usize, junk in "[\\PC\n]{1,4}") {
        let mut text = String::from("format = 1\n[cases.\"a/b\"]\nexpect = \"fail\"\nreason = \"why\"\n");
        text.insert_str(at, &junk);
        match Baseline::parse(text.as_bytes()) {
            Ok(baseline) => prop_assert_eq!(baseline.names().count(), 1),
            Err(error) => prop_assert!(error.line <= text.lines().count() + 1),
        }
    }
}
