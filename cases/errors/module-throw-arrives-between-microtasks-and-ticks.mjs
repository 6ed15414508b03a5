// A throw in an ES module reaches the listener after the queued microtasks and before the queued ticks.
// rules: errors.esm-main
process.on('uncaughtException', () => console.log('uncaught'));
process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
throw new Error('boom');
