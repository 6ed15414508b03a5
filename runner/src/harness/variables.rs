//! The settings that come from the environment, since the command line belongs to libtest.

use std::{env, ffi::OsString, num::NonZero, path::PathBuf};

use super::HarnessError;

pub(super) const UPDATE_BASELINE: &str = "TICKORDER_UPDATE_BASELINE";
pub(super) const NODE: &str = "TICKORDER_NODE";
pub(super) const REPORTS: &str = "TICKORDER_REPORTS";
const RUNS: &str = "TICKORDER_RUNS";

pub(super) struct Variables {
    pub updates_baseline: bool,
    pub node: Option<String>,
    pub runs: Option<NonZero<usize>>,
    pub reports: Option<PathBuf>,
    /// nextest starts a process for each test, so none of them sees all the results.
    pub under_nextest: bool,
}

impl Variables {
    pub fn read() -> Result<Self, HarnessError> {
        let switch = |text: &str| matches!(text, "0" | "1").then(|| text == "1");
        Ok(Self {
            updates_baseline: parsed(UPDATE_BASELINE, "0 or 1", switch)?.unwrap_or(false),
            node: value(NODE).map(|name| name.to_string_lossy().into_owned()),
            runs: parsed(RUNS, "a positive number", |text| text.parse().ok())?,
            reports: value(REPORTS).map(PathBuf::from),
            under_nextest: value("NEXTEST").is_some(),
        })
    }
}

/// CI systems give an empty value to a variable that is meant to be unset.
fn value(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

fn parsed<T>(
    name: &'static str,
    expected: &'static str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, HarnessError> {
    let parse = |value: OsString| value.to_str().and_then(&parse);
    value(name)
        .map(|value| parse(value).ok_or(HarnessError::Variable { name, expected }))
        .transpose()
}
