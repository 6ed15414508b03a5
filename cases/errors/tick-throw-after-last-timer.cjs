// When a tick of the last timer throws, the remaining tick runs before the next immediate up to Node 24, and after it on 26.
// rules: checkpoint.empty-at-check, errors.timer-tick
process.on('uncaughtException', () => console.log('uncaught'));
function timer() {
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => { throw new Error('boom'); });
  process.nextTick(() => console.log('second tick'));
}
// Wait until start-up is over: a V8 task in the first turns would add a checkpoint.
setImmediate(() => setTimeout(timer, 20));
