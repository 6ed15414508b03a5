//! The loop's choices, made on the symbolic clock.

use std::{mem::take, time::Duration};

use tickorder_loop::{Choices, Fingerprint, Moment, Reader, Spent, Trip, VirtualClock, Wait};

use super::{
    Bound, Decisions, Shape, Zone,
    ledger::Ledger,
    schedule::{self, Event},
};

/// A zone's size is the square of this.
const MOST_LIVE_READINGS: usize = 400;
const EFFORT_OF_A_VISIT: u64 = 80;

#[derive(Clone)]
pub struct Symbolic {
    zone: Zone,
    ledger: Ledger,
    /// All nominal costs so far, and how many whole milliseconds of them readings have been allowed.
    nominal: Duration,
    allowed_ms: u128,
    mark: Option<Moment>,
    /// When a busy wait last saw the wall clock tick.
    wall_tick: Option<Moment>,
    last_submit: Option<Moment>,
    polled: Moment,
    events: Option<Vec<Event>>,
    pub decisions: Decisions,
    /// The path takes a choice that steering cannot force.
    pub needs_luck: bool,
    /// There were too many readings to follow, so the path means nothing.
    pub overflowed: bool,
    /// Roughly how many cells have been copied or updated.
    effort: u64,
}

impl Symbolic {
    pub fn new(keeps_schedule: bool) -> Self {
        Self {
            zone: Zone::new(),
            ledger: Ledger::new(),
            nominal: Duration::ZERO,
            allowed_ms: 0,
            mark: None,
            wall_tick: None,
            last_submit: None,
            polled: Moment::default(),
            events: keeps_schedule.then(Vec::new),
            decisions: Decisions::default(),
            needs_luck: false,
            overflowed: false,
            effort: 0,
        }
    }

    pub fn stall(&self) -> u64 {
        self.ledger.stall
    }

    /// The effort since the last call, with that of making a copy.
    pub fn take_effort(&mut self) -> u64 {
        take(&mut self.effort)
            + take(&mut self.ledger.visits) * EFFORT_OF_A_VISIT
            + self.bytes() as u64 / 2
    }

    pub fn bytes(&self) -> usize {
        (self.zone.len() + 6).pow(2) * size_of::<i64>() + self.ledger.bytes()
    }

    pub fn schedule(&self) -> String {
        schedule::write(self.events.as_deref().unwrap_or_default(), &self.ledger)
    }

    /// Forgets the readings that the loop no longer holds, and says how the others can lie.
    pub fn summarise(&mut self, fingerprint: &Fingerprint) -> Shape {
        let now = self.latest();
        let moments =
            [&fingerprint.moments[..], &[now], self.mark.as_slice(), self.wall_tick.as_slice()]
                .concat();
        self.zone
            .keep_only(moments.iter().chain(&fingerprint.lateness).map(|moment| moment.reading));
        if self.zone.len() == 1 && self.events.is_none() {
            self.ledger.keep_only_latest();
        }
        self.zone.shape(&moments)
    }

    fn latest(&self) -> Moment {
        Moment { reading: self.ledger.latest(), micros: 0 }
    }

    fn unallowed_ms(&self) -> u32 {
        (self.nominal.as_millis() - self.allowed_ms) as u32
    }

    /// A new reading, which stalls by as much as it is later than `free_until`.
    fn read(&mut self, free_until: Moment, earliest: Option<Moment>) -> Moment {
        self.overflowed |= self.zone.len() >= MOST_LIVE_READINGS;
        if self.overflowed {
            return self.latest();
        }
        self.zone.push(self.ledger.push());
        self.effort += self.zone.len() as u64;
        let now = self.latest();
        if let Some(earliest) = earliest {
            self.require(Bound::no_later(earliest, now));
        }
        self.ledger.expect(Bound::no_later(now, free_until));
        now
    }

    /// A reading after the work done since the last.
    fn read_after_work(&mut self) -> Moment {
        let free_until = self.latest().plus_ms(self.unallowed_ms());
        self.allowed_ms = self.nominal.as_millis();
        self.read(free_until, None)
    }

    /// A reading after a wait that lasts until `earliest`, and for free until `free_until`.
    fn read_after_wait(&mut self, earliest: Moment, free_until: Moment) -> Moment {
        let before = if self.unallowed_ms() == 0 { self.latest() } else { self.read_after_work() };
        // Being late already must not be charged again, and that makes two cases.
        if self.reached(before, free_until) {
            self.read(before, None)
        } else {
            self.read(free_until, Some(earliest))
        }
    }

    fn spin(&mut self, length: Duration, by_wall_clock: bool) {
        let mark = self.mark.unwrap_or(self.latest());
        let starts_at_mark = mark == self.latest() && self.unallowed_ms() == 0;
        let least = (length.as_millis() as u32).saturating_sub(by_wall_clock.into());
        let most = length.as_micros().div_ceil(1000) as u32;
        let end = self.read_after_wait(mark.plus_ms(least), mark.plus_ms(most));
        // A wait ends as the wall clock ticks, so the next one cannot gain a millisecond again.
        if by_wall_clock
            && starts_at_mark
            && !self.overflowed
            && let Some(tick) = self.wall_tick.replace(end)
        {
            self.require(Bound::no_later(tick.plus_ms(least + 1), end));
        }
    }

    fn require(&mut self, bound: Bound) {
        self.effort += self.zone.len() as u64 * 4;
        self.zone.add(bound);
        self.ledger.require(bound);
    }

    /// Picks one of the `running` trips or, if `may_be_none`, none of them.
    fn pick(&mut self, running: &[Trip], may_be_none: bool) -> Option<usize> {
        let stall = self.stall();
        let count = running.len() + usize::from(may_be_none || running.is_empty());
        Some(self.decisions.decide(count, 0, |_| stall)).filter(|&index| index < running.len())
    }

    fn deliver(&mut self, running: &[Trip], index: Option<usize>) -> Option<usize> {
        let mut events = self.events.iter_mut().flatten().rev();
        if let Some(Event::Poll(_, trips)) = events.find(|event| matches!(event, Event::Poll(..))) {
            trips.extend(index.map(|index| running[index].ordinal));
        }
        index
    }

    fn note(&mut self, event: Event) {
        if let Some(events) = &mut self.events {
            events.push(event);
        }
    }
}

impl VirtualClock for Symbolic {
    fn now(&self) -> Duration {
        self.nominal
    }

    fn spend(&mut self, spent: Spent) {
        match spent {
            Spent::Work(cost) => self.nominal += cost,
            Spent::Mark => self.mark = Some(self.read_after_work()),
            Spent::Spin { length, by_wall_clock } => self.spin(length, by_wall_clock),
        }
    }
}

impl Choices for Symbolic {
    fn read_clock(&mut self, reader: Reader) -> Moment {
        let now = self.read_after_work();
        self.note(Event::Read(reader, now.reading));
        now
    }

    fn reached(&mut self, time: Moment, deadline: Moment) -> bool {
        let reached = Bound::no_later(deadline, time);
        let options = [reached.negated(), reached];
        if self.overflowed {
            return true;
        }
        if let Some(known) = options.iter().position(|&bound| self.zone.implies(bound)) {
            return known == 1;
        }
        let ledger = &self.ledger;
        let option = self.decisions.decide(2, ledger.keeps(reached).into(), |option| {
            let mut trial = ledger.clone();
            trial.require(options[option]);
            self.effort +=
                ledger.bytes() as u64 / 4 + (trial.visits - ledger.visits) * EFFORT_OF_A_VISIT;
            trial.stall
        });
        self.require(options[option]);
        option == 1
    }

    fn submitted(&mut self, _: u32) -> Moment {
        // Jobs submitted together share a reading.
        if self.last_submit != Some(self.latest()) || self.unallowed_ms() > 0 {
            self.last_submit = Some(self.read_after_work());
        }
        self.latest()
    }

    fn stray_wakeup(&mut self, usually: bool) -> bool {
        let stall = self.stall();
        let is_unusual = self.decisions.decide(2, 0, |_| stall) == 1;
        self.needs_luck |= is_unusual;
        usually != is_unusual
    }

    fn poll(&mut self, wait: Wait, running: &[Trip]) -> (Moment, Option<usize>) {
        let first = self.pick(running, wait != Wait::ForPool);
        self.polled = match wait {
            Wait::Until(deadline) if first.is_none() => self.read_after_wait(deadline, deadline),
            _ => self.read_after_work(),
        };
        self.note(Event::Poll(self.polled.reading, Vec::new()));
        (self.polled, self.deliver(running, first))
    }

    fn also_finished(&mut self, running: &[Trip], ending_matters: bool) -> Option<usize> {
        let next = self.pick(running, ending_matters);
        self.deliver(running, next)
    }

    fn missed_poll(&mut self, since: Moment) -> Option<Moment> {
        // A late light job is a stall. All threads can be held at once, so it counts only once.
        self.ledger.expect(Bound::no_later(self.polled, since));
        Some(self.polled)
    }
}
