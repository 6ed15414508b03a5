// A tick that throws after the last immediate leaves the next batch behind an overdue timer.
// rules: errors.immediate-last, errors.tick
process.on('uncaughtException', () => console.log('uncaught'));
setImmediate(() => {
  setTimeout(() => console.log('timer'), 1);
  setImmediate(() => console.log('inner immediate'));
  process.nextTick(() => { throw new Error('boom'); });
  for (const end = Date.now() + 4; Date.now() < end;);
});
