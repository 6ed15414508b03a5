// A timer of the same delay made by an interval's callback holds the interval back, even past a later deadline in another list.
// rules: timers.interval-behind, timers.requeue-list
let runs = 0;
const interval = setInterval(() => {
  console.log('run', ++runs);
  if (runs === 2) return clearInterval(interval);
  setTimeout(() => console.log('11 ms timer'), 11);
  for (const end = Date.now() + 4; Date.now() < end;);
  setTimeout(() => console.log('10 ms timer'), 10);
}, 10);
