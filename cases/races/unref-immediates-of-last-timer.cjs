// The unref'd immediates of the last timer run only if it fired in the initial pass (always on Node 18), and never one without the other.
// rules: choice.first-timer, loop.last-turn, loop.initial-timers, immediates.unref
setTimeout(() => {
  console.log('timer');
  setImmediate(() => console.log('first unref')).unref();
  setImmediate(() => console.log('second unref')).unref();
}, 1);
