// From the main script, a zero timeout and an immediate can run in either order.
// rules: choice.first-timer, timers.granularity, loop.initial-timers
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
