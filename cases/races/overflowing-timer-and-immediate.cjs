// A timer with a too-large delay races an immediate as a 1 ms timer does, but never beats its own warning.
// rules: choice.first-timer, timers.coerce, timers.warnings
process.on('warning', (warning) => console.log(warning.name));
setTimeout(() => console.log('timer'), 2 ** 31);
setImmediate(() => console.log('immediate'));
