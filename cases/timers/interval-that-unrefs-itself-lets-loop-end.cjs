// An interval that unrefs itself does not run again when nothing else is alive.
// rules: timers.ref, timers.interval
let runs = 0;
const interval = setInterval(() => {
  console.log('run', ++runs);
  if (runs === 2) interval.unref();
}, 2);
process.on('exit', () => console.log('exit'));
