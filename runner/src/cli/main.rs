//! The `tickorder` command. Each subcommand is a module with its `Args` and a `run` function.

mod export;
mod list;
mod options;
mod output;

use std::process::ExitCode;

use clap::Parser;

// The engine makes many small allocations, on every core at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXIT_CODES: &str = "Exit codes: 0 yes, 1 no, 2 bad usage or input, 3 cannot say.";

/// A conformance suite and ordering oracle for Node.js callbacks
#[derive(Parser)]
#[command(name = "tickorder", version, after_help = EXIT_CODES)]
enum Cli {
    /// List the cases
    List(list::Args),
    /// Write the cases to a folder
    Export(export::Args),
}

/// How a subcommand ends. An `Err` is always bad usage or input.
#[derive(Clone, Copy)]
enum Status {
    Yes = 0,
    BadInput = 2,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

fn main() -> ExitCode {
    let result = match Cli::parse() {
        Cli::List(args) => list::run(&args),
        Cli::Export(args) => export::run(&args),
    };
    result.unwrap_or_else(|error| {
        output::note(format_args!("error: {error:#}"));
        Status::BadInput.into()
    })
}
