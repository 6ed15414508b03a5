//! Hands the engine's promise jobs and rejections over to the host.

use std::{cell::Cell, rc::Rc};

use boa_engine::{
    Context, JsObject, JsResult,
    builtins::promise::{OperationType, Promise},
    context::HostHooks,
    job::{Job, JobExecutor},
};

use super::{host, queue, refuse};

pub struct Hooks;

impl HostHooks for Hooks {
    fn promise_rejection_tracker(
        &self,
        promise: &JsObject<Promise>,
        operation: OperationType,
        context: &mut Context,
    ) {
        let (host, promise) = (host(context), promise.clone().upcast());
        match operation {
            OperationType::Reject => host.rejections.borrow_mut().rejected(promise),
            OperationType::Handle => host.rejections.borrow_mut().handled(&promise),
        }
    }
}

impl JobExecutor for Hooks {
    fn enqueue_job(self: Rc<Self>, job: Job, context: &mut Context) {
        match job {
            Job::PromiseJob(job) => {
                let job = Cell::new(Some(job));
                // A refusal is sticky, so nothing is lost with the error.
                let _ = queue::microtask(context, move |context| {
                    job.take().map_or(Ok(()), |job| job.call(context).map(drop))
                });
            }
            Job::AsyncJob(job) if host(context).modules.borrow().is_loading => {
                host(context).modules.borrow_mut().load_jobs.push_back(job);
            }
            // choice.gc: never collecting is one of the legal behaviours.
            Job::FinalizationRegistryCleanupJob(_) => {}
            _ => drop(refuse("a job outside the microtask queue", context)),
        }
    }

    fn run_jobs(self: Rc<Self>, _: &mut Context) -> JsResult<()> {
        Ok(())
    }
}
