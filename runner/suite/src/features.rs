//! The parts of Node's API that a case needs, and that another runtime may lack.

use std::{collections::BTreeSet, fmt, str::FromStr};

/// Globals that a case needs as soon as it names them.
const GLOBALS: &str = "AbortController AbortSignal BroadcastChannel Buffer EventTarget \
    MessageChannel clearImmediate clearInterval clearTimeout performance process process.cpuUsage \
    process.emitWarning process.exit process.hrtime process.nextTick process.on process.once \
    process.setUncaughtExceptionCaptureCallback process.stdout queueMicrotask require \
    setImmediate setInterval setTimeout structuredClone";

/// Modules that a case needs as soon as it loads them.
const MODULES: &str = "assert async_hooks child_process cluster crypto dgram dns events fs \
    fs/promises http module net os path perf_hooks readline stream stream/promises timers \
    timers/promises util worker_threads zlib";

const CLOCKS: [&str; 5] =
    ["Date", "performance", "process.cpuUsage", "process.hrtime", "process.uptime"];

const TIMERS: [&str; 4] = ["AbortSignal.timeout", "scheduler.wait", "setInterval", "setTimeout"];

const ES_MODULES: &str = "es-modules";

/// Something that a runtime has or lacks.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature {
    /// A global or a property of one, such as `process.nextTick`.
    Global(String),
    /// A built-in module, such as `node:fs`.
    Module(String),
    /// Running an `.mjs` file. Written `es-modules`.
    EsModules,
}

impl FromStr for Feature {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_identifier = |part: &str| {
            part.starts_with(|first: char| !first.is_ascii_digit()) && part.chars().all(is_in_word)
        };
        match text.strip_prefix("node:") {
            Some(module) if module.split('/').all(is_identifier) => Ok(Self::Module(text.into())),
            None if text == ES_MODULES => Ok(Self::EsModules),
            None if text.split('.').all(is_identifier) => Ok(Self::Global(text.into())),
            _ => Err(format!("`{text}` is not like process.nextTick, node:fs or {ES_MODULES}")),
        }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Global(name) | Self::Module(name) => f.write_str(name),
            Self::EsModules => f.write_str(ES_MODULES),
        }
    }
}

/// The well-known features that `source` names outside its comments and labels.
pub(crate) fn named_in(source: &str) -> BTreeSet<Feature> {
    let mut features = BTreeSet::new();
    let mut previous_name = "";
    for token in tokens(source) {
        match token {
            Token::Name(name) => {
                let globals = GLOBALS.split(' ').filter(|global| starts_with_path(name, global));
                features.extend(globals.map(|global| Feature::Global(global.into())));
                previous_name = name;
            }
            Token::Text(text) => {
                let module = text.strip_prefix("node:").unwrap_or(text);
                let is_loaded = matches!(previous_name, "require" | "import" | "from");
                if is_loaded && MODULES.split(' ').any(|known| known == module) {
                    features.insert(Feature::Module(text.into()));
                }
                previous_name = "";
            }
        }
    }
    features
}

pub(crate) fn names_a_clock(source: &str) -> bool {
    has_name(source, |name| CLOCKS.iter().any(|clock| starts_with_path(name, clock)))
}

pub(crate) fn names_a_timer(source: &str) -> bool {
    has_name(source, |name| TIMERS.iter().any(|timer| name.ends_with(timer)))
}

fn has_name(source: &str, test: impl Fn(&str) -> bool) -> bool {
    tokens(source).any(|token| matches!(token, Token::Name(name) if test(name)))
}

fn starts_with_path(name: &str, path: &str) -> bool {
    name.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '$')
}

enum Token<'a> {
    /// Identifiers joined by dots.
    Name(&'a str),
    /// The inside of a quoted string.
    Text(&'a str),
}

/// A rough reading, which takes templates and regular expressions for code. `needs:` makes up for
/// whatever it misses.
fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    let after = |text, end| str::split_once(text, end).map_or("", |(_, after)| after);
    std::iter::from_fn(move || {
        loop {
            let first = rest.chars().next()?;
            if rest.starts_with("//") {
                rest = after(rest, "\n");
            } else if let Some(comment) = rest.strip_prefix("/*") {
                rest = after(comment, "*/");
            } else if matches!(first, '\'' | '"') {
                let (text, tail) = split_string(&rest[1..], first);
                rest = tail;
                return Some(Token::Text(text));
            } else if is_in_word(first) || first == '.' {
                let length = rest.find(|next| !is_in_word(next) && next != '.');
                let (name, tail) = rest.split_at(length.unwrap_or(rest.len()));
                rest = tail;
                return Some(Token::Name(name));
            } else {
                rest = &rest[first.len_utf8()..];
            }
        }
    })
}

/// Splits at the closing quote, or at the end of the line if there is none.
fn split_string(text: &str, quote: char) -> (&str, &str) {
    let mut characters = text.char_indices();
    while let Some((offset, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if character == quote || character == '\n' {
            return (&text[..offset], &text[offset + 1..]);
        }
    }
    (text, "")
}
