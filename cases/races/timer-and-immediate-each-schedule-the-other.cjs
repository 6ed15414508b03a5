// Either a timer or an immediate starts, but what one schedules never overtakes the other.
// rules: choice.first-timer, immediates.swap, timers.one-list-per-duration
setTimeout(() => {
  console.log('timer');
  setImmediate(() => console.log('immediate of timer'));
}, 0);
setImmediate(() => {
  console.log('immediate');
  setTimeout(() => console.log('timer of immediate'), 0);
});
