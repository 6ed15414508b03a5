// A timer that refreshes itself fires again in a later turn.
// rules: timers.refresh
let count = 0;
const timer = setTimeout(() => {
  console.log('fired', ++count);
  setImmediate(() => console.log('immediate'));
  if (count < 3) timer.refresh();
}, 1);
