// In a CommonJS script the tick runs first, then the promise reaction, the tick that it queues, and the immediate.
// rules: entry.cjs, checkpoint.alternate, claim.tick-first
console.log('start');
setImmediate(() => console.log('baz'));
Promise.resolve().then(() => {
  console.log('bar');
  process.nextTick(() => console.log('zoo'));
});
process.nextTick(() => console.log('foo'));
