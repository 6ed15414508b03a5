use tickorder::{
    harness::Harness,
    subject::{Attempt, Runtime, RuntimeError},
    suite::{Case, Feature},
};

struct MyRuntime;

impl Runtime for MyRuntime {
    fn name(&self) -> String {
        "my-runtime".into()
    }

    fn run(&self, case: &Case) -> Result<Attempt, RuntimeError> {
        if let Some(module) = case.features().iter().find(|it| matches!(it, Feature::Module(_))) {
            return Ok(Attempt::unsupported(format!("needs {module}")));
        }
        let (stdout, exit_code) = my_engine::evaluate(case.file_name(), case.source());
        Ok(Attempt::exited(stdout, exit_code))
    }
}

fn main() -> std::process::ExitCode {
    Harness::new().baseline("tests/ordering.toml").run(|_| MyRuntime)
}
