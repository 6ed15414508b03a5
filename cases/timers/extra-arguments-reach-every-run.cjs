// Arguments after the delay are passed to a timeout's callback and to every run of an interval.
// rules: timers.arguments
setTimeout((...values) => console.log('timeout', values.join(' ')), 1, 'a', 'b', 'c', 'd');
let runs = 0;
const interval = setInterval((...values) => {
  console.log('interval', values.join(' '));
  if (++runs === 2) clearInterval(interval);
}, 1, 'x', 'y');
