// From an immediate a zero timer and an immediate run in either order, but neither before the rest of the batch.
// rules: choice.first-timer, immediates.swap
setImmediate(() => {
  setTimeout(() => console.log('timer'), 0);
  setImmediate(() => console.log('immediate'));
});
setImmediate(() => console.log('rest of batch'));
