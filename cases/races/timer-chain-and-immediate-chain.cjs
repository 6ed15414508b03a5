// Two chained timers and two chained immediates interleave, but the timers are never adjacent while an immediate is waiting.
// rules: choice.first-timer, timers.now-is-frozen
setTimeout(() => {
  console.log('timer 1');
  setTimeout(() => console.log('timer 2'), 0);
}, 0);
setImmediate(() => {
  console.log('immediate 1');
  setImmediate(() => console.log('immediate 2'));
});
