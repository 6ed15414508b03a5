// A tick queued before top-level awaits of settled values runs only after the module has ended.
// rules: entry.tla
process.nextTick(() => console.log('tick'));
await null;
console.log('after value');
await Promise.resolve();
console.log('after promise');
