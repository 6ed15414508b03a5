//! Options that several subcommands share.

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result, bail};
use tickorder::{
    subject::{self, Command, DEFAULT_TIMEOUT},
    suite::{self, Level, Selected, Selection, Shard, Suite},
};
use tickorder_loop::Profile;

/// The value parser of `--node`.
pub fn profile(name: &str) -> Result<&'static Profile, String> {
    Profile::named(name).ok_or_else(|| {
        let names: Vec<_> = Profile::ALL.iter().map(|profile| profile.name).collect();
        format!("the profiles are {}", names.join(", "))
    })
}

#[derive(clap::Args)]
pub struct SuiteOption {
    /// Use the suite in DIR/cases and DIR/expected
    #[arg(long = "suite", value_name = "DIR")]
    pub folder: Option<PathBuf>,
}

impl SuiteOption {
    pub fn load(&self) -> Result<Suite> {
        Ok(self.folder.as_deref().map_or_else(suite::builtin, suite::open)?)
    }
}

#[derive(clap::Args)]
pub struct CaseOptions {
    /// A case's name, or a part of the names of several
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Take only cases of this level or a firmer one: spec, documented or observed
    #[arg(long)]
    level: Option<Level>,
    /// Take only the Ith of N equal shares of the cases
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl CaseOptions {
    /// A misspelt filter is an error, or it would look like a success.
    pub fn select<'a>(
        &self,
        suite: &'a Suite,
        profile: Option<&'static Profile>,
    ) -> Result<Selected<'a>> {
        let level = self.level;
        let finds_nothing = |filters| {
            Selection { filters, level, ..Selection::default() }.apply(suite).cases.is_empty()
        };
        let at_level = level.map(|level| format!(" at level {level}")).unwrap_or_default();
        if let Some(filter) = self.filters.iter().find(|&text| finds_nothing(vec![text.clone()])) {
            bail!("no case matches `{filter}`{at_level}; `tickorder list` shows the names");
        }
        if finds_nothing(Vec::new()) {
            bail!("the suite has no cases{at_level}");
        }
        let filters = self.filters.clone();
        Ok(Selection { filters, level, shard: self.shard, profile }.apply(suite))
    }
}

#[derive(clap::Args)]
pub struct TimeoutOption {
    /// Stop a run of the command after this many seconds [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "cmd")]
    timeout: Option<Duration>,
}

impl TimeoutOption {
    /// The command of `--cmd`. From here on, Ctrl-C cleans up after it.
    pub fn command(&self, text: &str) -> Result<Command> {
        let command = Command::parse(text)?.with_timeout(self.timeout.unwrap_or(DEFAULT_TIMEOUT));
        subject::stop_on_signals().context("cannot listen for Ctrl-C")?;
        Ok(command)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}
