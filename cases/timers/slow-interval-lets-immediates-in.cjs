// An interval whose callback outlasts its period still runs only once per turn.
// rules: timers.interval, timers.now-is-frozen
let runs = 0;
const interval = setInterval(() => {
  console.log('run', ++runs);
  setImmediate(() => console.log('immediate'));
  if (runs === 3) clearInterval(interval);
  for (const end = Date.now() + 5; Date.now() < end;);
}, 2);
