//! What follows the tests: the scores, and the report files.

use libtest_mimic::Arguments;

use super::variables::{REPORTS, Variables};
use crate::{
    files::{WriteError, write_atomically},
    grade::Grading,
    report::Report,
};

/// Prints on standard error, since programs read libtest's standard output.
pub(super) fn conclude(
    grading: &Grading,
    variables: &Variables,
    arguments: &Arguments,
) -> Result<(), WriteError> {
    if variables.under_nextest {
        if variables.reports.is_some() {
            eprintln!("warning: {REPORTS} needs `cargo test`, which runs all cases in one process");
        }
        return Ok(());
    } else if grading.results.is_empty() {
        return Ok(());
    }
    let report = Report::new(grading);
    if arguments.show_output {
        anstream::eprint!("{}", report.borrowed_passes());
    }
    anstream::eprintln!("{}", report.totals());

    let Some(folder) = &variables.reports else { return Ok(()) };
    let files = [
        ("report.json", format!("{:#}\n", report.json())),
        ("report.xml", report.junit()),
        ("report.md", report.markdown()),
        ("report.html", report.html()),
    ];
    // One file that cannot be written should not cost the others.
    files.map(|(name, text)| write_atomically(&folder.join(name), text)).into_iter().collect()
}
