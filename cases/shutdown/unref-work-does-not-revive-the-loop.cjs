// An unref'd immediate and an overdue unref'd timer made in beforeExit never run.
// rules: loop.before-exit, loop.alive
process.on('beforeExit', () => console.log('beforeExit'));
process.once('beforeExit', () => {
  setImmediate(() => console.log('immediate')).unref();
  setTimeout(() => console.log('timer'), 1).unref();
  for (const end = Date.now() + 4; Date.now() < end;);
});
process.on('exit', (code) => console.log('exit', code));
