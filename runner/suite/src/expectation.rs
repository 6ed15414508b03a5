//! What real Node has printed for one case.

use std::{collections::BTreeMap, fmt};

use tickorder_loop::Profile;
use tickorder_oracle::Outcome;

/// One build of Node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Build {
    /// Node's version, such as `24.16.0`.
    pub node: String,
    /// libuv's version.
    pub libuv: String,
    /// The system and processor, such as `linux-x64`.
    pub platform: String,
}

impl Build {
    /// Node's major version, or `None` if the version is malformed.
    pub fn release(&self) -> Option<u32> {
        self.node.split_once('.')?.0.parse().ok()
    }
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "node {}, libuv {}, {}", self.node, self.libuv, self.platform)
    }
}

/// The first time that a release printed an outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sighting {
    /// The build that printed it.
    pub build: Build,
    /// How the run was steered, unless it was a plain one.
    pub schedule: Option<String>,
}

/// The outcomes of one text of a case, each with the releases that printed it. It only ever grows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expectation {
    case_hash: String,
    pub(crate) outcomes: BTreeMap<Outcome, BTreeMap<Option<u32>, Sighting>>,
}

impl Expectation {
    /// No outcomes yet, for the case with this [hash](crate::Case::hash).
    pub fn new(case_hash: String) -> Self {
        Self { case_hash, outcomes: BTreeMap::new() }
    }

    /// The hash of the text that Node ran.
    pub fn case_hash(&self) -> &str {
        &self.case_hash
    }

    /// Adds a sighting. A release's first one stands, so that a recapture changes nothing.
    pub fn record(&mut self, outcome: Outcome, sighting: Sighting) {
        let releases = self.outcomes.entry(outcome).or_default();
        releases.entry(sighting.build.release()).or_insert(sighting);
    }

    /// Records every sighting of `other`.
    pub fn merge(&mut self, other: Self) {
        for (outcome, releases) in other.outcomes {
            releases.into_values().for_each(|sighting| self.record(outcome.clone(), sighting));
        }
    }

    /// What the profile's release has printed, in a stable order.
    pub fn sightings(&self, profile: &Profile) -> impl Iterator<Item = (&Outcome, &Sighting)> {
        let release = Some(release_of(profile));
        let outcomes = self.outcomes.iter();
        outcomes.filter_map(move |(outcome, releases)| Some((outcome, releases.get(&release)?)))
    }

    /// The outcomes of [`sightings`](Self::sightings).
    pub fn outcomes(&self, profile: &Profile) -> Vec<Outcome> {
        self.sightings(profile).map(|(outcome, _)| outcome.clone()).collect()
    }
}

/// The major version that a profile stands for.
pub fn release_of(profile: &Profile) -> u32 {
    profile.name.parse().expect("a profile is named after its major version")
}
