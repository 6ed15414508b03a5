// Clearing a timer twice does not stop another timer from keeping the loop alive.
// rules: timers.clear, timers.ref
const timer = setTimeout(() => console.log('cleared'), 1);
setTimeout(() => console.log('other'), 10);
clearTimeout(timer);
clearTimeout(timer);
