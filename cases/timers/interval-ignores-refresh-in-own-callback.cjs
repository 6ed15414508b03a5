// An interval that refreshes itself still counts its next period from just before the callback.
// rules: timers.interval, timers.refresh
let runs = 0;
const interval = setInterval(() => {
  console.log('run', ++runs);
  if (runs === 2) return clearInterval(interval);
  setTimeout(() => console.log('11 ms timer'), 11);
  for (const end = Date.now() + 4; Date.now() < end;);
  interval.refresh();
}, 10);
