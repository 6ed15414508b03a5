// Two intervals of one period may or may not share a run in each round, but always take turns.
// rules: choice.timer-split, timers.interval, timers.one-list-per-duration
for (const label of ['a', 'b']) {
  let runs = 0;
  const interval = setInterval(() => {
    console.log(label, ++runs);
    if (label === 'a') setImmediate(() => console.log('immediate'));
    if (runs === 2) clearInterval(interval);
  }, 2);
}
