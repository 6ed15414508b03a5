// In a callback defined by an ES module, ticks precede microtasks as they do anywhere else.
// rules: checkpoint.when, entry.esm-in-microtask
setImmediate(() => {
  queueMicrotask(() => console.log('microtask'));
  process.nextTick(() => console.log('tick'));
});
