// A module awaiting an immediate continues, and has its ticks run, before the next immediate of the batch.
// rules: entry.tla, immediates.checkpoint
await new Promise((resolve) => {
  setImmediate(resolve);
  setImmediate(() => console.log('next immediate'));
});
process.nextTick(() => console.log('tick'));
console.log('resumed');
