//! Outcomes and their differences, as a few lines that are safe to show.

use std::{
    fmt,
    time::{Duration, Instant},
};

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use similar::{Algorithm, ChangeTag, DiffOp, DiffTag};
use tickorder_oracle::Outcome;

use crate::{
    grade::Finding,
    subject::Ending,
    suite::{NO_FINAL_NEWLINE, escape_line},
};

const MOST_LINES: usize = 60;
const MOST_STDERR_LINES: usize = 8;
const MOST_CHARACTERS: usize = 300;
/// How many unchanged lines to show on each side of a change.
const CONTEXT: usize = 8;
/// Past this a diff is still right, but no longer the shortest.
const DIFF_TIME: Duration = Duration::from_millis(200);

/// Lines to show. They display indented and in colour.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Excerpt(Vec<Line>);

#[derive(Clone, Debug, Serialize)]
struct Line {
    kind: Kind,
    /// With its marker in front.
    text: String,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Same,
    Missing,
    Extra,
    Note,
}

impl Excerpt {
    /// How `actual` differs from the most similar of `expected`, or all of it if there are none.
    pub fn difference(expected: &[Outcome], actual: &Outcome) -> Self {
        let deadline = Some(Instant::now() + DIFF_TIME);
        let new = lines(actual);
        let diffs = expected.iter().map(lines).map(|old| {
            let steps =
                similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline);
            (old, steps)
        });
        let mut excerpt = Self::default();
        match diffs.min_by_key(|(_, steps)| changed_lines(steps)) {
            None => new.iter().for_each(|line| excerpt.push(Kind::Same, line)),
            Some((old, steps)) => {
                for (index, hunk) in similar::group_diff_ops(steps, CONTEXT).iter().enumerate() {
                    if index > 0 || hunk.first().is_some_and(|step| step.old_range().start > 0) {
                        excerpt.push(Kind::Note, "…");
                    }
                    for change in hunk.iter().flat_map(|step| step.iter_changes(&old, &new)) {
                        excerpt.push(change.tag().into(), change.value_ref());
                    }
                }
            }
        }
        excerpt.cut(MOST_LINES)
    }

    /// The difference, the reason and the start of standard error.
    pub(super) fn of_finding(finding: &Finding) -> Self {
        let Finding { reason, attempt, expected } = finding;
        let mut excerpt = match (attempt.outcome(), &attempt.ending) {
            (Some(outcome), _) => Self::difference(expected, &outcome),
            (None, Ending::Unsupported(_)) => Self::default(),
            (None, _) => {
                Self::difference(expected, &Outcome { stdout: attempt.stdout.clone(), exit: 0 })
            }
        };
        reason.lines().for_each(|line| excerpt.push(Kind::Note, &printable(line)));

        let mut stderr = Self::default();
        for line in attempt.stderr.lines().filter(|line| !line.trim().is_empty()) {
            stderr.push(Kind::Note, &format!("stderr: {}", printable(line)));
        }
        excerpt.0.extend(stderr.cut(MOST_STDERR_LINES).0);
        excerpt
    }

    /// The lines with no indent and no colour.
    pub(super) fn plain(&self) -> String {
        self.0.iter().flat_map(|line| [&line.text, "\n"]).collect()
    }

    fn push(&mut self, kind: Kind, text: &str) {
        let marker = match kind {
            Kind::Same => "  ",
            Kind::Missing => "- ",
            Kind::Extra => "+ ",
            Kind::Note => "",
        };
        let text = match text.char_indices().nth(MOST_CHARACTERS) {
            Some((end, _)) => format!("{marker}{}…", &text[..end]),
            None => format!("{marker}{text}"),
        };
        self.0.push(Line { kind, text });
    }

    fn cut(mut self, most: usize) -> Self {
        if self.0.len() > most {
            let rest = super::count(self.0.drain(most..).count(), "more line");
            self.push(Kind::Note, &format!("… and {rest}"));
        }
        self
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Line { kind, text } in &self.0 {
            let style = match kind {
                Kind::Same => Style::new(),
                Kind::Missing => AnsiColor::Red.on_default(),
                Kind::Extra => AnsiColor::Green.on_default(),
                Kind::Note => Style::new().dimmed(),
            };
            writeln!(f, "  {style}{text}{style:#}")?;
        }
        Ok(())
    }
}

impl From<ChangeTag> for Kind {
    fn from(tag: ChangeTag) -> Self {
        match tag {
            ChangeTag::Equal => Self::Same,
            ChangeTag::Delete => Self::Missing,
            ChangeTag::Insert => Self::Extra,
        }
    }
}

/// Prose on one line, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    escape_line(text.replace('\t', "    ").trim_end()).replace(r"\\", r"\")
}

fn lines(Outcome { stdout, exit }: &Outcome) -> Vec<String> {
    let mut lines: Vec<_> = stdout.split_terminator('\n').map(escape_line).collect();
    if !stdout.is_empty() && !stdout.ends_with('\n') {
        lines.push(NO_FINAL_NEWLINE.into());
    }
    if *exit != 0 {
        lines.push(format!(r"\ exit code {exit}"));
    }
    lines
}

fn changed_lines(steps: &[DiffOp]) -> usize {
    let changes = steps.iter().filter(|step| step.tag() != DiffTag::Equal);
    changes.map(|step| step.old_range().len() + step.new_range().len()).sum()
}
