//! Ends the command when a script eats memory: the engine has no limit, and cannot be interrupted.

use std::{fs, process, thread, time::Duration};

use crate::{Status, output};

const MOST_KILOBYTES: u64 = 2 << 20;
const INTERVAL: Duration = Duration::from_millis(50);

/// Starts a watch that lasts as long as the process. Only Linux says how much is in use.
pub fn watch() {
    thread::spawn(|| {
        loop {
            thread::sleep(INTERVAL);
            match resident_kilobytes() {
                Some(used) if used > MOST_KILOBYTES => break,
                Some(_) => {}
                None => return,
            }
        }
        let most = MOST_KILOBYTES >> 20;
        output::note(format_args!(
            "cannot say: the script went past the memory limit of {most} GiB"
        ));
        process::exit(Status::CannotSay as i32);
    });
}

fn resident_kilobytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()
}
