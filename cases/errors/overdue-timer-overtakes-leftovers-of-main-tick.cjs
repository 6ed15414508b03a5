// When a tick of the main script throws, an overdue timer fires before the remaining tick.
// rules: errors.tick, loop.initial-timers
process.on('uncaughtException', () => console.log('uncaught'));
setTimeout(() => console.log('timer'), 1);
process.nextTick(() => { throw new Error('boom'); });
process.nextTick(() => console.log('second tick'));
for (const end = Date.now() + 4; Date.now() < end;);
