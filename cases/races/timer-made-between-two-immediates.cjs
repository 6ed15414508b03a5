// A zero timer made between two immediates fires before both or after both, never in creation order.
// rules: choice.first-timer, timers.granularity, immediates.swap
setImmediate(() => console.log('first immediate'));
setTimeout(() => console.log('timer'), 0);
setImmediate(() => console.log('second immediate'));
