// Two timers made together may fire in separate runs with the first one's immediate between them, but never swap.
// rules: choice.timer-split, timers.granularity, timers.one-list-per-duration
setTimeout(() => {
  console.log('first');
  setImmediate(() => console.log('immediate'));
}, 2);
setTimeout(() => console.log('second'), 2);
