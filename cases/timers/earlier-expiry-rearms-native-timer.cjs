// A short timer made after a long one wakes the loop at its own deadline, so its immediate runs before the long timer.
// rules: timers.one-native-timer
setTimeout(() => console.log('long'), 60);
setImmediate(() => {
  setTimeout(() => {
    setImmediate(() => console.log('immediate of short'));
  }, 5);
});
