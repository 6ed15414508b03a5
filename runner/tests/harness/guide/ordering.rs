mod my_loop;

use my_loop::MyLoop;
use tickorder::{harness::Harness, subject::Hosted};

fn main() -> std::process::ExitCode {
    Harness::new()
        .baseline("tests/ordering.toml")
        .run(|node| Hosted::new("my-loop", node, |_| MyLoop::default()).borrow_checkpoint())
}
