//! What the suite's cases cannot show: the phases that only sockets reach, and the loop's API.

mod support;

use std::time::Duration;

use support::{Log, timer};
use tickorder_loop::{
    Callback, EventLoop, Flow, Handle, Nominal, Profile, Program, ReferenceLoop, Spent,
    Unsupported, WithCheckpoint, Work, callback,
};

type Labels = Log<&'static str>;

fn note(log: &Labels, label: &'static str) -> Callback {
    log.then(label, |_| Flow::Returned)
}

fn reference() -> ReferenceLoop<Nominal> {
    ReferenceLoop::new(Profile::DEFAULT, Nominal::default())
}

fn program(main: impl Fn(&mut dyn EventLoop, &Labels) + 'static) -> (Program, Labels) {
    let log = Labels::new();
    let shared = Log(log.0.clone());
    let main = callback(move |event_loop| {
        main(event_loop, &shared);
        Flow::Returned
    });
    (Program::new(main), log)
}

fn order(main: impl Fn(&mut dyn EventLoop, &Labels) + 'static) -> Vec<&'static str> {
    let (program, log) = program(main);
    reference().run(program).unwrap();
    log.0.take()
}

#[test]
fn a_turn_has_its_phases_in_order() {
    let seen = order(|event_loop, log| {
        event_loop.submit(Work::Close, note(log, "close")).unwrap();
        event_loop.set_immediate(Handle(0), note(log, "check")).unwrap();
        event_loop.submit(Work::Pool { trips: 1 }, note(log, "poll")).unwrap();
        event_loop.submit(Work::Pending, note(log, "pending")).unwrap();
        event_loop.set_timeout(timer(1, 1, note(log, "timers"))).unwrap();
        event_loop.clock().unwrap().spend(Spent::Work(Duration::from_millis(5)));
    });
    assert_eq!(seen, ["timers", "pending", "poll", "check", "close"]);
}

#[test]
fn handles_close_in_reverse_and_later_ones_wait_a_turn() {
    let seen = order(|event_loop, log| {
        let (later, immediate) = (note(log, "later"), note(log, "immediate"));
        let second = log.then("second", move |event_loop| {
            event_loop.submit(Work::Close, later.clone()).unwrap();
            event_loop.set_immediate(Handle(0), immediate.clone()).unwrap();
            Flow::Returned
        });
        event_loop.submit(Work::Close, note(log, "first")).unwrap();
        event_loop.submit(Work::Close, second).unwrap();
    });
    assert_eq!(seen, ["second", "first", "immediate", "later"]);
}

#[test]
fn pending_work_from_poll_gets_eight_rounds_before_check() {
    fn chain(log: &Labels, length: u32) -> Callback {
        let next = length.checked_sub(1).filter(|&rest| rest > 0).map(|rest| chain(log, rest));
        log.then("pending", move |event_loop| {
            next.iter().for_each(|next| event_loop.submit(Work::Pending, next.clone()).unwrap());
            Flow::Returned
        })
    }
    let seen = order(|event_loop, log| {
        let (first, check) = (chain(log, 9), note(log, "check"));
        let completion = callback(move |event_loop| {
            event_loop.submit(Work::Pending, first.clone()).unwrap();
            event_loop.set_immediate(Handle(0), check.clone()).unwrap();
            Flow::Returned
        });
        event_loop.submit(Work::Pool { trips: 1 }, completion).unwrap();
    });
    assert_eq!(seen, [&["pending"; 8][..], &["check", "pending"]].concat());
}

#[test]
fn nothing_runs_after_exit() {
    let seen = order(|event_loop, log| {
        let tick = note(log, "tick");
        let exit = log.then("exit", move |event_loop| {
            event_loop.next_tick(tick.clone()).unwrap();
            Flow::Exit
        });
        event_loop.set_immediate(Handle(0), exit).unwrap();
        event_loop.set_immediate(Handle(1), note(log, "immediate")).unwrap();
    });
    assert_eq!(seen, ["exit"]);
}

#[test]
fn the_order_in_which_node_hangs_is_refused() {
    let (program, _) = program(|event_loop, log| {
        let throw = callback(|event_loop| {
            event_loop.unwound();
            event_loop.cancel(Handle(1)).unwrap();
            Flow::Threw
        });
        event_loop.set_immediate(Handle(0), throw).unwrap();
        event_loop.set_immediate(Handle(1), note(log, "cleared")).unwrap();
    });
    let Unsupported(reason) = reference().run(program).unwrap_err();
    assert!(reason.contains("never ends"), "{reason}");
}

#[test]
fn a_borrowed_checkpoint_drains_after_each_callback_and_says_that_it_was_used() {
    let queue_two = |with_ticks: bool| {
        let (program, log) = program(move |event_loop, log| {
            let (tick, microtask) = (note(log, "tick"), note(log, "microtask"));
            let first = log.then("first", move |event_loop| {
                if with_ticks {
                    event_loop.microtask(microtask.clone()).unwrap();
                    event_loop.next_tick(tick.clone()).unwrap();
                }
                Flow::Returned
            });
            event_loop.set_immediate(Handle(0), first).unwrap();
            event_loop.set_immediate(Handle(1), note(log, "second")).unwrap();
        });
        let mut borrowing = WithCheckpoint::new(reference());
        borrowing.run(program).unwrap();
        (log.0.take(), borrowing.was_used())
    };
    assert_eq!(queue_two(true), (vec!["first", "tick", "microtask", "second"], true));
    assert_eq!(queue_two(false), (vec!["first", "second"], false));
}
