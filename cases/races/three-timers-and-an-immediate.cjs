// An immediate can land anywhere among three zero timers, which never change their own order.
// rules: choice.timer-split, choice.first-timer, timers.one-list-per-duration
setTimeout(() => console.log('a'), 0);
setTimeout(() => console.log('b'), 0);
setTimeout(() => console.log('c'), 0);
setImmediate(() => console.log('immediate'));
