// When the only timer of a list throws, its leftover tick runs before a due timer of another duration.
// rules: errors.timer
process.on('uncaughtException', () => console.log('uncaught'));
setTimeout(() => {
  process.nextTick(() => console.log('tick'));
  throw new Error('boom');
}, 1);
setTimeout(() => console.log('longer timer'), 2);
for (const end = Date.now() + 5; Date.now() < end;);
