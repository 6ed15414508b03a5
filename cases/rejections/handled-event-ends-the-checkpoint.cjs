// A late handler gives rejectionHandled after that handler and its tick, and before the next immediate.
// rules: errors.rejection-handled
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
process.on('rejectionHandled', () => console.log('rejectionHandled'));
const promise = Promise.reject('a');
setImmediate(() => {
  promise.catch(() => {
    console.log('caught');
    process.nextTick(() => console.log('tick'));
  });
});
setImmediate(() => console.log('second immediate'));
