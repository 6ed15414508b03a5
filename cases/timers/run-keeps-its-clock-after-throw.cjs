// The run that resumes after a handled throw does not pick up a timer that fell due meanwhile.
// rules: timers.throw, timers.now-is-frozen
process.on('uncaughtException', () => console.log('caught'));
setTimeout(() => {
  setTimeout(() => console.log('inner timer'), 1);
  setImmediate(() => console.log('immediate'));
  for (const end = Date.now() + 4; Date.now() < end;);
  throw new Error('outer');
}, 1);
