// A zero timer fires before the immediate that clears it or not at all, never after it.
// rules: choice.first-timer, timers.clear
const timer = setTimeout(() => console.log('timer'), 0);
setImmediate(() => {
  console.log('immediate');
  clearTimeout(timer);
});
