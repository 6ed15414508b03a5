//! The comment with which a case starts.

use crate::{Feature, SyntaxError};

const KEYS: [&str; 5] = ["rules", "since", "until", "needs", "env"];

/// What a case says about itself. Every part is optional.
///
/// ```js
/// // With one pool thread, requests complete in the order in which they were made.
/// // rules: pool.fifo-start, pool.size
/// // since: 20
/// // env: UV_THREADPOOL_SIZE=1
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// The comment lines ahead of the first key, joined with spaces.
    pub description: String,
    /// The ids of the rules that the case shows.
    pub rules: Vec<String>,
    /// The oldest release on which the case runs.
    pub since: Option<u32>,
    /// The newest release on which the case runs.
    pub until: Option<u32>,
    /// What the case needs besides the features that are plain from its text.
    pub needs: Vec<Feature>,
    /// Environment variables to run it with.
    pub env: Vec<(String, String)>,
}

impl Header {
    /// Reads the `//` lines at the start of `source`.
    pub fn parse(source: &str) -> Result<Self, SyntaxError> {
        let comments = (1..)
            .zip(source.lines())
            .skip_while(|(_, line)| line.starts_with("#!") || line.trim().is_empty())
            .map_while(|(number, line)| Some((number, line.strip_prefix("//")?.trim())));

        let mut header = Self::default();
        let mut description = Vec::new();
        let mut seen = Vec::new();
        for (number, comment) in comments {
            match key_and_value(comment) {
                // A description may well open with a word and a colon.
                Some((key, value))
                    if KEYS.contains(&key) || !description.is_empty() || !seen.is_empty() =>
                {
                    if seen.contains(&key) {
                        return Err(SyntaxError::new(number, format!("`{key}:` is given twice")));
                    }
                    seen.push(key);
                    header.set(key, value).map_err(|message| SyntaxError::new(number, message))?;
                }
                _ if seen.is_empty() && !comment.is_empty() => description.push(comment),
                _ => {}
            }
        }
        header.description = description.join(" ");
        Ok(header)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let list = || value.split([',', ' ', '\t']).filter(|item| !item.is_empty());
        match key {
            _ if !KEYS.contains(&key) => {
                return Err(format!("unknown key `{key}:`; the keys are {}", KEYS.join(", ")));
            }
            _ if list().next().is_none() => return Err(format!("`{key}:` has no value")),
            "rules" => self.rules = list().map(String::from).collect(),
            "since" => self.since = Some(release(value)?),
            "until" => self.until = Some(release(value)?),
            "needs" => self.needs = list().map(str::parse).collect::<Result<_, _>>()?,
            _ => self.env = variables(value)?,
        }
        match self.since.zip(self.until) {
            Some((since, until)) if since > until => {
                Err(format!("no release is since {since} and until {until}"))
            }
            _ => Ok(()),
        }
    }
}

fn key_and_value(comment: &str) -> Option<(&str, &str)> {
    let (key, value) = comment.split_once(':')?;
    let is_word = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_lowercase());
    (is_word && !value.starts_with("//")).then(|| (key, value.trim()))
}

fn release(value: &str) -> Result<u32, String> {
    value.parse().map_err(|_| format!("`{value}` is not a major version such as 24"))
}

fn variables(value: &str) -> Result<Vec<(String, String)>, String> {
    let words = shell_words::split(value).map_err(|error| error.to_string())?;
    let variable = |word: &String| match word.split_once('=') {
        Some((name, value)) if !name.is_empty() && !word.contains('\0') => {
            Ok((name.into(), value.into()))
        }
        _ => Err(format!("`{word}` is not of the form NAME=value")),
    };
    words.iter().map(variable).collect()
}
