//! A source file, and its text as the engine gets it.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use boa_engine::{Context, JsError, JsResult};

use super::rewrite::{self, Rewritten};
use crate::{
    Limit, Location, Refusal,
    engine::{Stop, host, stop},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    CommonJs,
    Module,
    Json,
}

#[derive(Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub bytes: Arc<[u8]>,
    /// As CommonJS, and as an ES module.
    prepared: [OnceLock<Result<Rewritten, Refusal>>; 2],
}

impl SourceFile {
    pub fn new(path: PathBuf, bytes: Arc<[u8]>) -> Self {
        Self { path, bytes, prepared: Default::default() }
    }

    pub fn text(&self) -> String {
        let text = String::from_utf8_lossy(&self.bytes);
        text.strip_prefix('\u{feff}').unwrap_or(&text).replace("\r\n", "\n")
    }

    pub fn prepare(&self, kind: Kind, context: &Context) -> JsResult<&Rewritten> {
        let prepared = self.prepared[usize::from(kind == Kind::Module)].get_or_init(|| {
            self.check_limits()?;
            let rewritten = rewrite::rewrite(self.wrapped(kind), kind);
            match rewritten.unsupported {
                Some((feature, line)) => {
                    Err(Refusal::Unsupported { feature: feature.into(), at: Some(self.at(line)) })
                }
                None => Ok(rewritten),
            }
        });
        prepared.as_ref().map_err(|refusal| stop(Stop::Refused(refusal.clone()), context))
    }

    /// The engine has rejected the prepared text. That is the script's fault only if the text as
    /// it was written does not parse either.
    pub fn blame(&self, kind: Kind, error: JsError, context: &Context) -> JsError {
        match self.syntax_error(kind) {
            Some((message, at)) if self.path == host(context).script.path() => {
                stop(Stop::Refused(Refusal::Syntax { message, at }), context)
            }
            Some(_) => error,
            None => stop(Stop::Refused(Refusal::Engine(error.to_string())), context),
        }
    }

    /// What keeps the file from parsing, if anything does.
    pub fn syntax_error(&self, kind: Kind) -> Option<(String, Location)> {
        self.check_limits().ok()?;
        let (message, line) = rewrite::syntax_error(&self.wrapped(kind), kind)?;
        let last_line = self.text().lines().count().max(1) as u32;
        Some((message, self.at(line.min(last_line))))
    }

    /// The first line that has `specifier` in quotes.
    pub fn line_of(&self, specifier: &str) -> Location {
        let quoted = ['\'', '"'].map(|quote| format!("{quote}{specifier}{quote}"));
        let index =
            self.text().lines().position(|line| quoted.iter().any(|word| line.contains(word)));
        self.at(index.unwrap_or(0) as u32 + 1)
    }

    pub fn at(&self, line: u32) -> Location {
        Location { path: self.path.clone(), line }
    }

    /// Adds no line before the text, so that line numbers hold.
    fn wrapped(&self, kind: Kind) -> String {
        let mut text = self.text();
        if text.starts_with("#!") {
            text.replace_range(..2, "//");
        }
        match kind {
            Kind::Module => text,
            _ => {
                format!("(function (exports, require, module, __filename, __dirname) {{{text}\n}})")
            }
        }
    }

    fn check_limits(&self) -> Result<(), Refusal> {
        let past = |limit, line| Err(Refusal::Limit { limit, at: Some(self.at(line)) });
        if self.bytes.len() > Limit::SourceSize.value() {
            return past(Limit::SourceSize, 1);
        }
        // The parser recurses on brackets. Those in strings count too, which errs on the safe side.
        let (mut depth, mut line) = (0_usize, 1);
        for byte in self.bytes.iter() {
            match byte {
                b'(' | b'[' | b'{' if depth == Limit::Nesting.value() => {
                    return past(Limit::Nesting, line);
                }
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth = depth.saturating_sub(1),
                b'\n' => line += 1,
                _ => {}
            }
        }
        Ok(())
    }
}
