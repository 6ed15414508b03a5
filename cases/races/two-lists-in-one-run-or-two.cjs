// A 3 ms timer may share a run with an earlier 2 ms timer and so beat its immediate, but the two immediates never swap.
// rules: choice.wakeup, timers.list-priority, timers.now-is-frozen
for (const delay of [2, 3]) {
  setTimeout(() => {
    console.log('timer', delay);
    setImmediate(() => console.log('immediate', delay));
  }, delay);
}
