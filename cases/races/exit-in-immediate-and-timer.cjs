// A zero timer may fire before the immediate that calls process.exit(), but never after it, and never without its tick.
// rules: choice.first-timer, loop.exit
setTimeout(() => {
  console.log('timer');
  process.nextTick(() => console.log('tick'));
}, 0);
setImmediate(() => {
  console.log('immediate');
  process.exit(3);
});
