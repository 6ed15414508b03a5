// Each promise gets one rejectionHandled event, in the order in which the first handlers were attached.
// rules: errors.rejection-handled
const first = Promise.reject('a');
const second = Promise.reject('b');
process.on('unhandledRejection', () => {});
process.on('rejectionHandled', (promise) => console.log(promise === first ? 'first' : 'second'));
setImmediate(() => {
  second.catch(() => {});
  first.catch(() => {});
  second.catch(() => {});
});
