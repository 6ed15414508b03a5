// A 3 ms timer may beat the first or second run of a later 1 ms interval, and always beats the third.
// rules: choice.timer-split, timers.interval, timers.list-priority
setTimeout(() => console.log('timer'), 3);
let runs = 0;
const interval = setInterval(() => {
  console.log('run', ++runs);
  if (runs === 3) clearInterval(interval);
}, 1);
