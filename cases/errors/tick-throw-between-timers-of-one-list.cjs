// When a tick throws between two timers of one duration, the second timer runs before the remaining tick.
// rules: errors.timer-tick, errors.tick
process.on('uncaughtException', () => console.log('uncaught'));
setTimeout(() => {
  process.nextTick(() => { throw new Error('boom'); });
  process.nextTick(() => console.log('second tick'));
}, 1);
setTimeout(() => console.log('second timer'), 1);
for (const end = Date.now() + 4; Date.now() < end;);
