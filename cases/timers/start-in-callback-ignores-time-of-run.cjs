// Inside a timer callback a new timer starts at the real time, not at the time by which the run judges its timers.
// rules: timers.start-is-fresh, timers.now-is-frozen
setTimeout(() => {
  setTimeout(() => console.log('8 ms'), 8);
  for (const end = Date.now() + 7; Date.now() < end;);
  setTimeout(() => console.log('4 ms'), 4);
}, 1);
