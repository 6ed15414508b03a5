// When the last immediate of a batch throws, the first immediate of the next batch runs before the leftover tick.
// rules: errors.immediate-last
process.on('uncaughtException', () => console.log('uncaught'));
setImmediate(() => {
  process.nextTick(() => console.log('tick'));
  setImmediate(() => console.log('first inner immediate'));
  setImmediate(() => console.log('second inner immediate'));
  throw new Error('boom');
});
