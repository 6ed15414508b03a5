// A delay that is missing, null, zero or below 1 ms becomes 1 ms without a warning.
// rules: timers.warnings, timers.coerce
process.on('warning', (warning) => console.log(warning.name));
setTimeout(() => console.log('missing'));
setTimeout(() => console.log('null'), null);
setTimeout(() => console.log('zero'), 0);
setTimeout(() => console.log('half'), 0.5);
