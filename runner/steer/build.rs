//! Compiles the preloaded library, on the targets that it supports.

use std::{env, ffi::OsString, fs, path::PathBuf, process::Command};

fn main() {
    println!("cargo::rerun-if-changed=preload");
    let library = PathBuf::from(variable("OUT_DIR")).join("preload.so");
    if !is_supported() {
        fs::write(library, []).expect("OUT_DIR is writable");
        return;
    }

    let mut rustc = Command::new(variable("RUSTC"));
    rustc
        .args(["preload/lib.rs", "--crate-name=tickorder_preload"])
        .args(["--crate-type=cdylib", "--edition=2024", "--cap-lints=allow"])
        .args(["-Copt-level=2", "-Clto", "-Cstrip=symbols", "-Cpanic=abort"])
        // The stack walk starts in the library's own frames.
        .arg("-Cforce-unwind-tables=yes")
        .arg("--target")
        .arg(variable("TARGET"))
        .arg("-o")
        .arg(library);
    if let Some(linker) = env::var_os("RUSTC_LINKER") {
        let mut option = OsString::from("-Clinker=");
        option.push(linker);
        rustc.arg(option);
    }
    let status = rustc.status().expect("rustc starts");
    assert!(status.success(), "the preloaded library did not compile");
}

/// Must agree with the condition at the top of `preload/lib.rs`.
fn is_supported() -> bool {
    let arch = variable("CARGO_CFG_TARGET_ARCH");
    variable("CARGO_CFG_TARGET_OS") == "linux"
        && variable("CARGO_CFG_TARGET_ENV") == "gnu"
        && variable("CARGO_CFG_TARGET_POINTER_WIDTH") == "64"
        && (arch == "x86_64" || arch == "aarch64")
}

fn variable(name: &str) -> OsString {
    env::var_os(name).unwrap_or_default()
}
