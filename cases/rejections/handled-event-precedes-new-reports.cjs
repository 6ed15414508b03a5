// In one round, rejectionHandled comes before the report of a rejection that happened earlier.
// rules: errors.rejection-handled
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
process.on('rejectionHandled', () => console.log('rejectionHandled'));
const promise = Promise.reject('old');
setImmediate(() => {
  Promise.reject('new');
  promise.catch(() => {});
});
