// An unref'd zero timer fires before or after the immediate that refs it, but is never dropped and never fires twice.
// rules: choice.first-timer, timers.ref
const timer = setTimeout(() => console.log('timer'), 0).unref();
setImmediate(() => {
  console.log('ref');
  timer.ref();
});
