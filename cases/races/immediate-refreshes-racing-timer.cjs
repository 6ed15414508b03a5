// A zero timer may or may not fire before the immediate that refreshes it, but always fires exactly once after it.
// rules: choice.first-timer, timers.refresh
const timer = setTimeout(() => console.log('timer'), 0);
setImmediate(() => {
  console.log('refresh');
  timer.refresh();
});
