// From beforeExit a zero timer and an immediate run in either order, but both before beforeExit fires again.
// rules: choice.first-timer, loop.before-exit, loop.initial-timers
process.once('beforeExit', () => {
  setTimeout(() => console.log('timer'), 0);
  setImmediate(() => console.log('immediate'));
  process.once('beforeExit', () => console.log('beforeExit again'));
});
