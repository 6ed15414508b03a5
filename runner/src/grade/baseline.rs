//! The failures that a project knows about, as a TOML file.

use std::{
    collections::BTreeMap,
    fmt, fs, io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::{CaseResult, Grading, Verdict};
use crate::suite::{Suite, SyntaxError, decode, parse_toml};

const FORMAT: i64 = 1;

/// What a baseline can say of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Expect {
    /// It fails, times out or crashes.
    Fail,
    /// It is unsupported.
    Unsupported,
    /// Its verdict varies. A race can even decide whether it reaches an unsupported call.
    Flaky,
}

impl fmt::Display for Expect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One entry of a baseline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Known {
    /// What the case does.
    pub expect: Expect,
    /// Why.
    #[serde(default)]
    pub reason: String,
}

/// Why a baseline cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum BaselineError {
    /// There is no such file.
    #[error("there is no baseline {0}; --update-baseline makes one")]
    Missing(PathBuf),
    /// The file cannot be read.
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, io::Error),
    /// It is malformed, or of another format.
    #[error("{0}, {1}")]
    Syntax(PathBuf, SyntaxError),
}

/// Known failures and unsupported cases. It displays as its file, with the comments that it had.
#[derive(Clone, Debug)]
pub struct Baseline {
    cases: BTreeMap<String, Known>,
    document: DocumentMut,
}

#[derive(Deserialize)]
struct Version {
    format: i64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    #[serde(rename = "format")]
    _format: i64,
    #[serde(default)]
    cases: BTreeMap<String, Known>,
}

impl Default for Baseline {
    fn default() -> Self {
        let mut document = DocumentMut::new();
        document.insert("format", FORMAT.into());
        Self { cases: BTreeMap::new(), document }
    }
}

impl Baseline {
    /// Reads the file at `path`.
    pub fn open(path: &Path) -> Result<Self, BaselineError> {
        let bytes = fs::read(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => BaselineError::Missing(path.into()),
            _ => BaselineError::Read(path.into(), error),
        })?;
        Self::parse(&bytes).map_err(|error| BaselineError::Syntax(path.into(), error))
    }

    /// Reads the contents of a file. An empty one is an empty baseline.
    pub fn parse(bytes: &[u8]) -> Result<Self, SyntaxError> {
        let text = decode(bytes)?;
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        // The version comes first, since a later format may have keys that this one rejects.
        let Version { format } = parse_toml(&text)?;
        if format != FORMAT {
            return Err(SyntaxError::other_format(1, format));
        }
        let Contents { cases, .. } = parse_toml(&text)?;
        let document = text.parse::<DocumentMut>();
        Ok(Self {
            cases,
            document: document.map_err(|error| SyntaxError::new(1, error.message()))?,
        })
    }

    /// The entry for the case with this name.
    pub fn get(&self, name: &str) -> Option<&Known> {
        self.cases.get(name)
    }

    /// The names of the cases that have an entry.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.cases.keys().map(String::as_str)
    }

    /// Brings the entries of the graded cases into line with their results. Reasons, comments and
    /// the entries of other cases stay. The verdicts become those under the new baseline.
    pub fn update(&mut self, grading: &mut Grading) {
        grading.results.iter_mut().for_each(|result| self.record(result, false));
    }

    /// Updates one entry. A case whose verdict `varies` from run to run becomes flaky.
    pub(crate) fn record(&mut self, result: &mut CaseResult, varies: bool) {
        let name = result.case.name();
        match (result.plain_verdict(), self.get(name).map(|known| known.expect)) {
            (_, Some(Expect::Flaky)) | (Verdict::Pass, None) => {}
            (Verdict::Pass, Some(_)) => {
                self.cases.remove(name);
                self.entries().remove(name);
            }
            _ if varies => self.set(result, Expect::Flaky),
            (Verdict::Unsupported, _) => self.set(result, Expect::Unsupported),
            _ => self.set(result, Expect::Fail),
        }
        result.known = self.get(name).cloned();
    }

    /// Puts the entries in the order of their names. Each keeps the comment above it.
    pub(crate) fn sort(&mut self) {
        let entries = self.entries();
        entries.sort_values();
        for table in entries.iter_mut().filter_map(|(_, entry)| entry.as_table_mut()) {
            table.set_position(None);
        }
    }

    /// A warning for each entry that names no case of the suite.
    pub fn strays(&self, path: &Path, suite: &Suite) -> Vec<String> {
        let warning = |name| format!("{} lists `{name}`, which is not a case", path.display());
        self.names().filter(|name| suite.case(name).is_none()).map(warning).collect()
    }

    fn set(&mut self, result: &CaseResult, expect: Expect) {
        let name = result.case.name();
        let lacked_a_feature = |known: &Known| {
            known.expect == Expect::Unsupported && known.reason.starts_with("needs ")
        };
        // The feature has arrived, so its absence is no longer the reason.
        if expect != Expect::Unsupported && self.get(name).is_some_and(lacked_a_feature) {
            self.cases.remove(name);
        }
        let is_new = !self.cases.contains_key(name);
        let known = self.cases.entry(name.into());
        let known = known.or_insert_with(|| Known { expect, reason: first_reason(result) });
        known.expect = expect;
        let reason = known.reason.clone();

        let entry = self.entries().entry(name).or_insert(Table::new().into());
        let mut value = Value::from(expect.to_string());
        if let Some(old) = entry.get("expect").and_then(Item::as_value) {
            *value.decor_mut() = old.decor().clone();
        }
        entry["expect"] = value.into();
        if is_new {
            entry["reason"] = reason.into();
        }
    }

    fn entries(&mut self) -> &mut dyn TableLike {
        let mut headless = Table::new();
        headless.set_implicit(true);
        let cases = self.document.entry("cases").or_insert(headless.into());
        cases.as_table_like_mut().expect("parsing has shown that `cases` is a table")
    }
}

/// Something to start from. It has none of the subject's output, which may differ between runs.
fn first_reason(result: &CaseResult) -> String {
    let rules = &result.case.header().rules;
    match &result.finding {
        Some(finding) if result.plain_verdict() != Verdict::Fail => finding.reason.clone(),
        _ if rules.is_empty() => "differs from Node".into(),
        _ => format!("differs from Node on {}", rules.join(", ")),
    }
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.document.fmt(f)
    }
}
