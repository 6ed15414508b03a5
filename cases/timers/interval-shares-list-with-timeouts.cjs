// An interval first runs in its place among the timeouts of its delay, and then goes behind them.
// rules: timers.interval, timers.one-list-per-duration
let runs = 0;
setTimeout(() => console.log('before'), 3);
const interval = setInterval(() => {
  console.log('run', ++runs);
  if (runs === 2) clearInterval(interval);
}, 3);
setTimeout(() => console.log('after'), 3);
