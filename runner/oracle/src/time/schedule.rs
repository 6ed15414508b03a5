//! A path through the choices, written so that real Node can be steered along it.

use tickorder_loop::Reader;

use super::ledger::Ledger;

#[derive(Clone)]
pub enum Event {
    Read(Reader, u32),
    /// A poll's reading, and the trips that it delivered.
    Poll(u32, Vec<u32>),
}

pub fn write(events: &[Event], ledger: &Ledger) -> String {
    let time = |reading| ledger.value(reading) - ledger.value(0);
    let token = |event: &Event| match event {
        Event::Read(Reader::Timers, reading) => format!("t{}", time(*reading)),
        Event::Read(Reader::Loop, reading) => format!("l{}", time(*reading)),
        Event::Poll(reading, trips) if trips.is_empty() => format!("p{}", time(*reading)),
        Event::Poll(reading, trips) => {
            format!(
                "p{}:{}",
                time(*reading),
                Vec::from_iter(trips.iter().map(u32::to_string)).join(",")
            )
        }
    };
    Vec::from_iter(events.iter().map(token)).join(" ")
}
