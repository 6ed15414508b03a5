// A 2 ms timer may fire before the 1 ms timer that refreshes it, but afterwards never before that timer's immediate.
// rules: choice.timer-split, timers.refresh, timers.now-is-frozen
const timer = setTimeout(() => console.log('timer'), 2);
setTimeout(() => {
  console.log('refresh');
  timer.refresh();
  setImmediate(() => console.log('immediate'));
}, 1);
