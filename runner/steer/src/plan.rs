//! What one steered run should do.

use std::{fmt, str::FromStr};

use crate::protocol::{Instructions, ParseError, parse_schedule};

/// How to steer one run. As text it is `seed=N` or a schedule.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plan(Instructions);

impl Plan {
    /// Takes every decision from `seed`, without a model of the loop.
    pub fn random(seed: u64) -> Self {
        Self(Instructions::Seed(seed))
    }

    /// Follows a schedule such as `t0 l0 p0:1,0 l0 p1 l1 t1`.
    pub fn aimed(schedule: &str) -> Result<Self, ParseError> {
        parse_schedule(schedule).map(|tokens| Self(Instructions::Schedule(tokens)))
    }
}

impl FromStr for Plan {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(Self)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_round_trips() {
        for text in ["", "seed=18446744073709551615", "t0 l0 p0:2,0,5 l3 p3 t9"] {
            assert_eq!(text.parse::<Plan>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn parsing_agrees_with_the_constructors() {
        assert_eq!("seed=7".parse(), Ok(Plan::random(7)));
        assert_eq!(" t0\n  l1 ".parse(), Plan::aimed("t0 l1"));
    }

    #[test]
    fn malformed_tokens_are_named() {
        let tokens = "t x1 é1 t-1 t+1 t1.5 t4294967296 t1:0 l1:0 p1: p1:0, p1:a p:1 seed=1";
        for token in tokens.split(' ') {
            let error = ParseError::Malformed(token.into());
            assert_eq!(Plan::aimed(&format!("t0 {token}")), Err(error));
        }
    }

    #[test]
    fn a_seed_is_one_number() {
        for text in ["seed=", "seed=-1", "seed=1 t0"] {
            let error = ParseError::Malformed(text.into());
            assert_eq!(text.parse::<Plan>(), Err(error));
        }
    }

    #[test]
    fn time_cannot_go_back() {
        let error = ParseError::TimeGoesBack("l1".into());
        assert_eq!(Plan::aimed("t2 l1"), Err(error));
    }

    #[test]
    fn a_job_finishes_once() {
        assert_eq!(Plan::aimed("p0:1 p0:0,1"), Err(ParseError::JobRepeats(1)));
    }
}
