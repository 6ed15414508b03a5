// A refreshed timer goes behind the other timers of its delay.
// rules: timers.refresh
const first = setTimeout(() => console.log('first'), 5);
setTimeout(() => console.log('second'), 5);
setTimeout(() => console.log('third'), 5);
first.refresh();
