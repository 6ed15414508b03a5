//! The catalogue of rules, `cases/rules.toml`.

use std::{collections::BTreeMap, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Case, SyntaxError, decode, parse_toml};

/// How firm a rule is, from the firmest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// ECMAScript or WHATWG requires it.
    Spec,
    /// Node's docs promise it.
    Documented,
    /// Node just does it.
    Observed,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Level {
    type Err = serde::de::value::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::deserialize(serde::de::value::StrDeserializer::new(text))
    }
}

/// One fact about the order of callbacks.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// How firm it is.
    pub level: Level,
    /// What it says.
    pub summary: String,
    /// Why no case shows it.
    pub no_case: Option<String>,
    /// False for a choice that steering cannot force on real Node.
    #[serde(default = "steerable_by_default")]
    pub steerable: bool,
}

fn steerable_by_default() -> bool {
    true
}

/// Rules by their ids.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules(BTreeMap<String, Rule>);

impl Rules {
    /// Reads a `rules.toml`.
    pub fn parse(bytes: &[u8]) -> Result<Self, SyntaxError> {
        parse_toml(&decode(bytes)?).map(Self)
    }

    /// The rule with this id.
    pub fn get(&self, id: &str) -> Option<&Rule> {
        self.0.get(id)
    }

    /// Every rule, by id.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Rule)> {
        self.0.iter().map(|(id, rule)| (id.as_str(), rule))
    }

    /// The level of the least firm rule that the case cites, since failing the case proves no more
    /// than that. A case that cites none is `observed`.
    pub fn level_of(&self, case: &Case) -> Level {
        let cited = case.header().rules.iter().filter_map(|id| self.get(id));
        cited.map(|rule| rule.level).max().unwrap_or(Level::Observed)
    }

    pub(crate) fn extend(&mut self, overrides: Self) {
        self.0.extend(overrides.0);
    }
}
