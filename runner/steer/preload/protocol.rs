//! What the crate tells the preloaded library. Both compile this file.

use std::{collections::BTreeSet, error::Error, fmt, str::FromStr};

pub const PLAN_VARIABLE: &str = "TICKORDER_STEER";

/// With this variable set, a steered Node writes the schedule that it really follows, and why
/// steering ended, to standard error.
pub const TRACE_VARIABLE: &str = "TICKORDER_STEER_TRACE";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Instructions {
    Seed(u64),
    Schedule(Vec<Token>),
}

/// A kind of place at which Node is steered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Point {
    TimerRead,
    LoopRead,
    Poll,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Token {
    pub point: Point,
    pub ms: u32,
    /// The pool jobs that finish, in order. Only a poll has any.
    pub jobs: Vec<usize>,
}

/// Why a text is not a plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParseError {
    /// This token has none of the known forms.
    Malformed(String),
    /// This token's time is less than that of the one before.
    TimeGoesBack(String),
    /// This job is listed more than once.
    JobRepeats(usize),
}

pub fn parse_schedule(text: &str) -> Result<Vec<Token>, ParseError> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut finished = BTreeSet::new();
    for word in text.split_whitespace() {
        let token = parse_token(word).ok_or_else(|| ParseError::Malformed(word.into()))?;
        if tokens.last().is_some_and(|last| token.ms < last.ms) {
            return Err(ParseError::TimeGoesBack(word.into()));
        }
        if let Some(&job) = token.jobs.iter().find(|&&job| !finished.insert(job)) {
            return Err(ParseError::JobRepeats(job));
        }
        tokens.push(token);
    }
    Ok(tokens)
}

fn parse_token(word: &str) -> Option<Token> {
    let (point, rest) = match word.split_at_checked(1)? {
        ("t", rest) => (Point::TimerRead, rest),
        ("l", rest) => (Point::LoopRead, rest),
        ("p", rest) => (Point::Poll, rest),
        _ => return None,
    };
    let (ms, jobs) = match rest.split_once(':') {
        Some((ms, jobs)) if point == Point::Poll => {
            (ms, jobs.split(',').map(number).collect::<Option<_>>()?)
        }
        _ => (rest, Vec::new()),
    };
    let ms = number(ms)?;
    Some(Token { point, ms, jobs })
}

fn number<N: FromStr>(digits: &str) -> Option<N> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

impl FromStr for Instructions {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.trim().strip_prefix("seed=") {
            Some(seed) => {
                number(seed).map(Self::Seed).ok_or_else(|| ParseError::Malformed(text.into()))
            }
            None => parse_schedule(text).map(Self::Schedule),
        }
    }
}

impl fmt::Display for Instructions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seed(seed) => write!(f, "seed={seed}"),
            Self::Schedule(tokens) => {
                let words: Vec<_> = tokens.iter().map(Token::to_string).collect();
                f.write_str(&words.join(" "))
            }
        }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.point {
            Point::TimerRead => 't',
            Point::LoopRead => 'l',
            Point::Poll => 'p',
        };
        write!(f, "{letter}{}", self.ms)?;
        for (index, job) in self.jobs.iter().enumerate() {
            write!(f, "{}{job}", if index == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(word) => write!(
                f,
                "cannot read `{word}`: a plan is seed=N, or tokens like t0, l1, p1 and p1:2,0"
            ),
            Self::TimeGoesBack(word) => write!(f, "`{word}` is earlier than the token before it"),
            Self::JobRepeats(job) => write!(f, "job {job} finishes more than once"),
        }
    }
}

impl Error for ParseError {}
