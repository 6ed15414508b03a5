// An unref'd 1 ms interval may run before, between and after two chained immediates, but never twice in a row.
// rules: choice.clock, timers.ref, timers.interval
let runs = 0;
const interval = setInterval(() => {
  console.log('interval');
  if (++runs === 3) clearInterval(interval);
}, 1).unref();
setImmediate(() => {
  console.log('first immediate');
  setImmediate(() => console.log('second immediate'));
});
