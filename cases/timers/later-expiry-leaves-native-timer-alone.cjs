// A long timer made after a short one does not put off the wake-up for the short one.
// rules: timers.one-native-timer
setTimeout(() => {
  setImmediate(() => console.log('immediate of short'));
}, 5);
setTimeout(() => console.log('long'), 50);
