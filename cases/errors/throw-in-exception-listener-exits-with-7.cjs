// A throw in the uncaughtException listener ends the process with code 7 and no exit event.
// rules: errors.exit-codes
process.on('exit', (code) => console.log('exit', code));
process.on('uncaughtException', () => {
  console.log('uncaught');
  throw new Error('again');
});
setImmediate(() => { throw new Error('boom'); });
setImmediate(() => console.log('second immediate'));
