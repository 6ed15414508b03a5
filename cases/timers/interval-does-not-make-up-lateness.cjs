// After a late run an interval waits a whole period, not just until its next multiple.
// rules: timers.interval
let runs = 0;
const interval = setInterval(() => {
  console.log('run', ++runs);
  if (runs === 2) clearInterval(interval);
}, 20);
for (const end = Date.now() + 30; Date.now() < end;);
setTimeout(() => console.log('timer'), 16);
