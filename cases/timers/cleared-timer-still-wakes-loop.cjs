// The loop still wakes at the deadline of a cleared timer, which lets an unref'd immediate run long before the next timer.
// rules: timers.one-native-timer, immediates.unref
setTimeout(() => setImmediate(() => {
  clearTimeout(setTimeout(() => console.log('cleared'), 30));
  setTimeout(() => console.log('long timer'), 70);
  setImmediate(() => {
    setTimeout(() => console.log('timer of the immediate'), 1);
  }).unref();
}), 10);
