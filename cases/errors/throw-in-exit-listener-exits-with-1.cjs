// A throw in an exit listener skips the later listeners and turns a clean exit into code 1.
// rules: errors.exit-codes, loop.exit
process.on('exit', () => {
  console.log('first listener');
  throw new Error('boom');
});
process.on('exit', () => console.log('second listener'));
