// An unhandled throw in the unhandledRejection listener ends the process with code 1, not 7.
// rules: errors.rejection-listener-throws, errors.exit-codes
process.on('exit', (code) => console.log('exit', code));
process.on('unhandledRejection', () => {
  console.log('unhandled');
  throw new Error('boom');
});
setImmediate(() => console.log('immediate'));
Promise.reject('a');
