// A rejection in an immediate that then throws can still be handled by the next immediate.
// rules: errors.immediate, errors.rejection-timing
process.on('uncaughtException', () => console.log('uncaught'));
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
let promise;
setImmediate(() => {
  promise = Promise.reject('a');
  throw new Error('boom');
});
setImmediate(() => promise.catch(() => console.log('caught')));
