// An interval's next period starts before its callback, so it beats a shorter timer made at the end of a busy run.
// rules: timers.interval
let runs = 0;
const interval = setInterval(() => {
  console.log('run', ++runs);
  if (runs === 2) return clearInterval(interval);
  for (const end = Date.now() + 8; Date.now() < end;);
  setTimeout(() => console.log('15 ms timer'), 15);
}, 20);
