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
    /// `util.inspect` leaves out a tag that is a word of the class's name.
    pub class_name_hides_tag: bool,
    /// `assert.ok` is `assert` itself.
    pub ok_is_assert: bool,
    /// `fs.promises.readFile` finds a bad path only in the `open` that it awaits.
    pub read_file_rejects_late: bool,
}

const RELEASES: [Release; 2] = [
    Release {
        name: "24",
        done_comes_first: false,
        removal_takes_boolean: false,
        any_follows_at_once: false,
        ok_is_assert: true,
        read_file_rejects_late: true,
        class_name_hides_tag: true,
    },
    Release {
        name: "26",
        done_comes_first: true,
        removal_takes_boolean: true,
        any_follows_at_once: true,
        ok_is_assert: false,
        read_file_rejects_late: false,
        class_name_hides_tag: false,
    },
];

pub fn release(context: &Context) -> JsResult<&'static Release> {
    let name = host(context).profile.name;
    let found = RELEASES.iter().find(|release| release.name == name);
    found.ok_or_else(|| refuse(format!("this part of the API of Node {name}"), context))
}
