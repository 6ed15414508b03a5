// A listener added by a tick after the rejection is in time, and keeps it from becoming an exception.
// rules: errors.rejection-default, errors.rejection-timing
process.on('uncaughtException', () => console.log('uncaught'));
Promise.reject('a');
process.nextTick(() => {
  process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
});
