// The second run of a 1 ms interval may beat the first run's nested immediate, but not its direct one.
// rules: choice.first-timer, timers.interval, timers.now-is-frozen
let runs = 0;
const interval = setInterval(() => {
  console.log('run', ++runs);
  if (runs === 2) return clearInterval(interval);
  setImmediate(() => {
    console.log('direct');
    setImmediate(() => console.log('nested'));
  });
}, 1);
