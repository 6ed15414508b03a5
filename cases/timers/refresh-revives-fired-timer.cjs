// Refreshing a timer that has fired makes it fire again and keeps the process alive for it.
// rules: timers.refresh, timers.ref
let count = 0;
const timer = setTimeout(() => {
  console.log('fired', ++count);
  if (count === 1) setImmediate(() => timer.refresh());
}, 2);
