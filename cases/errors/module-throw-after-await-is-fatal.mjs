// A throw after a top-level await ends the process after the queued microtasks, before any tick or immediate.
// rules: errors.esm-main, errors.fatal, entry.tla
process.on('exit', (code) => console.log('exit', code));
await new Promise((resolve) => setImmediate(resolve));
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
throw new Error('boom');
