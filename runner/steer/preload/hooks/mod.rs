//! The functions that take the place of the C library's.
//!
//! Each has the contract of the function that it hides, and its callers are bound by that.

use std::{
    ffi::{CStr, c_void},
    ptr,
    sync::atomic::{AtomicPtr, Ordering::Relaxed},
};

/// Defines a hook. In its body, `$real` is the hidden function.
macro_rules! hook {
    ($(#[$doc:meta])* fn $name:ident($($arg:ident: $type:ty),* $(,)?) -> $result:ty,
     |$real:ident| $body:block) => {
        $(#[$doc])*
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($arg: $type),*) -> $result {
            static HIDDEN: super::Hidden = super::Hidden::new(concat!(stringify!($name), "\0"));
            type Real = unsafe extern "C" fn($($type),*) -> $result;
            // SAFETY: the address is that of the C function with this name and signature.
            let $real = unsafe { std::mem::transmute::<*mut c_void, Real>(HIDDEN.address()) };
            $body
        }
    };
}

mod clocks;
mod locks;
mod poll;
mod spawning;
mod waits;

/// A function of the C library, looked up on first use.
struct Hidden {
    name: &'static CStr,
    address: AtomicPtr<c_void>,
}

impl Hidden {
    const fn new(name: &'static str) -> Self {
        let Ok(name) = CStr::from_bytes_with_nul(name.as_bytes()) else {
            panic!("the name must end in a zero byte");
        };
        let address = AtomicPtr::new(ptr::null_mut());
        Self { name, address }
    }

    /// Takes no lock, since locks are among the things hooked.
    fn address(&self) -> *mut c_void {
        let mut address = self.address.load(Relaxed);
        if address.is_null() {
            address = crate::sys::find_hidden(self.name);
            assert!(!address.is_null(), "the C library lacks {:?}", self.name);
            self.address.store(address, Relaxed);
        }
        address
    }
}
