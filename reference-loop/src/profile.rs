//! What differs between Node releases.

/// One Node release with its libuv, as a set of behaviours.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// The major version, as given to `--node`.
    pub name: &'static str,
    /// Every check phase starts with a checkpoint (`checkpoint.empty-at-check`).
    pub checkpoint_starts_check: bool,
    /// `readFile` opens, reads and closes a small file in one trip (`pool.trips`).
    pub one_trip_file_calls: bool,
    /// Its V8 has `Map.prototype.getOrInsert`, `Iterator.concat` and `Uint8Array.fromHex`.
    pub newer_built_ins: bool,
}

const NODE_26: Profile = Profile {
    name: "26",
    checkpoint_starts_check: false,
    one_trip_file_calls: true,
    newer_built_ins: true,
};

const NODE_24: Profile = Profile {
    name: "24",
    checkpoint_starts_check: true,
    one_trip_file_calls: false,
    newer_built_ins: false,
};

impl Profile {
    /// Every profile, oldest first.
    pub const ALL: &'static [&'static Self] = &[&NODE_24, &NODE_26];

    /// The profile used when none is chosen.
    pub const DEFAULT: &'static Self = &NODE_26;

    /// Looks a profile up by its [`name`](Self::name).
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().copied().find(|profile| profile.name == name)
    }
}
