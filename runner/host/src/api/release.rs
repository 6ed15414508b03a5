//! What differs between Node releases in their API, and has no bearing on the loop.

use boa_engine::{Context, JsResult};

use crate::engine::{host, refuse};

pub struct Release {
    /// The name of the profile.
    name: &'static str,
    /// The results of `events.on` list `done` before `value`.
    pub done_comes_first: bool,
    /// `removeEventListener` takes `true` to mean `{ capture: true }`.
    pub removal_takes_boolean: bool,
    /// `AbortSignal.any` follows its sources at once, not when it gains a listener.
    pub any_follows_at_once: bool,
}

const RELEASES: [Release; 2] = [
    Release {
        name: "24",
        done_comes_first: false,
        removal_takes_boolean: false,
        any_follows_at_once: false,
    },
    Release {
        name: "26",
        done_comes_first: true,
        removal_takes_boolean: true,
        any_follows_at_once: true,
    },
];

pub fn release(context: &Context) -> JsResult<&'static Release> {
    let name = host(context).profile.name;
    let found = RELEASES.iter().find(|release| release.name == name);
    found.ok_or_else(|| refuse(format!("this part of the API of Node {name}"), context))
}
