// After a timer throws, the other due timers fire in the same pass, ahead of an immediate.
// rules: timers.throw
process.on('uncaughtException', () => console.log('uncaught'));
setTimeout(() => { throw new Error('boom'); }, 1);
setTimeout(() => console.log('longer timer'), 2);
setImmediate(() => console.log('immediate'));
for (const end = Date.now() + 5; Date.now() < end;);
