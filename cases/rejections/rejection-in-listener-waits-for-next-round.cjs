// A rejection made by the listener is reported after the listener's tick, and still before the loop goes on.
// rules: checkpoint.rejections-last, errors.rejection-batch
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
process.once('unhandledRejection', () => {
  Promise.reject('inner');
  process.nextTick(() => console.log('tick'));
});
setImmediate(() => console.log('immediate'));
Promise.reject('outer');
