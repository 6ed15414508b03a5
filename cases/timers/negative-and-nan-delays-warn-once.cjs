// From Node 24 a negative delay and a NaN delay each warn once per process.
// rules: timers.warnings
process.on('warning', (warning) => console.log(warning.name));
for (const delay of [-1, NaN, -2, 'soon']) {
  setTimeout(() => {}, delay);
}
setTimeout(() => console.log('end'), 1);
