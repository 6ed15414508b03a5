// From the listener for a throw in the main script a zero timer and an immediate run in either order, but neither before a leftover tick.
// rules: choice.first-timer, errors.main
process.on('uncaughtException', () => {
  setTimeout(() => console.log('timer'), 0);
  setImmediate(() => console.log('immediate'));
});
process.nextTick(() => console.log('leftover tick'));
throw new Error('main');
