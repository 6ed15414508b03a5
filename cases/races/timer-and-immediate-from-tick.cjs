// From a tick of the main script a zero timer and an immediate run in either order, but neither before the next tick.
// rules: choice.first-timer, checkpoint.alternate
process.nextTick(() => {
  setTimeout(() => console.log('timer'), 0);
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('next tick'));
});
