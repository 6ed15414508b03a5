// A due timer refreshed directly by the timer before it in its list leaves the current run.
// rules: timers.refresh, timers.refresh-lost
setTimeout(() => {
  console.log('first');
  setImmediate(() => console.log('immediate'));
  second.refresh();
}, 2);
const second = setTimeout(() => console.log('second'), 2);
for (const end = Date.now() + 5; Date.now() < end;);
