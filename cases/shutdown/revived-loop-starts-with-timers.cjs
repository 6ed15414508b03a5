// A loop revived by beforeExit fires an overdue timer before an immediate.
// rules: loop.initial-timers, loop.before-exit
process.once('beforeExit', () => {
  setImmediate(() => console.log('immediate'));
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 4; Date.now() < end;);
});
