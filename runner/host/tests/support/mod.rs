//! Runs a script on the reference loop, in Node's usual order.

use tickorder_host::{Ending, Process, Refusal, STACK_SIZE, Script};
use tickorder_loop::{EventLoop, Nominal, Profile, ReferenceLoop};

/// Returns what the script printed, and how it ended.
pub fn run(script: &Script, profile: &'static Profile) -> (String, Result<Ending, Refusal>) {
    let script = script.clone();
    let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
        let process = Process::new(&script, profile, None);
        let mut event_loop = ReferenceLoop::new(profile, Nominal::default());
        event_loop.run(process.program()).expect("the reference loop supports everything");
        let ending = process.finish(&mut event_loop);
        (process.take_stdout(), ending)
    });
    thread.expect("a thread starts").join().expect("the host does not panic")
}
