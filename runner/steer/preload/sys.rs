//! The few declarations needed from the C library and the unwinder.

use std::ffi::{CStr, c_char, c_int, c_void};

pub type Nanos = i64;
pub const MICROSECOND: Nanos = 1_000;
pub const MILLISECOND: Nanos = 1_000_000;
pub const SECOND: Nanos = 1_000_000_000;

pub const CLOCK_REALTIME: c_int = 0;
pub const CLOCK_MONOTONIC: c_int = 1;
pub const CLOCK_MONOTONIC_RAW: c_int = 4;
pub const CLOCK_REALTIME_COARSE: c_int = 5;
pub const CLOCK_MONOTONIC_COARSE: c_int = 6;
pub const CLOCK_BOOTTIME: c_int = 7;

const RTLD_DEFAULT: *mut c_void = std::ptr::null_mut();
const RTLD_NEXT: *mut c_void = std::ptr::without_provenance_mut(usize::MAX);

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Timespec {
    seconds: i64,
    nanos: i64,
}

impl From<Nanos> for Timespec {
    fn from(time: Nanos) -> Self {
        Self { seconds: time / SECOND, nanos: time % SECOND }
    }
}

impl From<Timespec> for Nanos {
    fn from(time: Timespec) -> Self {
        let whole = time.seconds.saturating_mul(SECOND);
        whole.saturating_add(time.nanos)
    }
}

#[repr(C)]
pub struct Timeval {
    pub seconds: i64,
    pub micros: i64,
}

#[repr(C)]
#[derive(Default)]
pub struct DlInfo {
    file: *const c_char,
    pub file_base: *const c_void,
    pub symbol: *const c_char,
    symbol_address: *const c_void,
}

pub type FrameVisitor = unsafe extern "C" fn(*mut c_void, *mut c_void) -> c_int;

unsafe extern "C" {
    pub safe fn getpid() -> c_int;
    pub safe fn pthread_self() -> usize;
    pub fn pthread_getcpuclockid(thread: usize, clock: *mut c_int) -> c_int;
    pub fn dladdr(address: *const c_void, info: *mut DlInfo) -> c_int;
    pub fn _Unwind_Backtrace(visit: FrameVisitor, state: *mut c_void) -> c_int;
    pub fn _Unwind_GetIP(frame: *mut c_void) -> usize;
    safe fn __errno_location() -> *mut c_int;
    fn clock_gettime(clock: c_int, time: *mut Timespec) -> c_int;
    fn syscall(number: i64, ...) -> i64;
    fn dlsym(handle: *mut c_void, name: *const c_char) -> *mut c_void;
    fn dlvsym(handle: *mut c_void, name: *const c_char, version: *const c_char) -> *mut c_void;
}

/// Reads a real clock. Only for use inside a hook, where the hooks stand aside.
pub fn real_time(clock: c_int) -> Nanos {
    let mut time = Timespec::default();
    // SAFETY: `time` is valid for writing.
    unsafe { clock_gettime(clock, &mut time) };
    time.into()
}

/// The C library has a function for this only from version 2.30.
pub fn thread_id() -> i64 {
    const SYS_GETTID: i64 = if cfg!(target_arch = "x86_64") { 186 } else { 178 };
    // SAFETY: this call takes no arguments and cannot fail.
    unsafe { syscall(SYS_GETTID) }
}

pub fn errno() -> c_int {
    // SAFETY: the location is this thread's own, and lives as long as it does.
    unsafe { *__errno_location() }
}

pub fn set_errno(value: c_int) {
    // SAFETY: as for `errno`.
    unsafe { *__errno_location() = value }
}

/// The address of a symbol anywhere in the process, or null.
pub fn find_symbol(name: &CStr) -> *mut c_void {
    // SAFETY: `name` ends in a zero byte.
    unsafe { dlsym(RTLD_DEFAULT, name.as_ptr()) }
}

/// The address of the function that a hook of this name hides.
pub fn find_hidden(name: &CStr) -> *mut c_void {
    // Asked for no version, some loaders give condition variables of an obsolete layout.
    // SAFETY: both strings end in a zero byte.
    let current = unsafe { dlvsym(RTLD_NEXT, name.as_ptr(), c"GLIBC_2.3.2".as_ptr()) };
    if !current.is_null() {
        return current;
    }
    // SAFETY: `name` ends in a zero byte.
    unsafe { dlsym(RTLD_NEXT, name.as_ptr()) }
}
