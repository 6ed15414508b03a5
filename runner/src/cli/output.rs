//! Writing to the terminal, or to whatever stands in for it.

use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

/// Writes a report to standard output. Its colours are dropped where they are not wanted.
pub fn print(text: impl Display) -> Result<()> {
    write_to(anstream::stdout().lock(), &text.to_string())
}

/// Writes one JSON document to standard output.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    write_to(io::stdout().lock(), &(serde_json::to_string_pretty(value)? + "\n"))
}

/// Writes a line to standard error. There is nowhere to report a failure to do so.
pub fn note(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// A reader that has seen enough, such as `head`, is not an error.
pub fn write_to(mut stream: impl Write, text: &str) -> Result<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}

/// A bar on standard error, which shows only on a terminal and goes when it is dropped.
pub fn progress_bar(cases: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}");
    ProgressBar::new(cases as u64)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}
