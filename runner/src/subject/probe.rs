//! Asking a command, once, what it is and what it lacks.

use std::{collections::BTreeSet, fmt};

use serde::Deserialize;
use tickorder_loop::Profile;

use super::{Command, Ending, Runtime, RuntimeError};
use crate::suite::{Build, Case, Feature, escape_line, release_of};

const SCRIPT: &str = include_str!("probe.cjs");
const ANSWER_PREFIX: &str = "tickorder-probe ";
const MODULE_SCRIPT: &str = "export {};\nconsole.log('module');\n";

/// What a runtime says about itself. It is empty for one that cannot run the probe.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Identity {
    node: Option<String>,
    libuv: Option<String>,
    platform: Option<String>,
    other: Option<String>,
    has_bindings: bool,
    lacks: Vec<String>,
}

impl Command {
    /// Finds out which of the cases' features the runtime lacks, so that those cases are
    /// unsupported from now on. A runtime that gives no answer is taken to lack nothing.
    pub fn probe<'a>(
        &mut self,
        cases: impl IntoIterator<Item = &'a Case>,
    ) -> Result<Identity, RuntimeError> {
        let features: BTreeSet<_> = cases.into_iter().flat_map(Case::features).collect();
        let attempt = self.run_source("tickorder-probe.cjs", &script_for(&features), [])?;
        // This is how `env` and shells say that the program behind them is missing.
        if matches!(attempt.ending, Ending::Exited(126 | 127)) && attempt.stdout.is_empty() {
            let reason = attempt.stderr.lines().next().map(escape_line);
            let reason = reason.unwrap_or_else(|| attempt.ending.to_string());
            return Err(RuntimeError::Other(format!("cannot run `{}`: {reason}", self.name())));
        }
        let answer = attempt.stdout.lines().find_map(|line| line.strip_prefix(ANSWER_PREFIX));
        let Some(identity) = answer.and_then(|json| serde_json::from_str::<Identity>(json).ok())
        else {
            return Ok(Identity::default());
        };

        self.lacks = identity.lacks.iter().filter_map(|name| name.parse().ok()).collect();
        if features.contains(&Feature::EsModules) {
            let attempt = self.run_source("tickorder-probe.mjs", MODULE_SCRIPT, [])?;
            if !attempt.stdout.lines().any(|line| line == "module") {
                self.lacks.insert(Feature::EsModules);
            }
        }
        Ok(identity)
    }
}

fn script_for(features: &BTreeSet<Feature>) -> String {
    let mut script = String::from(SCRIPT);
    for feature in features {
        let expression = match feature {
            Feature::Global(path) => path.clone(),
            Feature::Module(name) => format!("require('{name}')"),
            Feature::EsModules => continue,
        };
        script += &format!("need('{feature}', function () {{ return {expression}; }});\n");
    }
    script + "answer();\n"
}

impl Identity {
    /// The build, if this is Node itself.
    pub fn real_node(&self) -> Option<Build> {
        // These end up in a snapshot, where a comma or a line break would be misread.
        let field = |text: &Option<String>| {
            text.clone().filter(|text| text.chars().all(|c| c.is_ascii_graphic() && c != ','))
        };
        let build = Build {
            node: field(&self.node)?,
            libuv: field(&self.libuv)?,
            platform: field(&self.platform)?,
        };
        (self.has_bindings && self.other.is_none() && build.release().is_some()).then_some(build)
    }

    /// The profile to hold the runtime to: the one asked for, or that of its `process.version`.
    pub fn choose_profile(&self, asked: Option<&'static Profile>) -> ProfileChoice {
        let release = self.node.as_ref().and_then(|node| node.split('.').next()?.parse().ok());
        let (profile, reason) = match (asked, release) {
            (Some(profile), _) => (profile, "as asked"),
            (None, None) => (Profile::DEFAULT, "the default"),
            (None, Some(release)) => {
                let distance = |profile: &&Profile| release_of(profile).abs_diff(release);
                let nearest = Profile::ALL.iter().copied().min_by_key(distance);
                let nearest = nearest.unwrap_or(Profile::DEFAULT);
                match distance(&nearest) {
                    0 => (nearest, "from its process.version"),
                    _ => (nearest, "the nearest to its process.version"),
                }
            }
        };
        ProfileChoice { profile, reason }
    }
}

/// Such as `Node 24.16.0` or `bun 1.5.0, which claims to be Node 26.3.0`.
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match (&self.node, &self.other) {
            (Some(node), _) if self.real_node().is_some() => format!("Node {node}"),
            (Some(node), Some(other)) => format!("{other}, which claims to be Node {node}"),
            (Some(node), None) => format!("a runtime that claims to be Node {node}"),
            (None, _) => "a runtime that gives no process.version".into(),
        };
        f.write_str(&escape_line(&text))
    }
}

/// A profile, and why it was chosen.
#[derive(Clone, Copy, Debug)]
pub struct ProfileChoice {
    /// The profile.
    pub profile: &'static Profile,
    reason: &'static str,
}

impl fmt::Display for ProfileChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "profile {}, {}", self.profile.name, self.reason)
    }
}
