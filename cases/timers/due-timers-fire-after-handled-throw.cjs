// After a handled throw the remaining due timers of every list fire before any immediate.
// rules: timers.throw
process.on('uncaughtException', () => console.log('caught'));
setImmediate(() => console.log('immediate'));
setTimeout(() => {
  throw new Error('first');
}, 1);
setTimeout(() => console.log('same list'), 1);
setTimeout(() => console.log('other list'), 2);
for (const end = Date.now() + 5; Date.now() < end;);
