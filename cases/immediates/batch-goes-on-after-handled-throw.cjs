// After a handled throw the rest of the batch runs before a timer that is due.
// rules: immediates.throw
process.on('uncaughtException', () => console.log('caught'));
setImmediate(() => {
  setTimeout(() => console.log('timer'), 1);
  for (const end = Date.now() + 4; Date.now() < end;);
  throw new Error('first');
});
setImmediate(() => console.log('second'));
setImmediate(() => console.log('third'));
