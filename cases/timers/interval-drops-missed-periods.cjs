// An interval that has missed several periods runs once, not once for each.
// rules: timers.interval
let runs = 0;
const interval = setInterval(() => {
  console.log('run', ++runs);
  setImmediate(() => console.log('immediate'));
  if (runs === 3) clearInterval(interval);
}, 3);
for (const end = Date.now() + 15; Date.now() < end;);
