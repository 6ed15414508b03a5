//! Tells callers apart by the exported names in the nearest stack frames.

use std::{
    collections::BTreeMap,
    ffi::{CStr, c_int, c_void},
    ptr,
    sync::Mutex,
};

use crate::sys::{self, DlInfo};

#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    /// Node's timers, through `uv_update_time`.
    Timers,
    /// `uv_run` itself.
    Loop,
    /// Node noting that it is ready to load the main script.
    Bootstrap,
    /// V8 timing its own work. A script cannot be waiting on this.
    Engine,
    /// Anyone else, so perhaps the script.
    Script,
}

/// Who is reading the clock.
pub fn reader() -> Reader {
    // libuv has at most one frame of its own between a loop-clock read and its cause.
    find(3, |depth, function| match function {
        Function::UpdateTime if depth < 2 => Some(Reader::Timers),
        Function::Run if depth < 2 => Some(Reader::Loop),
        Function::Milestone => Some(Reader::Bootstrap),
        Function::V8 if depth == 0 => Some(Reader::Engine),
        Function::EngineClock => Some(Reader::Engine),
        _ => None,
    })
    .unwrap_or(Reader::Script)
}

/// Whether the thread being created is one of the pool's. libuv starts no others under `uv_once`.
pub fn is_starting_pool() -> bool {
    is_within(7, Function::Once)
}

/// Whether the job being submitted is a name lookup.
pub fn is_submitting_lookup() -> bool {
    is_within(5, Function::Lookup)
}

fn is_within(frames: usize, wanted: Function) -> bool {
    find(frames, |_, function| (function == wanted).then_some(())).is_some()
}

#[derive(Clone, Copy, PartialEq)]
enum Function {
    Ours,
    UpdateTime,
    Run,
    Once,
    Lookup,
    Milestone,
    EngineClock,
    V8,
    Unknown,
}

/// The first answer that `judge` gives for one of the nearest frames outside this library.
fn find<T>(frames: usize, judge: impl Fn(usize, Function) -> Option<T>) -> Option<T> {
    let mut depth = 0;
    let mut answer = None;
    walk(&mut |return_address| {
        let function = function_at(return_address);
        if function != Function::Ours {
            answer = judge(depth, function);
            depth += 1;
        }
        answer.is_none() && depth < frames
    });
    answer
}

/// Shows `visit` each return address, innermost first, for as long as it returns true.
fn walk(mut visit: &mut dyn FnMut(usize) -> bool) {
    const CONTINUE: c_int = 0;
    const END_OF_STACK: c_int = 5;

    unsafe extern "C" fn step(frame: *mut c_void, visit: *mut c_void) -> c_int {
        // SAFETY: the unwinder passes a live frame, and the pointer that `walk` gave it.
        let go_on = unsafe {
            let visit = &mut *visit.cast::<&mut dyn FnMut(usize) -> bool>();
            visit(sys::_Unwind_GetIP(frame))
        };
        if go_on { CONTINUE } else { END_OF_STACK }
    }

    // SAFETY: `visit` outlives the walk, and `step` reads it as the type it has.
    unsafe { sys::_Unwind_Backtrace(step, (&raw mut visit).cast()) };
}

fn function_at(return_address: usize) -> Function {
    // `dladdr` searches all of Node's symbols, which is too slow to repeat.
    static KNOWN: Mutex<BTreeMap<usize, Function>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap();
    *known
        .entry(return_address)
        // The byte before the return address belongs to the call.
        .or_insert_with(|| identify(return_address.wrapping_sub(1)))
}

fn identify(address: usize) -> Function {
    let info = describe(ptr::without_provenance(address));
    if info.file_base == describe(identify as *const c_void).file_base {
        return Function::Ours;
    }
    if info.symbol.is_null() {
        return Function::Unknown;
    }
    // SAFETY: the name is a C string in the symbol table of code that is running.
    let name = unsafe { CStr::from_ptr(info.symbol) }.to_string_lossy();
    let has = |part| name.contains(part);
    match &*name {
        "uv_update_time" => Function::UpdateTime,
        "uv_run" => Function::Run,
        "uv_once" => Function::Once,
        "uv_getaddrinfo" | "uv_getnameinfo" => Function::Lookup,
        _ if has("MarkBootstrapComplete") || has("MarkMilestone") => Function::Milestone,
        _ if has("MonotonicallyIncreasing") || has("MarkGarbage") => Function::EngineClock,
        _ if name.starts_with("_ZN2v8") => Function::V8,
        _ => Function::Unknown,
    }
}

fn describe(address: *const c_void) -> DlInfo {
    let mut info = DlInfo::default();
    // SAFETY: `info` is valid for writing, and `address` is only compared.
    unsafe { sys::dladdr(address, &mut info) };
    info
}
