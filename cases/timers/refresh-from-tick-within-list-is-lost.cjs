// A timer refreshed by a tick of the timer before it in its list fires at once, and only once.
// rules: timers.refresh-lost, timers.checkpoint-position
setTimeout(() => {
  console.log('first');
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => second.refresh());
}, 2);
const second = setTimeout(() => console.log('second'), 2);
for (const end = Date.now() + 5; Date.now() < end;);
