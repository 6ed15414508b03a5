//! Making sure that a command is the Node that a profile stands for.

use tickorder_loop::Profile;

use super::{CaptureError, Mode};
use crate::{
    subject::{Command, Identity},
    suite::{Build, release_of},
};

/// A run of libuv versions whose loops order callbacks alike.
struct Era {
    first_libuv: [u32; 3],
    /// The oldest profile whose official builds have such a libuv.
    first_release: u32,
    versions: &'static str,
}

/// From the newest down. Each names the rule that began it.
const ERAS: [Era; 4] = [
    // loop.timers-snapshot
    Era { first_libuv: [1, 48, 0], first_release: 22, versions: "1.48 or newer" },
    // loop.order-new
    Era { first_libuv: [1, 45, 0], first_release: 20, versions: "1.45 to 1.47" },
    // loop.pending-after-poll
    Era { first_libuv: [1, 44, 2], first_release: 18, versions: "1.44.2" },
    Era { first_libuv: [0, 0, 0], first_release: 0, versions: "older than 1.44.2" },
];

/// A command that is known to be real Node.
#[derive(Debug)]
pub struct RealNode {
    command: Command,
    build: Build,
    profile: &'static Profile,
}

impl RealNode {
    /// Refuses whatever is not Node. Unless nothing is to be written, it also refuses a Node whose
    /// release or libuv is not the profile's.
    pub fn admit(
        command: Command,
        identity: &Identity,
        profile: &'static Profile,
        mode: Mode,
    ) -> Result<Self, CaptureError> {
        let build =
            identity.real_node().ok_or_else(|| CaptureError::NotNode(identity.to_string()))?;
        if mode != Mode::Check {
            let release = release_of(profile);
            if build.release() != Some(release) {
                return Err(CaptureError::OtherRelease(build, profile));
            } else if let Some(versions) = libuv_wanted_instead(&build.libuv, release) {
                return Err(CaptureError::OtherLibuv(build, versions));
            }
        }
        Ok(Self { command, build, profile })
    }

    /// What starts it.
    pub fn command(&self) -> &Command {
        &self.command
    }

    /// Its versions and platform.
    pub fn build(&self) -> &Build {
        &self.build
    }

    /// The profile that it is captured as.
    pub fn profile(&self) -> &'static Profile {
        self.profile
    }
}

fn libuv_wanted_instead(libuv: &str, release: u32) -> Option<&'static str> {
    let version: Vec<u32> = libuv.split(['.', '-']).map_while(|part| part.parse().ok()).collect();
    let actual = ERAS.iter().position(|era| era.first_libuv[..] <= version[..]);
    let wanted = ERAS.iter().position(|era| era.first_release <= release)?;
    (actual != Some(wanted)).then_some(ERAS[wanted].versions)
}

#[cfg(test)]
mod tests {
    use super::libuv_wanted_instead;

    #[test]
    fn official_builds_are_admitted() {
        let builds =
            [(10, "1.34.2"), (18, "1.44.2"), (20, "1.46.0"), (22, "1.48.0"), (24, "1.51.0")];
        for (release, libuv) in builds {
            assert_eq!(libuv_wanted_instead(libuv, release), None, "Node {release}");
        }
    }

    #[test]
    fn a_libuv_of_another_era_is_refused() {
        assert_eq!(libuv_wanted_instead("1.52.1", 18), Some("1.44.2"));
        assert_eq!(libuv_wanted_instead("1.48.0", 20), Some("1.45 to 1.47"));
        assert_eq!(libuv_wanted_instead("1.47.1-dev", 24), Some("1.48 or newer"));
        assert_eq!(libuv_wanted_instead("unknown", 10), Some("older than 1.44.2"));
    }
}
