// When a tick throws between timers of different durations, the longer timer runs before the remaining tick.
// rules: errors.timer-tick, timers.checkpoint-position
process.on('uncaughtException', () => console.log('uncaught'));
setTimeout(() => {
  process.nextTick(() => { throw new Error('boom'); });
  process.nextTick(() => console.log('second tick'));
}, 1);
setTimeout(() => console.log('longer timer'), 2);
for (const end = Date.now() + 5; Date.now() < end;);
