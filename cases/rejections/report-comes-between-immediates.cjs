// A rejection in an immediate is reported before the next immediate of the batch.
// rules: errors.rejection-timing, immediates.checkpoint
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
setImmediate(() => Promise.reject('a'));
setImmediate(() => console.log('second immediate'));
