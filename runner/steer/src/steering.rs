//! The library on disk, and the environment that preloads it.

use std::{env, ffi::OsString, fs, io, path::PathBuf};

use tempfile::TempDir;

use crate::{Plan, protocol::PLAN_VARIABLE};

/// Empty on a target that the library does not support.
const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/preload.so"));
const LIBRARY_FILE: &str = "libtickorder-steer.so";
const PROBE_FILE: &str = "probe.cjs";

/// Linux refuses to start a process that has a variable of 128 KiB.
const LONGEST_PLAN: usize = 120_000;

/// Why there can be no steering here.
#[derive(Debug, thiserror::Error)]
pub enum Unavailable {
    /// This crate was built for a target that the library does not support.
    #[error("steering is not available: it needs Linux with glibc, on x86-64 or AArch64")]
    Platform,
    /// The path of the temporary folder has a character that separates entries of `LD_PRELOAD`.
    #[error("steering is not available: {0} has a space or a colon in it; set TMPDIR")]
    Path(PathBuf),
    /// The library could not be written to the temporary folder.
    #[error("steering is not available: cannot write its library: {0}")]
    Write(#[from] io::Error),
}

/// The steering library, in a private temporary folder that is removed on drop.
#[derive(Debug)]
pub struct Steering {
    folder: TempDir,
}

/// A run whose output proves that steering takes effect on a command.
#[derive(Clone, Debug)]
pub struct Probe {
    /// The script to run. It exists for as long as the [`Steering`] does.
    pub script: PathBuf,
    /// The plan to run it under.
    pub plan: Plan,
    /// What it prints if, and only if, both the clock and the pool obey.
    pub stdout: &'static str,
}

impl Steering {
    /// Writes the library to disk.
    pub fn new() -> Result<Self, Unavailable> {
        if LIBRARY.is_empty() {
            return Err(Unavailable::Platform);
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("tickorder-steer-").tempdir()?;
        if folder.path().to_string_lossy().contains([' ', ':']) {
            return Err(Unavailable::Path(folder.path().into()));
        }
        fs::write(folder.path().join(LIBRARY_FILE), LIBRARY)?;
        fs::write(folder.path().join(PROBE_FILE), include_str!("probe.cjs"))?;
        Ok(Self { folder })
    }

    /// The variables to add to Node's environment. Node's own children do not inherit them.
    ///
    /// A schedule too long for the environment loses its tail, so Node runs freely from there.
    pub fn env(&self, plan: &Plan) -> Vec<(OsString, OsString)> {
        let mut preload = self.folder.path().join(LIBRARY_FILE).into_os_string();
        if let Some(others) = env::var_os("LD_PRELOAD") {
            preload.push(":");
            preload.push(others);
        }
        let mut text = plan.to_string();
        if text.len() > LONGEST_PLAN {
            text.truncate(text[..LONGEST_PLAN].rfind(' ').unwrap_or(0));
        }
        vec![("LD_PRELOAD".into(), preload), (PLAN_VARIABLE.into(), text.into())]
    }

    /// The run with which to test a command.
    pub fn probe(&self) -> Probe {
        Probe {
            script: self.folder.path().join(PROBE_FILE),
            plan: Plan::aimed("t3600000 l3600000 p3600000:2,0,1").expect("the schedule is valid"),
            stdout: "an hour passed\njob 2\njob 0\njob 1\n",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steering() -> Option<Steering> {
        match Steering::new() {
            Err(Unavailable::Platform) => None,
            other => Some(other.unwrap()),
        }
    }

    #[test]
    fn the_folder_goes_on_drop() {
        let Some(steering) = steering() else { return };
        let script = steering.probe().script;
        assert!(script.exists());
        drop(steering);
        assert!(!script.parent().unwrap().exists());
    }

    #[test]
    fn a_long_schedule_is_cut_between_tokens() {
        let Some(steering) = steering() else { return };
        let plan = Plan::aimed(&"l12345 ".repeat(50_000)).unwrap();
        let (_, text) = steering.env(&plan).pop().unwrap();
        assert!(text.len() <= LONGEST_PLAN);
        assert!(text.to_str().unwrap().ends_with(" l12345"));
    }
}
