// A timer that falls due while a throwing timer runs still waits behind the immediates.
// rules: timers.throw, timers.now-is-frozen
process.on('uncaughtException', () => console.log('uncaught'));
setTimeout(() => {
  setTimeout(() => console.log('inner timer'), 1);
  setImmediate(() => console.log('immediate'));
  for (const end = Date.now() + 4; Date.now() < end;);
  throw new Error('boom');
}, 1);
