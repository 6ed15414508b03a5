// A delay of 2147483647 ms is in range: the timer stays pending and there is no warning.
// rules: timers.coerce, timers.warnings
process.on('warning', (warning) => console.log(warning.name));
const largest = setTimeout(() => console.log('largest'), 2 ** 31 - 1);
setTimeout(() => {
  console.log('end');
  clearTimeout(largest);
}, 5);
