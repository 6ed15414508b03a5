//! What the library learns from the way the process was started.

use std::{
    env,
    ffi::{CStr, OsStr, c_char},
    fs, mem,
    os::unix::ffi::OsStrExt,
};

use crate::{
    protocol::{Instructions, PLAN_VARIABLE, TRACE_VARIABLE},
    sys,
};

pub struct Launch {
    pub instructions: Instructions,
    pub trace: bool,
}

/// Takes the plan out of the environment, so that children are not steered. Any program other than
/// Node leaves it there, since it may be a wrapper that is about to start Node.
pub fn take() -> Option<Launch> {
    if sys::find_symbol(c"_ZN4node5StartEiPPc").is_null() {
        return None;
    }
    let plan = env::var(PLAN_VARIABLE).ok()?;
    let trace = env::var_os(TRACE_VARIABLE).is_some();
    let preload = env::var_os("LD_PRELOAD").unwrap_or_default();
    // SAFETY: this runs before `main`, while the process has one thread.
    unsafe {
        env::remove_var(PLAN_VARIABLE);
        env::remove_var(TRACE_VARIABLE);
        match other_libraries(&preload).as_slice() {
            [] => env::remove_var("LD_PRELOAD"),
            others => env::set_var("LD_PRELOAD", OsStr::from_bytes(others)),
        }
    }
    let instructions = plan.parse().ok()?;
    Some(Launch { instructions, trace })
}

fn other_libraries(preload: &OsStr) -> Vec<u8> {
    let entries = preload.as_bytes().split(|byte| b": ".contains(byte));
    let others = entries.filter(|entry| !entry.ends_with(b"/libtickorder-steer.so"));
    others.collect::<Vec<_>>().join(&b':')
}

/// How many pool jobs come before the main script. Before Node 22, which has V8 12, an ES module
/// is opened, measured, read and closed on the pool.
pub fn loader_jobs() -> usize {
    let arguments = fs::read("/proc/self/cmdline").unwrap_or_default();
    let script = arguments.split(|&byte| byte == 0).find(|word| word.ends_with(b"js"));
    let is_module = script.is_some_and(|script| script.ends_with(b".mjs"));
    if is_module && v8_major().is_some_and(|major| major < 12) { 4 } else { 0 }
}

fn v8_major() -> Option<u32> {
    let address = sys::find_symbol(c"_ZN2v82V810GetVersionEv");
    // SAFETY: the symbol is null or `v8::V8::GetVersion`, which returns a static string.
    let version = unsafe {
        let get_version: Option<extern "C" fn() -> *const c_char> = mem::transmute(address);
        CStr::from_ptr(get_version?())
    };
    version.to_str().ok()?.split('.').next()?.parse().ok()
}
