// After an ES module main, microtasks run before a tick that was queued ahead of them.
// rules: entry.esm-in-microtask, claim.tick-first
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('reaction'));
queueMicrotask(() => console.log('microtask'));
console.log('main ends');
