// Intervals of 2 and 3 ms interleave in more than one way, but the slower one, made second, never runs first.
// rules: choice.timer-split, timers.interval, timers.list-priority
for (const period of [2, 3]) {
  let runs = 0;
  const interval = setInterval(() => {
    console.log(period, 'ms, run', ++runs);
    if (runs === 2) clearInterval(interval);
  }, period);
}
