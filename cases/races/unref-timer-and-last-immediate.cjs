// An unref'd zero timer fires before the only immediate, after it or not at all, but never after beforeExit.
// rules: choice.first-timer, timers.ref, loop.last-turn
process.on('beforeExit', () => console.log('beforeExit'));
setTimeout(() => console.log('unref timer'), 0).unref();
setImmediate(() => console.log('immediate'));
