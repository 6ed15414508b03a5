//! Keeps the engine's panics, which become refusals, off standard error.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
    thread,
};

use super::queue;

thread_local!(static INSIDE_ENGINE: Cell<bool> = const { Cell::new(false) });

/// Like `catch_unwind`, but silent. A panic anywhere else is reported as before.
pub fn catch<T>(body: impl FnOnce() -> T) -> thread::Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !INSIDE_ENGINE.get() || queue::is_inside_loop() {
                report(info);
            }
        }));
    });
    let outer = INSIDE_ENGINE.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(body));
    INSIDE_ENGINE.set(outer);
    result
}
