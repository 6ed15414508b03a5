// A list's second timer overtakes an earlier deadline only if the loop wakes late, and then no immediate separates it from the first.
// rules: choice.wakeup, timers.drain-list
console.log('start');
setTimeout(() => {
  console.log('first of 6 ms');
  setImmediate(() => console.log('immediate'));
}, 6);
setTimeout(() => console.log('7 ms'), 7);
for (const end = Date.now() + 4; Date.now() < end;);
setTimeout(() => console.log('second of 6 ms'), 6);
