// In an ES module the promise reaction runs first, then both ticks in the order of queueing, and the immediate.
// rules: entry.esm-in-microtask, checkpoint.alternate, claim.tick-first
console.log('start');
setImmediate(() => console.log('baz'));
Promise.resolve().then(() => {
  console.log('bar');
  process.nextTick(() => console.log('zoo'));
});
process.nextTick(() => console.log('foo'));
