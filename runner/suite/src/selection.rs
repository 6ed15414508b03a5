//! Choosing some of a suite's cases.

use std::str::FromStr;

use tickorder_loop::Profile;

use crate::{CASES_FOLDER, Case, Level, Suite};

/// Which cases to take. The default takes all.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// A filter that is the name or path of a case takes that case alone. Any other takes the cases
    /// whose names contain it.
    pub filters: Vec<String>,
    /// Takes the cases of this level and the firmer ones.
    pub level: Option<Level>,
    /// Takes one share of what the filters and the level leave.
    pub shard: Option<Shard>,
    /// Skips the cases whose headers leave this profile out.
    pub profile: Option<&'static Profile>,
}

/// The result of a [`Selection`].
#[derive(Clone, Debug)]
pub struct Selected<'a> {
    /// The cases, by name.
    pub cases: Vec<&'a Case>,
    /// How many more would be there but for the profile.
    pub skipped: usize,
}

impl Selection {
    /// Picks from `suite`.
    pub fn apply<'a>(&self, suite: &'a Suite) -> Selected<'a> {
        let filters: Vec<_> = self.filters.iter().map(|text| Filter::new(text, suite)).collect();
        let Shard { index, count } = self.shard.unwrap_or(Shard { index: 0, count: 1 });
        let (cases, skipped): (Vec<_>, Vec<_>) = (suite.cases().iter())
            .filter(|case| filters.is_empty() || filters.iter().any(|filter| filter.takes(case)))
            .filter(|case| self.level.is_none_or(|level| suite.rules().level_of(case) <= level))
            .skip(index)
            .step_by(count)
            .partition(|case| self.profile.is_none_or(|profile| case.applies_to(profile)));
        Selected { cases, skipped: skipped.len() }
    }
}

enum Filter<'a> {
    Exact(&'a str),
    Part(&'a str),
}

impl<'a> Filter<'a> {
    fn new(text: &'a str, suite: &'a Suite) -> Self {
        // A shell completes file names, so `cases/timers/refresh.cjs` should work too.
        let text = text.strip_prefix("./").unwrap_or(text);
        let path = text.split_once('/').filter(|(folder, _)| *folder == CASES_FOLDER);
        let path = path.map_or(text, |(_, path)| path);
        let exact = suite.cases().iter().find(|case| [case.name(), case.path()].contains(&path));
        exact.map_or(Self::Part(path), |case| Self::Exact(case.name()))
    }

    fn takes(&self, case: &Case) -> bool {
        match *self {
            Self::Exact(name) => case.name() == name,
            Self::Part(part) => case.name().contains(part),
        }
    }
}

/// One of N equal shares, written `I/N` with I from 1 to N. Cases are dealt out in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (number, count) = text.split_once('/')?;
            let index = number.parse::<usize>().ok()?.checked_sub(1)?;
            let count = count.parse().ok()?;
            (index < count).then_some(Self { index, count })
        };
        parse().ok_or("expected I/N with I from 1 to N, such as 2/4")
    }
}
