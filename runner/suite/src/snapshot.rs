//! An [`Expectation`] as the body of an insta snapshot.
//!
//! insta ignores changes in its own header and trims trailing whitespace. So the provenance is in
//! the body, and no line ends in a space.

use std::{fmt, iter::Peekable};

use tickorder_oracle::Outcome;

use crate::{
    Build, Expectation, Sighting, SyntaxError, decode,
    text::{escape_line, unescape_line},
};

const FORMAT: &str = "1";
const INSTA_FENCE: &str = "---";
/// Follows the last line of an output that does not end in a line break.
pub const NO_FINAL_NEWLINE: &str = r"\ no newline at the end";

/// Writes the body of the snapshot.
impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "format {FORMAT}\ncase {}", self.case_hash())?;
        for (Outcome { stdout, exit }, releases) in &self.outcomes {
            writeln!(f, "\nexit {exit}")?;
            for line in stdout.split_terminator('\n') {
                writeln!(f, "|{}{}", if line.is_empty() { "" } else { " " }, escape_line(line))?;
            }
            if !stdout.is_empty() && !stdout.ends_with('\n') {
                writeln!(f, "{NO_FINAL_NEWLINE}")?;
            }
            for Sighting { build, schedule } in releases.values() {
                match schedule {
                    Some(schedule) => writeln!(f, "{build}, schedule \"{schedule}\"")?,
                    None => writeln!(f, "{build}")?,
                }
            }
        }
        Ok(())
    }
}

impl Expectation {
    /// Reads a whole snapshot file, insta's header included.
    pub fn parse(bytes: &[u8]) -> Result<Self, SyntaxError> {
        let text = decode(bytes)?;
        let lines = (1..).zip(text.lines().map(str::trim_end));
        let lines = lines.filter(|(_, line)| !line.is_empty()).peekable();
        Reader { lines, number: 1 }.expectation()
    }
}

struct Reader<I: Iterator> {
    lines: Peekable<I>,
    /// Of the line that was last looked at.
    number: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Reader<I> {
    fn expectation(mut self) -> Result<Expectation, SyntaxError> {
        self.expect(INSTA_FENCE)?;
        while self.lines.next_if(|(_, line)| *line != INSTA_FENCE).is_some() {}
        self.expect(INSTA_FENCE)?;

        let format = self.expect("format ")?;
        if format != FORMAT {
            return Err(SyntaxError::other_format(self.number, format));
        }
        let mut expectation = Expectation::new(self.expect("case ")?.into());
        while self.lines.peek().is_some() {
            let outcome = self.outcome()?;
            let mut line = Some(self.expect("node ")?);
            while let Some(text) = line {
                let sighting = sighting(text).ok_or_else(|| self.error("malformed release"))?;
                expectation.record(outcome.clone(), sighting);
                line = self.take("node ");
            }
        }
        Ok(expectation)
    }

    fn outcome(&mut self) -> Result<Outcome, SyntaxError> {
        let exit = self.expect("exit ")?.parse().map_err(|_| self.error("malformed exit code"))?;
        let mut stdout = String::new();
        while let Some(line) = self.take("|") {
            let line = unescape_line(line.strip_prefix(' ').unwrap_or(line));
            stdout += &line.ok_or_else(|| self.error("malformed escape"))?;
            stdout.push('\n');
        }
        if self.take(NO_FINAL_NEWLINE).is_some() {
            stdout.pop();
        }
        Ok(Outcome { stdout, exit })
    }

    /// The rest of the next line, if it starts with `prefix`.
    fn take(&mut self, prefix: &str) -> Option<&'a str> {
        let &(number, line) = self.lines.peek()?;
        self.number = number;
        let rest = line.strip_prefix(prefix)?;
        self.lines.next();
        Some(rest)
    }

    fn expect(&mut self, prefix: &str) -> Result<&'a str, SyntaxError> {
        self.take(prefix).ok_or_else(|| self.error(format!("expected `{}`", prefix.trim_end())))
    }

    fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(self.number, message)
    }
}

fn sighting(text: &str) -> Option<Sighting> {
    let mut fields = text.splitn(4, ", ");
    let build = Build {
        node: fields.next()?.into(),
        libuv: fields.next()?.strip_prefix("libuv ")?.into(),
        platform: fields.next()?.into(),
    };
    let schedule = match fields.next() {
        Some(field) => Some(field.strip_prefix("schedule \"")?.strip_suffix('"')?.into()),
        None => None,
    };
    build.release().is_some().then_some(Sighting { build, schedule })
}
