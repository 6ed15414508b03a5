// Unref'd timers behind the last ref'd timer of their list may be dropped, but the second never fires without the first.
// rules: choice.timer-split, timers.ref, timers.one-list-per-duration
setTimeout(() => console.log('ref'), 2);
setTimeout(() => console.log('first unref'), 2).unref();
setTimeout(() => console.log('second unref'), 2).unref();
