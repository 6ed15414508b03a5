// Timers made alternately with 2 and 1 ms interleave in several ways, but never swap within a delay.
// rules: choice.timer-split, timers.one-list-per-duration, timers.drain-list
setTimeout(() => console.log('first of 2 ms'), 2);
setTimeout(() => console.log('first of 1 ms'), 1);
setTimeout(() => console.log('second of 2 ms'), 2);
setTimeout(() => console.log('second of 1 ms'), 1);
