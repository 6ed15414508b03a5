//! `tickorder diff`

use std::{collections::BTreeMap, fmt, process::ExitCode};

use anyhow::Result;
use serde_json::{Value, json};
use tickorder::{
    report::{Excerpt, count, printable},
    suite::{Case, Suite},
};
use tickorder_loop::Profile;
use tickorder_oracle::Outcome;

use crate::{
    Status,
    options::{self, SuiteOption},
    output,
};

#[derive(clap::Args)]
pub struct Args {
    /// One release, such as 24
    #[arg(value_parser = options::profile)]
    old: &'static Profile,
    /// Another, such as 26
    #[arg(value_parser = options::profile)]
    new: &'static Profile,
    #[command(flatten)]
    suite: SuiteOption,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// A case for which two releases have printed different sets of outcomes.
struct Difference<'a> {
    case: &'a Case,
    old: Vec<Outcome>,
    new: Vec<Outcome>,
}

struct Comparison<'a> {
    args: &'a Args,
    suite: &'a Suite,
    compared: usize,
    differences: Vec<Difference<'a>>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let suite = args.suite.load()?;
    let mut comparison = Comparison { args, suite: &suite, compared: 0, differences: Vec::new() };
    for case in
        suite.cases().iter().filter(|case| case.applies_to(args.old) && case.applies_to(args.new))
    {
        let (old, new) = (suite.captured(case, args.old)?, suite.captured(case, args.new)?);
        comparison.compared += 1;
        if old != new {
            comparison.differences.push(Difference { case, old, new });
        }
    }
    if args.json {
        let cases: Vec<_> = comparison.differences.iter().map(Difference::as_json).collect();
        output::print_json(&json!({ "old": args.old.name, "new": args.new.name, "cases": cases }))?;
    } else {
        output::print(comparison)?;
    }
    Ok(Status::Yes.into())
}

impl Difference<'_> {
    fn only_old(&self) -> Vec<Outcome> {
        without(&self.old, &self.new)
    }

    fn only_new(&self) -> Vec<Outcome> {
        without(&self.new, &self.old)
    }

    /// One change, from an outcome of the old release to one of the new.
    fn example(&self) -> Excerpt {
        let (only_old, only_new) = (self.only_old(), self.only_new());
        let from = if only_old.is_empty() { &self.old } else { &only_old };
        Excerpt::difference(from, only_new.first().unwrap_or(&self.new[0]))
    }

    fn as_json(&self) -> Value {
        json!({
            "name": self.case.name(),
            "rules": self.case.header().rules,
            "only_old": self.only_old(),
            "only_new": self.only_new(),
        })
    }
}

fn without(outcomes: &[Outcome], others: &[Outcome]) -> Vec<Outcome> {
    outcomes.iter().filter(|outcome| !others.contains(outcome)).cloned().collect()
}

impl fmt::Display for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (old, new) = (self.args.old.name, self.args.new.name);
        let mut by_rule = BTreeMap::<_, Vec<_>>::new();
        for difference in &self.differences {
            by_rule.entry(difference.case.header().rules.first()).or_default().push(difference);
        }
        for (id, differences) in by_rule {
            match id.and_then(|id| Some((id, self.suite.rules().get(id)?))) {
                Some((id, rule)) => {
                    writeln!(f, "{id} ({}): {}\n", rule.level, printable(&rule.summary))?
                }
                None => writeln!(f, "Cases that cite no rule\n")?,
            }
            for difference in differences {
                let (lost, gained) = (difference.only_old().len(), difference.only_new().len());
                let (name, lost) = (difference.case.name(), count(lost, "outcome"));
                writeln!(f, "  {name}   ({lost} only on {old}, {gained} only on {new})")?;
                writeln!(f, "{}", difference.example())?;
            }
        }
        let (differing, compared) = (self.differences.len(), count(self.compared, "case"));
        writeln!(
            f,
            "Node {old} (-) and Node {new} (+) differ on {differing} of {compared} that run on both"
        )
    }
}
