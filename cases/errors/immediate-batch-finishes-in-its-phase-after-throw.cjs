// After an immediate throws, the rest of its batch runs before an overdue timer, and a new immediate after that timer.
// rules: immediates.throw, immediates.swap
process.on('uncaughtException', () => console.log('uncaught'));
setImmediate(() => {
  setImmediate(() => console.log('inner immediate'));
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 4; Date.now() < end;);
  throw new Error('boom');
});
setImmediate(() => console.log('second immediate'));
