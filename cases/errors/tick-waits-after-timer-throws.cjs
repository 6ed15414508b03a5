// When a timer throws, the next timer of its list runs before the leftover ticks.
// rules: errors.timer, timers.throw
process.on('uncaughtException', () => console.log('uncaught'));
setTimeout(() => {
  process.nextTick(() => console.log('tick'));
  throw new Error('boom');
}, 1);
setTimeout(() => console.log('second timer'), 1);
for (const end = Date.now() + 4; Date.now() < end;);
