// A timer of the same delay made by a tick of an interval's callback fires after the next run.
// rules: timers.interval-behind, timers.interval
let runs = 0;
const interval = setInterval(() => {
  console.log('run', ++runs);
  if (runs === 2) return clearInterval(interval);
  process.nextTick(() => setTimeout(() => console.log('timer'), 5));
}, 5);
